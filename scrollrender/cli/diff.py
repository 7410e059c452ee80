"""The diff command."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scrollrender.cli.console import announce_compiling, say
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.options import FILE, setting_options
from scrollrender.messages.errors import ScrollRenderError, UsageError, writing
from scrollrender.messages.notices import without_repeats
from scrollrender.output.formats import FORMATS, Output
from scrollrender.settings.options import Topic

if TYPE_CHECKING:
    from scrollrender.compare.films import Comparison
    from scrollrender.compare.versions import Differences
    from scrollrender.film.model import Film


@click.command(
    cls=GroupedHelp,
    everyday="-o --against --level",
    short_help="Show where two versions of a level differ.",
)
@click.argument("old", type=FILE)
@click.argument("new", type=FILE, required=False)
@click.option(
    "-o", "--output", type=FILE, metavar="FILE", help="Draw the changes as a PNG, a GIF or a video."
)
@click.option(
    "--against", metavar="REF", help="Compare OLD with itself where your branch left REF."
)
@setting_options(Topic.LEVEL, Topic.LEVEL_NAME)
def diff(
    old: Path, new: Path | None, output: Path | None, against: str | None, **flags: Any
) -> None:
    """Compare the levels OLD and NEW, with their scripts, and list what differs.

    A PNG shows the changes side by side. A GIF or a video wipes back and forth over each.
    Exits with status 0 if they look the same, 1 if they differ, and 2 on trouble, as diff does.

    \b
    Examples:
      scrollrender diff before/cave.tmx cave.tmx -o change.gif
      scrollrender diff cave.tmx --against main -o change.png
    """
    if (new is None) == (against is None):
        raise click.UsageError("give two levels, or one level and --against REF.")
    target = _output(output) if output else None
    try:
        lines, largest = _compare(old, new or old, against, output, flags)
        if target:
            _draw(largest, target)
    except ScrollRenderError as error:
        raise UsageError(str(error)) from error
    for line in lines:
        click.echo(line)
    verdict = "The levels differ." if lines else "The levels look the same."
    say(f"{verdict} See {output}" if output else verdict)
    raise SystemExit(1 if lines else 0)


def _output(path: Path) -> Output:
    if not (kind := FORMATS.get(path.suffix.lower().removeprefix("."))):
        endings = ", ".join(f".{name}" for name in FORMATS)
        raise click.BadParameter(f"end its name in one of {endings}.", param_hint="-o")
    return Output(path, kind)


def _compare(
    old: Path, new: Path, against: str | None, output: Path | None, flags: dict[str, Any]
) -> "Differences":
    from scrollrender.compare.versions import compare_versions
    from scrollrender.files.overwriting import refuse_to_overwrite

    def spare_inputs(film: "Film") -> None:
        refuse_to_overwrite(film.file, film.files, filter(None, [output]))

    announce_compiling()
    with without_repeats():  # Both versions, and all of a project's levels, may give one notice.
        return compare_versions(old, new, against, flags, spare_inputs)


def _draw(comparison: "Comparison", output: Output) -> None:
    from scrollrender.compare.panels import changes_sheet
    from scrollrender.compare.wipe import FPS, wipe_frames
    from scrollrender.encode.arrays import encode_arrays
    from scrollrender.files.staging import Staging
    from scrollrender.output.stills import write_png
    from scrollrender.settings.options import parse_settings

    if output.format.moves:
        encode_arrays(wipe_frames(comparison), [output], parse_settings({"fps": FPS}))
        return
    with Staging() as staging, writing(output.path):
        sheet = changes_sheet(comparison.level, comparison.remarks())
        write_png(staging.file(output.path), sheet, 2 if sheet.pixels.shape[1] <= 1100 else 1)
