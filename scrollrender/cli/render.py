"""The render command."""

from pathlib import Path
from typing import Any

import click

from scrollrender.cli.console import announce_compiling, progress
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.options import (
    chosen_script,
    level_argument,
    script_options,
    setting_options,
)
from scrollrender.cli.outputs import (
    default_output,
    open_output_jobs,
    output_option,
    summarise,
    trace_option,
)
from scrollrender.messages.notices import muted
from scrollrender.output.formats import Output
from scrollrender.settings.options import Topic
from scrollrender.settings.presets import usual_ending


@click.command(
    cls=GroupedHelp,
    everyday="-o --preset -e -p --size --level --music --loop --max-size",
    short_help="Make a video or a GIF of a level or a film.",
)
@level_argument
@output_option(
    "An .mp4, .webm, .mov, .gif, .webp or .apng file, PNGs such as f%04d.png, "
    "or - for raw RGB. Repeatable.  [default: NAME.mp4, or .gif for a GIF preset]"
)
@script_options
@trace_option
@setting_options(*Topic)
def render(
    file: Path,
    outputs: list[Output],
    path: Path | None,
    text: str | None,
    trace: Path | None,
    **flags: Any,
) -> None:
    """Make a video or a GIF of LEVEL, with the camera on the path that a script gives.

    LEVEL is a file of Tiled, LDtk, Godot or Aseprite, a picture, or a film: a .scroll script
    that names its own levels. With no script, the camera finds the level's best parts, at a size
    that suits the output. Flags win over a script's settings.

    \b
    Examples:
      scrollrender render level.tmx
      scrollrender render level.tmx -o level.gif
      scrollrender render level.tmx -e 'right 640 speed 4; wait 1s' -o a.gif -o a.webm
      scrollrender render game.ldtk --level Cave -e 'to Boss in 3s ease in-out' -o boss.mp4
      scrollrender render trailer.scroll -o trailer.mp4
      scrollrender render level.tmx --whole -o map.gif
      scrollrender render map.raw --tiles blocks.iff -o 'frames/%04d.png'
    """
    script = chosen_script(path, text)
    named = outputs or default_output(file, flags, usual_ending(flags["preset"]))
    from scrollrender.encode.warming import share_compiling

    share_compiling(named)
    announce_compiling()
    from scrollrender.film.defaults import Use

    use = Use.MACHINE if trace else Use.POSTING
    jobs = open_output_jobs(file, script, flags, named, use)
    ending = usual_ending(jobs[0].film.settings.preset)
    if not outputs and ending != named[0].format.name:  # The script has named the preset.
        with muted():
            jobs = open_output_jobs(file, script, flags, default_output(file, flags, ending), use)
    from scrollrender.encode.films import encode_films

    summarise(encode_films(jobs, trace=trace, watcher=progress), trace)
