"""The frame command."""

import re
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scrollrender.cli.console import announce_compiling, progress
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.hints import mention_other_levels
from scrollrender.cli.options import (
    FRAME_TOPICS,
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
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import muted
from scrollrender.output.formats import MP4, Output
from scrollrender.script.beside import is_film
from scrollrender.script.words import parse_duration
from scrollrender.settings.options import Topic, parse_settings
from scrollrender.shot.pace import Duration

if TYPE_CHECKING:
    from scrollrender.film.model import Film

MOST_SHEET_FRAMES = 200


def _time(_context: click.Context, _option: click.Parameter, text: str | None) -> Duration | None:
    try:
        return None if text is None else parse_duration("0s" if text == "0" else text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from error


def _position(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    number = r"\s*-?[0-9]{1,15}(\.[0-9]+)?\s*"
    if text is not None and not re.fullmatch(rf"(?i:cent(?:re|er) )?{number},{number}|[^,]+", text):
        raise click.BadParameter(f"{text!r} is neither a position such as 640,0 nor a name.")
    return text


def _ranges(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> list[range] | None:
    if text is None:
        return None
    matches = [
        re.fullmatch(r"\s*(\d{1,9})\s*(?:-\s*(\d{1,9})\s*)?", part) for part in text.split(",")
    ]
    ranges = [range(int(match[1]), int(match[2] or match[1]) + 1) for match in matches if match]
    if len(ranges) < len(matches) or not all(ranges):
        raise click.BadParameter(f"{text!r} is not a list of frames. Write it as 0,100,200-210.")
    return ranges


@click.command(
    cls=GroupedHelp,
    everyday="-o --at --time --whole --show-path --sheet --frames -e -p --preset --level",
    short_help="Save a still, the whole level, or some frames of a path.",
)
@level_argument
@output_option(
    "A .png file, or a pattern such as f%04d.png for several frames.  [default: NAME.png]"
)
@click.option(
    "--at",
    metavar="X,Y",
    callback=_position,
    help="The view's top-left corner, 'centre X,Y', or a place to centre on.",
)
@click.option(
    "--time", metavar="DURATION", callback=_time, help="The moment to show, such as 350ms."
)
@click.option("--whole", is_flag=True, help="Show the whole level, with parallax off.")
@click.option(
    "--frames",
    "ranges",
    metavar="LIST",
    callback=_ranges,
    help="Save these frames of the path, such as 0,100,200-210.",
)
@click.option("--show-path", is_flag=True, help="Draw the path and the places on the whole level.")
@click.option(
    "--sheet",
    type=click.IntRange(1, MOST_SHEET_FRAMES),
    metavar="N",
    help="Lay out N frames of the path as a contact sheet.",
)
@script_options
@trace_option
@setting_options(*FRAME_TOPICS, Topic.XRAY)
def frame(
    file: Path,
    outputs: list[Output],
    at: str | None,
    time: Duration | None,
    whole: bool,
    ranges: list[range] | None,
    show_path: bool,
    sheet: int | None,
    path: Path | None,
    text: str | None,
    trace: Path | None,
    **flags: Any,
) -> None:
    """Save all of LEVEL, one view of it, or chosen frames of its path.

    With no option, the picture is the whole level. If the level has a script, it is the first
    frame instead.

    \b
    Examples:
      scrollrender frame level.tmx
      scrollrender frame level.tmx --at 640,0 --time 350ms -o still.png
      scrollrender frame level.tmx --whole -o poster.png
      scrollrender frame level.tmx --whole --show-path -o map.png
      scrollrender frame level.tmx --sheet 12 -o sheet.png
      scrollrender frame level.tmx -p path.scroll --frames 0,100,200-210 -o 'f%04d.png'
    """
    script = chosen_script(path, text)
    _refuse_together("--whole", whole, at=at, frames=ranges, xray=flags["xray"], trace=trace)
    _refuse_together("--frames", ranges, at=at, time=time)
    others = {"at": at, "time": time, "frames": ranges, "trace": trace}
    _refuse_together("--show-path", show_path, **others, sheet=sheet, xray=flags["xray"])
    _refuse_together("--sheet", sheet, **others, whole=whole)
    from scrollrender.film.defaults import Use
    from scrollrender.film.opening import Still, open_film

    if not outputs and ranges and len(list(islice(chain(*ranges), 2))) > 1:
        raise click.UsageError("several frames need numbered files. Add -o 'frame%04d.png'.")
    outputs = outputs or default_output(file, flags, "png")
    if show_path or sheet:  # These are about the video that `render` would make.
        film = open_film(file, script, flags, use=Use.POSTING, output_format=MP4, silent=True)
        is_enlarged_for_video = not (film.settings.scale or film.is_composed)
        _save_diagram(film.unenlarged() if is_enlarged_for_video else film, outputs, sheet)
        return
    use = Use.MACHINE if trace else Use.FRAMES
    is_asked_for = bool(whole or at)
    if not (whole or at or ranges or trace or script is not None) and _is_scriptless(file, flags):
        whole, flags = _default_picture(flags, has_time=time is not None)
    use = Use.POSTER if whole else use
    is_still = bool(whole or at) or (script is None and not (ranges or time or is_film(file)))
    jobs = open_output_jobs(
        file, script, flags, outputs, use, Still(at, time) if is_still else None
    )
    if time and not is_still and len(jobs[0].film) == 1:  # Its animations still run.
        is_still = True
        with muted():
            jobs = open_output_jobs(file, script, flags, outputs, use, Still(at, time))
    film = jobs[0].film
    number = time.frames(film.settings.fps) if time and not is_still else 0
    ranges = ranges or [range(number, number + 1)]
    if (last := max(run[-1] for run in ranges)) >= len(film):
        end = len(film) - 1
        raise ScrollRenderError(
            f"frame {last:,} is past the end: the path has frames 0 to {end:,}, which is at "
            f"{float(end / film.settings.fps):g} s. Choose an earlier moment, or lengthen the path."
        )
    numbers = sorted(set(chain(*ranges)))
    from scrollrender.encode.films import encode_films
    from scrollrender.encode.pictures import encode_posters

    announce_compiling()
    if whole:
        summarise(encode_posters(jobs, is_asked_for=is_asked_for), None)
    else:
        written = encode_films(
            jobs, numbers=numbers, trace=trace, watcher=progress, is_asked_for=is_asked_for
        )
        summarise(written, trace)


def _is_scriptless(file: Path, flags: dict[str, Any]) -> bool:
    from scrollrender.film.opening import usual_script
    from scrollrender.levels.load import check_level_file
    from scrollrender.levels.sources import Sources

    sources = Sources()
    check_level_file(file, sources)
    return not (is_film(file) or usual_script(file, flags, sources))


def _default_picture(flags: dict[str, Any], *, has_time: bool) -> tuple[bool, dict[str, Any]]:
    """Say whether a level with no script is to be shown whole, and with which flags."""
    from scrollrender.film.defaults import Use, automatic_settings, wants_a_view

    given = parse_settings(flags)
    if has_time:  # It is a moment of the video that `render` would make.
        return False, flags | automatic_settings(given, Use.POSTING, MP4)
    if wants_a_view(given):
        return False, flags
    return True, flags | {"data_layers": bool(flags["data_layers"])}


def _save_diagram(film: "Film", outputs: list[Output], sheet: int | None) -> None:
    from scrollrender.encode.jobs import Job
    from scrollrender.encode.pictures import encode_diagram
    from scrollrender.encode.players import player_for
    from scrollrender.stills.contact_sheet import contact_sheet, spread_frames
    from scrollrender.stills.path_map import path_map

    mention_other_levels(film)
    announce_compiling()
    diagram = (
        contact_sheet(player_for(film).frame, spread_frames(len(film), sheet), film.settings.fps)
        if sheet
        else path_map(film)
    )
    summarise(encode_diagram(Job(film, outputs), diagram), None)


def _refuse_together(option: str, given: object, **others: object) -> None:
    for name, value in others.items():
        if given and value:
            raise click.UsageError(f"{option} and --{name} do not go together. Drop one.")
