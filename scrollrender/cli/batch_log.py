"""What the batch and report commands say of each level."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from scrollrender.cli.console import say
from scrollrender.cli.options import FILE
from scrollrender.errors import counted

STATUS_COLOURS = {
    "rendered": "green",
    "cached": None,
    "changed": "yellow",
    "new": "yellow",
    "failed": "red",
    "removed": "red",
}


LINE_LENGTH, MOST_LINES = 160, 10  # The reports have the rest.

junit_option = click.option(
    "--junit", type=FILE, metavar="FILE", help="Also write the JUnit XML here."
)


def _log(status: str, text: str, more: Sequence[str] = ()) -> None:
    """What fails the run is shown even with -q."""
    from scrollrender.reports.report import printable

    lines = [
        line
        for one in (text, *more)
        for line in textwrap.wrap(printable(one), LINE_LENGTH - 9, break_on_hyphens=False)
    ]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES:] = ["The reports have the rest."]
    label = click.style(f"{status:8}", fg=STATUS_COLOURS[status])
    shown = f"{label} " + f"\n{'':9}".join(lines)
    if status in ("rendered", "cached"):
        say(shown)
    else:
        click.echo(shown, err=True)


def log_result(result: dict[str, Any]) -> None:
    facts = counted(result["frames"], "frame") + f", {result['seconds']:.1f} s" * (
        result["status"] == "rendered"
    )
    # Underlining means nothing once the lines are wrapped.
    first, *more = (line for line in (result["message"] or facts).splitlines() if line.strip(" ^"))
    notices = [f"Notice: {text}" for text in result["notices"]]
    status = "new" if result.get("new") and result["status"] == "changed" else result["status"]
    _log(status, f"{result['id']}: {first}", [*more, *notices])


def conclude(report: dict[str, Any], out: Path) -> None:
    from scrollrender.reports.report import passed, tally

    ref = report.get("against")
    why = (
        f"there at {ref}, but not now."
        if ref
        else "in the baseline, but no longer there. Forget it with --update."
    )
    for key in report["removed"]:
        _log("removed", f"{key}: {why}")
    say(f"{tally(report).capitalize()}. See {out / 'index.html'}")
    raise SystemExit(not passed(report))
