"""Filling in the reports' templates, so that people's text stays text."""

import os
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from scrollrender.messages.errors import writing
from scrollrender.messages.wording import counted

if TYPE_CHECKING:
    from jinja2 import Environment

CARD = "card.html"
STEP_SUMMARY_BYTES = 1 << 20  # GitHub shows nothing of a longer file.
LONGEST_CELL = 2000  # One endless message must not crowd out the other levels.

# Markdown's signs, and what would start a link. An underscore inside a word means nothing.
_MARKUP = re.compile(r"[\\`*\[\]|~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")


def compile_templates(names: Iterable[str]) -> None:
    for name in names:
        _templates().get_template(name)


def render_page(name: str, facts: dict[str, Any]) -> str:
    return _templates().get_template(name).render(facts)


def render_card(level: dict[str, Any], embedded: Mapping[str, str] | None = None) -> str:
    """Return a level's card. With `embedded`, the address of each picture, it links to no file."""
    return render_page(CARD, {"level": level, "embedded": embedded}).strip()


def append_step_summary(file: Path, rows: int, summary_of: Callable[[int], bytes]) -> None:
    """Append as many of the summary's rows as fit after what the step has already written."""
    with writing(file), file.open("ab") as stream:
        room = STEP_SUMMARY_BYTES - os.fstat(stream.fileno()).st_size - 2
        if len(text := summary_of(rows)) > room:
            fitting = bisect_right(range(rows), room, key=lambda kept: len(summary_of(kept))) - 1
            if fitting < 0:
                return
            text = summary_of(fitting)
        stream.write(b"\n" + text)


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined  # Workers start first.

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=lambda name: not str(name).endswith(".md"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"markdown": _markdown, "url": _url, "counted": counted}
    return templates


def _url(path: str) -> str:
    return quote(os.fsencode(path))


def _markdown(text: str) -> str:
    """Escape and shorten the text for one cell of a Markdown table."""
    line = " ".join(text.split())
    if len(line) > LONGEST_CELL:
        line = line[:LONGEST_CELL] + "..."
    escaped = _MARKUP.sub(r"\\\g<0>", line)
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
