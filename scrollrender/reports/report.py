"""A batch's report: what it holds, whether it passes, and the files that tell it."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from scrollrender.messages.wording import counted

REPORT_VERSION = 1
STATUSES = ("changed", "failed", "rendered", "cached")
FINE = ("rendered", "cached")
DIFFERENT = ("changed", "removed", "new")  # These are in the gallery's order.
KINDS = (
    "changed",
    "new",
    "failed",
    "rendered",
    "cached",
    "removed",
)  # These are in the tally's order.
PAGES = ("index.html", "junit.xml", "summary.md")
REVIEW = "review.html"

Result = dict[str, Any]
Report = dict[str, Any]

# What XML cannot hold at all: control characters, and the bytes of a file name that is not UTF-8.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def new_report(
    results: list[Result],
    removed: list[str],
    shards: list[tuple[int, int]],
    *,
    accept: Mapping[str, str] | None = None,
    unchecked: Iterable[str] = (),
    against: str | None = None,
    batch_size: int | None = None,
) -> Report:
    return {
        "version": REPORT_VERSION,
        "levels": sorted(results, key=lambda result: result["id"]),
        "removed": sorted(removed),
        "removed_pictures": {},  # By id, a picture of the removed level as it was.
        "shards": sorted(shards),
        "accept": dict(sorted((accept or {}).items())),
        "unchecked": sorted(unchecked),
        "against": against,
        "batch_size": batch_size,
        "run": ci_run(),
        "missing": [],
    }


def ci_run() -> str | None:
    """Return the CI run's number, which stays the same when one of its jobs is tried again."""
    return os.environ.get("GITHUB_RUN_ID") or os.environ.get("CI_PIPELINE_ID") or None


def kind_of(result: Result) -> str:
    """Return the level's status, or "new" for a changed level that has no old version."""
    return "new" if result["status"] == "changed" and result.get("new") else str(result["status"])


def not_compared(result: Result) -> list[str]:
    """Return the sentences that say what of this level could not be compared."""
    given = result.get("not_compared") or []  # A shard's report may hold anything here.
    return list(map(str, given if isinstance(given, list) else [given]))


def other_notices(result: Result) -> list[str]:
    """Return the level's notices, less those that repeat what could not be compared."""
    repeated = set(not_compared(result))
    return [notice for notice in result.get("notices", []) if notice not in repeated]


def failing_kinds(report: Report) -> tuple[str, ...]:
    return ("failed",) if report.get("against") else ("failed", *DIFFERENT)


def passed(report: Report) -> bool:
    counts = _counts(report)
    return not (report.get("missing") or any(kind in counts for kind in failing_kinds(report)))


def _counts(report: Report) -> dict[str, int]:
    counts = Counter(map(kind_of, report["levels"]))
    counts["removed"] = len(report["removed"])
    return {kind: counts[kind] for kind in KINDS if counts[kind]}


def tally(report: Report) -> str:
    words = [f"{count:,} {kind}" for kind, count in _counts(report).items()] or ["no levels"]
    if partly := sum(1 for result in report["levels"] if not_compared(result)):
        words[-1] += f" ({counted(partly, 'level')} only partly checked)"
    if unchecked := report.get("unchecked"):
        words.append(f"{len(unchecked):,} not checked")
    text = ", ".join(words)
    return f"incomplete: {text}" if report.get("missing") else text


def absent_shards(shards: Iterable[tuple[int, int]]) -> list[str]:
    present = {(index, count) for index, count in shards}
    return [
        f"{index}/{count}"
        for count in sorted({count for _, count in present})
        for index in range(1, count + 1)
        if (index, count) not in present
    ]


def _left_out(report: Report) -> list[str]:
    """Return sentences that say why a complete run still does not cover every level."""
    sentences = []
    if absent_shards(report["shards"]) and not report["missing"]:
        shards = ", ".join(f"{index}/{count}" for index, count in report["shards"])
        sentences.append(f"This is only shard {shards}. Merge them all with scrollrender report.")
    if report["unchecked"]:
        sentences.append(f"This run left out {counted(len(report['unchecked']), 'other level')}.")
    return sentences


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def files_of(result: Result) -> list[str]:
    """List every file that a level has in the output folder."""
    difference = result.get("difference") or {}
    pairs = [difference.get("overview") or {}, *difference.get("regions", [])]
    pictures = [pair.get(side) for pair in pairs for side in ("before", "after")]
    return [*result["outputs"], *filter(None, [difference.get("picture"), *pictures])]


def listed_files(report: Report) -> list[str]:
    """List every file that a report's levels have in the output folder, removed levels too."""
    names = [name for result in report["levels"] for name in files_of(result)]
    return [*names, *report.get("removed_pictures", {}).values()]


def _old_picture(result: Result) -> dict[str, Any]:
    """Set apart the picture of a level that has only an old version to show."""
    difference = result.get("difference") or {}
    if (
        kind_of(result) not in ("failed", "removed")
        or difference.get("pixels")
        or (difference.get("regions") or difference.get("frames"))
    ):
        return {"old_picture": None}
    picture = (difference.get("overview") or {}).get("before") or difference.get("picture")
    return {"old_picture": picture, "difference": None}


def page_facts(report: Report) -> dict[str, Any]:
    """Return what the templates show. Removed levels join the others, and the worst lead."""
    gone = f"At {report['against']}" if report["against"] else "In the baseline"
    blank = {"outputs": [], "frames": 0, "seconds": 0, "notices": [], "difference": None}
    pictures = report.get("removed_pictures", {})
    removed = [
        {
            "id": level_id,
            "name": level_id,
            "status": "removed",
            "message": f"{gone}, but no longer there.",
            "difference": {"picture": pictures[level_id]} if level_id in pictures else None,
        }
        for level_id in report["removed"]
    ]
    levels: list[Result] = [
        blank
        | result
        | {
            "kind": kind_of(result),
            "fails": kind_of(result) in failing_kinds(report),
            "fine": kind_of(result) in FINE,
            "stands_out": kind_of(result) not in FINE or bool(not_compared(result)),
            "not_compared": not_compared(result),
            "notices": other_notices(result),
            "accept": report["accept"].get(result["id"]),
            "is_abridged": False,
        }
        | _old_picture(result)
        for result in [*report["levels"], *removed]
    ]
    rank = {kind: order for order, kind in enumerate(("failed", *DIFFERENT))}
    levels.sort(key=lambda level: (rank.get(level["kind"], len(rank)), not level["not_compared"]))
    return {
        "levels": levels,
        "counts": _counts(report),
        "tally": tally(report),
        "passed": passed(report),
        "partial": _left_out(report),
        **{key: report[key] for key in ("missing", "unchecked", "against")},
    }
