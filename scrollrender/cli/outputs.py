"""The outputs of the render and frame commands: their option, their films, and the last line."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scrollrender.cli.console import say
from scrollrender.cli.hints import mention_other_levels
from scrollrender.cli.options import (
    FILE,
    Decorator,
)
from scrollrender.files.naming import free_name
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.wording import byte_size, counted
from scrollrender.output.formats import RAW, Output, parse_outputs
from scrollrender.settings.presets import DISCORD_BYTES, GITHUB_BYTES

if TYPE_CHECKING:
    from scrollrender.encode.jobs import Job
    from scrollrender.film.defaults import Use
    from scrollrender.film.opening import Still
    from scrollrender.output.writer import Written


def _outputs(
    _context: click.Context, _option: click.Parameter, names: tuple[str, ...]
) -> list[Output]:
    if any(name.lower().endswith(".adf") for name in names):
        raise click.BadParameter("for an Amiga disk, use the export command.")
    try:
        outputs = parse_outputs(names) if names else []
    except ScrollRenderError as error:
        raise click.BadParameter(str(error)) from error
    if any(output.format is RAW for output in outputs) and sys.stdout.isatty():
        raise click.BadParameter("raw frames would fill the terminal. Pipe them to a program.")
    return outputs


def output_option(help_text: str) -> Decorator:
    path = click.Path(allow_dash=True, readable=False)
    return click.option(
        "-o",
        "--output",
        "outputs",
        type=path,
        metavar="OUT",
        multiple=True,
        callback=_outputs,
        help=help_text,
    )


trace_option = click.option(
    "--trace",
    type=FILE,
    metavar="FILE",
    help="Write each frame's registers and blits as JSON Lines.",
)


def default_output(file: Path, flags: dict[str, Any], ending: str) -> list[Output]:
    """Name an output after its level. In a project of several, that is the level that is picked."""
    return parse_outputs([free_name(flags["level"] or file.stem, ending)])


def open_output_jobs(
    file: Path,
    script: Path | str | None,
    flags: dict[str, Any],
    outputs: list[Output],
    use: "Use",
    still: "Still | None" = None,
) -> list["Job"]:
    from scrollrender.encode.jobs import open_jobs
    from scrollrender.film.opening import open_film
    from scrollrender.film.shelf import Shelf

    open_for = partial(open_film, file, script, flags, use=use, still=still, shelf=Shelf())
    jobs = open_jobs(outputs, lambda kind: open_for(output_format=kind))
    mention_other_levels(jobs[0].film)
    return jobs


def summarise(outputs: list["Written"], trace: Path | None) -> None:
    parts, advice = [], ""
    for written in outputs:
        frames, (width, height) = written.frames, written.size
        if written.output.format is RAW:
            name = "standard output"
            size = (4 if written.has_alpha else 3) * width * height * frames
        else:
            name = str(written.output.path)
            size = sum(file.stat().st_size for file in written.files)
            advice += _posting_advice(written.output, size)
        parts.append(f"{name} ({counted(frames, 'frame')}, {width}x{height}, {byte_size(size)})")
    if trace:
        parts.append(f"{trace} ({byte_size(trace.stat().st_size)})")
    say(f"Wrote {', '.join(parts)}{advice}")


def _posting_advice(output: Output, size: int) -> str:
    if output.format.name not in ("mp4", "webm") or size <= GITHUB_BYTES:
        return ""
    sites = "a GitHub comment or Discord" if size > DISCORD_BYTES else "a GitHub comment"
    return f". For {sites}, {output.path} is too large: use --max-size 10MB"
