"""The lines that the batch and report commands print for each level."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from scrollrender.cli.console import is_quiet, say, show_labelled
from scrollrender.cli.options import FILE
from scrollrender.messages.wording import counted

STATUS_COLOURS = {
    "rendered": "green",
    "cached": None,
    "changed": "yellow",
    "new": "yellow",
    "failed": "red",
    "removed": "red",
}


# Lines are never wrapped, since they may hold a command to copy. The reports have what is cut.
LONGEST_LINE, MOST_LINES = 2000, 10

junit_option = click.option(
    "--junit", type=FILE, metavar="FILE", help="Also write the JUnit XML here."
)


def _log(status: str, lines: Sequence[str]) -> None:
    """Show a level's lines beside its status. What fails the run is shown even with -q."""
    if status in ("rendered", "cached") and is_quiet():
        return
    label = click.style(f"{status:8}", fg=STATUS_COLOURS[status])
    show_labelled(f"{label} ", f"\n{'':9}".join(lines))


def _capped(texts: Sequence[str]) -> list[str]:
    lines = [line for text in texts for line in text.splitlines() if line.strip()]
    shown = [line[:LONGEST_LINE] for line in lines[:MOST_LINES]]
    return shown if shown == lines else [*shown, "The reports have the rest."]


def log_result(result: dict[str, Any]) -> None:
    from scrollrender.reports.report import kind_of, not_compared, other_notices

    facts = counted(result["frames"], "frame")
    if result["status"] == "rendered":
        facts += f", {result['seconds']:.1f} s"
    elif not result["outputs"]:
        facts = "unchanged, so it was not rendered"
    notices = [f"Notice: {text}" for text in other_notices(result)]
    gaps = [f"Partly checked: {text}" for text in not_compared(result)]
    # The gaps have a cap of their own, so that no long message crowds them out.
    lines = _capped([f"{result['id']}: {result['message'] or facts}", *notices]) + _capped(gaps)
    _log(kind_of(result), lines)


def conclude(report: dict[str, Any], out: Path) -> None:
    """Log the removed levels and the tally, and exit with the run's status."""
    from scrollrender.reports.report import passed, tally

    ref = report.get("against")
    why = (
        f"there at {ref}, but not now."
        if ref
        else "in the baseline, but no longer there. Forget it with --update."
    )
    for level_id in report["removed"]:
        _log("removed", _capped([f"{level_id}: {why}"]))
    say(f"{tally(report).capitalize()}. See {out / 'index.html'}")
    raise SystemExit(0 if passed(report) else 1)
