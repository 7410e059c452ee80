"""The history command."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from scrollrender.cli.console import announce_compiling, progress
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.options import level_argument, named_setting_options, setting_options
from scrollrender.cli.outputs import output_option, summarise
from scrollrender.files.naming import free_name
from scrollrender.output.formats import Output, parse_outputs
from scrollrender.settings.options import Topic
from scrollrender.settings.presets import usual_ending
from scrollrender.settings.values import parse_seconds


def _duration(_context: click.Context, _option: click.Parameter, text: str) -> Fraction:
    try:
        seconds = parse_seconds(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error
    if seconds <= 0:
        raise click.BadParameter("it must be above zero, such as 10s.")
    return seconds


@click.command(
    cls=GroupedHelp,
    everyday="-o --since --duration --no-captions --preset --size --music --max-size",
    short_help="Make a time-lapse of a level's commits.",
)
@level_argument
@output_option(
    "A video, an animation, or PNGs such as f%04d.png. Repeatable.  [default: NAME-history.mp4]"
)
@click.option("--since", metavar="REF", help="Start at this commit, tag or branch.")
@click.option(
    "--duration",
    metavar="TIME",
    default="10s",
    callback=_duration,
    help="The length of the time-lapse.  [default: 10s]",
)
@click.option("--no-captions", is_flag=True, help="Leave out each commit's date and subject.")
@named_setting_options("preset", "size", "scale", "fps", "font", "background")
@named_setting_options("bounds", "markers", "data_layers", "show_layer", "hide_layer")
@named_setting_options("tiles", "level", "world", "missing", "art")
@setting_options(Topic.ENCODING)
def history(
    file: Path,
    outputs: list[Output],
    since: str | None,
    duration: Fraction,
    no_captions: bool,
    **flags: Any,
) -> None:
    """Make a time-lapse of the git commits that changed LEVEL's picture, up to the work tree.

    Every version is shown whole, at one scale, and what is new is outlined as it arrives.

    \b
    Examples:
      scrollrender history level.tmx -o grow.mp4
      scrollrender history level.tmx --since v1.0 --duration 6s -o grow.gif
      scrollrender history game.ldtk --level Cave --preset discord --music theme.ogg
    """
    name = f"{flags['level'] or file.stem}-history"
    outputs = outputs or parse_outputs([free_name(name, usual_ending(flags["preset"]))])
    from scrollrender.encode.warming import share_compiling
    from scrollrender.timelapse.writing import write_history

    share_compiling(outputs)
    announce_compiling()
    written = write_history(
        file,
        outputs,
        flags,
        since=since,
        duration_s=duration,
        has_captions=not no_captions,
        watcher=progress,
    )
    summarise(written, None)
