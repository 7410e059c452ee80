"""review.html: the levels that need a look, with their pictures inside the one file."""

from base64 import b64encode
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from scrollrender.messages.errors import writing
from scrollrender.reports.pages import render_card, render_page
from scrollrender.reports.report import Result, files_of, printable

MOST_BYTES = 20_000_000
NOTICE_BYTES = 1000  # This is room for the banner that tells what was left out.
LONGEST_MESSAGE = 10_000
MOST_LISTED = 100
MEDIA_TYPES = {
    ".mp4": "video/mp4",
    ".webm": "video/webm",
    ".webp": "image/webp",
    ".gif": "image/gif",
    ".apng": "image/apng",
    ".png": "image/png",
}


class _Card(NamedTuple):
    level: Result
    size: int  # The bytes that it adds to the page, pictures included.


def review_page(facts: dict[str, Any], out: Path) -> bytes:
    """Return the page. Every level gets its words before any gets a picture, and so on upwards."""
    levels = [level for level in facts["levels"] if level["stands_out"]]
    facts = facts | {
        "is_review": True,
        "counts": {},
        "unchecked": [],
        "missing": [text[:LONGEST_MESSAGE] for text in facts["missing"][:MOST_LISTED]],
    }

    def page(shown: list[Result], cards: list[str]) -> bytes:
        kinds = [level["kind"] for level in shown]
        counts = {kind: kinds.count(kind) for kind in dict.fromkeys(kinds)}
        more = {"cards": cards, "counts": counts, "left_out": len(levels) - len(shown)}
        return printable(render_page("index.html", facts | more)).encode()

    room = MOST_BYTES - NOTICE_BYTES - len(page(levels, []))
    chosen: dict[int, _Card] = {}
    for versions in zip(*map(_versions, levels), strict=True):
        for index, level in enumerate(versions):
            with suppress(OSError):  # A card whose picture is gone keeps its plainer version.
                size = _size(level, out)
                growth = size - chosen[index].size if index in chosen else size
                if growth <= room:
                    chosen[index] = _Card(level, size)
                    room -= growth
    shown = [chosen[index].level for index in sorted(chosen)]
    return page(shown, [_with_pictures(level, out) for level in shown])


def _versions(level: Result) -> list[Result]:
    """Return the level's card in words alone, with one picture, with close-ups, and in full."""
    difference = level["difference"]
    playable = [name for name in level["outputs"] if PurePath(name).suffix in MEDIA_TYPES][:1]
    words: Result = level | {
        "message": level["message"] and level["message"][:LONGEST_MESSAGE],
        "difference": None,
        "old_picture": None,
        "outputs": [],
        "is_abridged": bool(difference or level["old_picture"] or playable),
    }
    whole = words | {"old_picture": level["old_picture"], "is_abridged": False}
    if not difference:
        return [words, *[whole | {"outputs": playable}] * 3]
    one_picture = words | {"difference": {"picture": difference.get("picture")}}
    if any("crop" in region for region in difference.get("regions", [])):
        difference = difference | {"picture": None}  # The close-ups take its place.
    close_ups = whole | {"difference": difference}
    return [words, one_picture, close_ups, close_ups | {"outputs": playable}]


def _pictures(level: Result) -> list[str]:
    return [*files_of(level), *filter(None, [level["old_picture"]])]


def _opening(name: str) -> str:
    return f"data:{MEDIA_TYPES.get(PurePath(name).suffix, 'image/png')};base64,"


def _size(level: Result, out: Path) -> int:
    """Return the card's size in the page, without reading its pictures."""
    names = _pictures(level)
    text = render_card(level, {name: _opening(name) for name in names})
    encoded = sum(((out / name).stat().st_size + 2) // 3 * 4 for name in names)
    return len(printable(text).encode()) + len("\n") + encoded


def _with_pictures(level: Result, out: Path) -> str:
    addresses = {}
    for name in _pictures(level):
        with writing(out / name):
            addresses[name] = _opening(name) + b64encode((out / name).read_bytes()).decode()
    return render_card(level, addresses)
