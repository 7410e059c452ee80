"""The diff command."""

from pathlib import Path
from typing import Any

import click

from scrollrender.cli.console import announce_compiling, say
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.hints import mention_other_levels
from scrollrender.cli.options import FILE, setting_options
from scrollrender.messages.errors import ScrollRenderError, UsageError, writing
from scrollrender.messages.notices import collected_notices, notice
from scrollrender.settings.options import Topic


@click.command(cls=GroupedHelp, everyday="-o --level", short_help="Show where two levels differ.")
@click.argument("old", type=FILE)
@click.argument("new", type=FILE)
@click.option("-o", "--output", type=FILE, metavar="FILE.png", help="Draw the differences.")
@setting_options(Topic.LEVEL, Topic.LEVEL_NAME)
def diff(old: Path, new: Path, output: Path | None, **flags: Any) -> None:
    """Compare the levels OLD and NEW, with their scripts, and list what differs.

    Exits with status 0 if they look the same, 1 if they differ, and 2 on trouble, as diff does.

    \b
    Example:
      scrollrender diff before/cave.tmx cave.tmx -o diff.png
    """
    if output and output.suffix.lower() != ".png":
        raise click.BadParameter("the picture is a PNG, so end its name in .png.", param_hint="-o")
    try:
        lines = _compare(old, new, output, flags)
    except ScrollRenderError as error:
        raise UsageError(str(error)) from error
    for line in lines:
        click.echo(line)
    verdict = "The levels differ." if lines else "The levels look the same."
    say(f"{verdict} See {output}" if output else verdict)
    raise SystemExit(1 if lines else 0)


def _compare(old: Path, new: Path, output: Path | None, flags: dict[str, Any]) -> list[str]:
    from scrollrender.film.defaults import Use
    from scrollrender.film.layer_names import unmatched
    from scrollrender.film.opening import open_film

    with collected_notices() as notices:
        films = [open_film(one, None, flags, use=Use.COMPARISON, silent=True) for one in (old, new)]
    if problems := unmatched(names for film in films for names in film.layer_names):
        raise ScrollRenderError("\n".join(problems.values()))
    for text in notices:
        notice(text)
    from scrollrender.compare.films import Comparison
    from scrollrender.compare.panels import changes_sheet
    from scrollrender.files.overwriting import refuse_to_overwrite
    from scrollrender.files.staging import Staging
    from scrollrender.output.stills import write_png

    for film in films:
        mention_other_levels(film)
        refuse_to_overwrite(film.file, film.files, filter(None, [output]))
    announce_compiling()
    comparison = Comparison(*films)
    if output:
        with Staging() as staging, writing(output):
            sheet = changes_sheet(comparison.level)
            write_png(staging.file(output), sheet, 2 if sheet.pixels.shape[1] <= 1100 else 1)
    return [*map(str, comparison.level.regions), *comparison.remarks()]
