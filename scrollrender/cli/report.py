"""The report command."""

from pathlib import Path

import click

from scrollrender.cli.batch_log import conclude, junit_option, log_result
from scrollrender.cli.options import FOLDER, quiet_option
from scrollrender.messages.errors import ScrollRenderError


@click.command(short_help="Merge the results of a batch's shards.")
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=FOLDER)
@click.option(
    "--out",
    type=FOLDER,
    metavar="DIR",
    default="report",
    show_default=True,
    help="The folder for outputs and reports.",
)
@junit_option
@quiet_option
def report(folders: tuple[Path, ...], out: Path, junit: Path | None) -> None:
    """Gather the shards' outputs from each DIR, or its subfolders, under one set of reports.

    Exits with status 1 if a shard failed, is missing, or is left over from another CI run.

    \b
    Examples:
      scrollrender report shard-1 shard-2 --out videos
      scrollrender report shards --out videos
    """
    from scrollrender.reports.merge import merge_reports
    from scrollrender.reports.report import printable

    merged = merge_reports(folders, out, junit)
    for result in merged["levels"]:
        log_result(result)
    if missing := merged["missing"]:
        lines = [f"the reports in {out} are incomplete.", *missing[:10]]
        raise ScrollRenderError(printable("\n".join(lines)))
    conclude(merged, out)
