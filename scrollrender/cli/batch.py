"""The batch command."""

import re
from pathlib import Path
from typing import Any

import click

from scrollrender.amiga.chipsets import Hardware
from scrollrender.cli.batch_log import conclude, junit_option, log_result
from scrollrender.cli.console import COMPILING, say
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.options import (
    FOLDER,
    FRAME_TOPICS,
    chosen_script,
    hardware_options,
    script_options,
    setting_options,
)
from scrollrender.messages.wording import counted, suggest
from scrollrender.output.formats import FORMATS
from scrollrender.settings.options import Topic


def _formats(_context: click.Context, _option: click.Parameter, text: str) -> tuple[str, ...]:
    words = {word.strip().lower().removeprefix(".") for word in text.split(",")}
    if unknown := words - set(FORMATS):
        word = min(unknown)
        raise click.BadParameter(f"{word!r} is not a format. {suggest(word, FORMATS)}")
    return tuple(kind for kind in FORMATS if kind in words)


def _shard(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,4})\s*/\s*(\d{1,4})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter(f"{text!r} is not a shard. They count from 1/4 to 4/4.")
    return int(match[1]), int(match[2])


@click.command(
    cls=GroupedHelp,
    everyday="--out --format --baseline --update --against --exclude --preset -e -p",
    short_help="Render many levels, and show which have changed.",
)
@click.argument(
    "inputs",
    metavar="LEVEL|FOLDER|GLOB...",
    nargs=-1,
    required=True,
    type=click.Path(readable=False),
)
@click.option(
    "--out", type=FOLDER, metavar="DIR", required=True, help="The folder for outputs and reports."
)
@click.option(
    "--format",
    "formats",
    metavar="LIST",
    default="mp4",
    show_default=True,
    callback=_formats,
    help=f"Any of {','.join(FORMATS)}. png is the whole level.",
)
@click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="How many levels to render at once.  [default: the usable cores]",
)
@click.option(
    "--shard",
    metavar="I/N",
    default="1/1",
    callback=_shard,
    help="Split the levels between N jobs, and do the Ith share.",
)
@click.option(
    "--baseline",
    type=FOLDER,
    metavar="DIR",
    help="Fail levels that differ from the look recorded here.",
)
@click.option("--update", is_flag=True, help="Record the levels' look in the baseline.")
@click.option("--against", metavar="REF", help="Show what has changed since your branch left REF.")
@click.option(
    "--only-changed", is_flag=True, help="Render only the levels that are changed or new."
)
@click.option(
    "--exclude",
    "excludes",
    metavar="GLOB",
    multiple=True,
    help="Leave out these files or folders. Repeatable.",
)
@junit_option
@hardware_options(default=None)
@script_options
@setting_options(*FRAME_TOPICS, Topic.ENCODING, Topic.WHOLE)
def batch(
    inputs: tuple[str, ...],
    out: Path,
    formats: tuple[str, ...],
    jobs: int | None,
    shard: tuple[int, int],
    baseline: Path | None,
    update: bool,
    against: str | None,
    only_changed: bool,
    excludes: tuple[str, ...],
    junit: Path | None,
    machine: str | None,
    standard: str,
    buffers: int,
    path: Path | None,
    text: str | None,
    **flags: Any,
) -> None:
    """Render each level along its .scroll file, or else its showcase. Unchanged ones are skipped.

    Open index.html in the --out folder to see the result. Exits with status 1 if a level failed,
    or differs from its baseline.

    \b
    Examples:
      scrollrender batch levels --out videos --format mp4,png
      scrollrender batch levels --out videos --baseline looks --update
      scrollrender batch levels --out videos --against origin/main --exclude drafts
      scrollrender batch 'levels/**/*.tmx' --out videos --baseline looks --shard 2/4
    """
    if update and not baseline:
        raise click.UsageError("--update needs --baseline DIR, the folder to record in.")
    if against is not None and (baseline or not against):
        raise click.UsageError("--against takes a git ref, such as main, in place of --baseline.")
    if only_changed and not (baseline or against):
        raise click.UsageError("--only-changed needs --baseline DIR or --against REF.")
    script = chosen_script(path, text)
    from scrollrender.batch.plan import Plan
    from scrollrender.batch.run.steps import run_batch
    from scrollrender.kernels.cores import usable_cores
    from scrollrender.reports.report import passed

    plan = Plan(
        inputs=inputs,
        out=out,
        formats=formats,
        jobs=jobs or usable_cores(),
        script=script,
        flags=flags,
        shard=shard,
        baseline=baseline,
        update=update,
        against=against,
        only_changed=only_changed,
        excludes=excludes,
        hardware=Hardware(machine, standard, buffers) if machine else None,
    )
    report = run_batch(plan, junit, log_result, lambda: say(COMPILING))
    if update and (count := sum(one["status"] != "failed" for one in report["levels"])):
        say(f"The look of {counted(count, 'level')} is recorded in {baseline}. Commit that folder.")
    elif baseline and report["levels"] and passed(report):
        say(f"Nothing differs from the baseline in {baseline}.")
    conclude(report, out)
