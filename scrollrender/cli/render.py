"""The render and frame commands."""

import re
import sys
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from scrollrender.cli.console import announce_compiling, progress, say
from scrollrender.cli.help import GroupedHelp
from scrollrender.cli.hints import PRESET_HINT, mention_other_levels
from scrollrender.cli.options import (
    FILE,
    FRAME_TOPICS,
    Decorator,
    chosen_script,
    level_argument,
    script_options,
    setting_options,
)
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.wording import byte_size, counted
from scrollrender.output.formats import RAW, Output, parse_outputs
from scrollrender.script.beside import is_film
from scrollrender.script.words import parse_duration
from scrollrender.settings.options import Topic
from scrollrender.shot.pace import Duration

if TYPE_CHECKING:
    from scrollrender.encode.jobs import Job
    from scrollrender.film.model import Film
    from scrollrender.film.opening import Still
    from scrollrender.output.writer import Written

MOST_SHEET_FRAMES = 200


def _outputs(
    _context: click.Context, _option: click.Parameter, names: tuple[str, ...]
) -> list[Output]:
    if any(name.lower().endswith(".adf") for name in names):
        raise click.BadParameter("for an Amiga disk, use the export command.")
    try:
        outputs = parse_outputs(names)
    except ScrollRenderError as error:
        raise click.BadParameter(str(error)) from error
    if any(output.format is RAW for output in outputs) and sys.stdout.isatty():
        raise click.BadParameter("raw frames would fill the terminal. Pipe them to a program.")
    return outputs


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


def _output_option(help_text: str) -> Decorator:
    path = click.Path(allow_dash=True, readable=False)
    return click.option(
        "-o",
        "--output",
        "outputs",
        type=path,
        metavar="OUT",
        multiple=True,
        required=True,
        callback=_outputs,
        help=help_text,
    )


trace_option = click.option(
    "--trace",
    type=FILE,
    metavar="FILE",
    help="Write each frame's registers and blits as JSON Lines.",
)


@click.command(
    cls=GroupedHelp,
    everyday="-o --preset -e -p --size --level --music --loop --max-size",
    short_help="Render a level along a scroll path.",
)
@level_argument
@_output_option(
    "An .mp4, .webm, .gif, .webp or .apng file, PNGs such as f%04d.png, or - for raw RGB. "
    "Repeatable."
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
    """Render LEVEL along a scroll path, or a film: a script that names its levels.

    Flags win over the script's settings.

    \b
    Examples:
      scrollrender render level.tmx --preset trailer -o level.mp4
      scrollrender render level.tmx -e 'right 640 speed 4; wait 1s' -o a.gif -o a.webm
      scrollrender render game.ldtk --level Cave -e 'to Boss in 3s ease in-out' -o boss.mp4
      scrollrender render trailer.scroll -o trailer.mp4
      scrollrender render level.tmx --whole -o map.gif
      scrollrender render map.raw --tiles blocks.iff -o 'frames/%04d.png'
    """
    jobs = _open_jobs(file, chosen_script(path, text), flags, outputs)
    if jobs[0].film.is_bare_tour:
        say(PRESET_HINT)
    from scrollrender.encode.films import encode_films

    announce_compiling(with_help=True)
    _summarise(encode_films(jobs, trace=trace, watcher=progress), trace)


def _open_jobs(
    file: Path,
    script: Path | str | None,
    flags: dict[str, Any],
    outputs: list[Output],
    still: "Still | None" = None,
) -> list["Job"]:
    from scrollrender.encode.jobs import open_jobs
    from scrollrender.film.opening import open_film
    from scrollrender.film.shelf import Shelf

    open_for = partial(open_film, file, script, flags, still=still, shelf=Shelf())
    jobs = open_jobs(outputs, lambda kind: open_for(output_format=kind))
    mention_other_levels(jobs[0].film)
    return jobs


@click.command(
    cls=GroupedHelp,
    everyday="-o --at --time --whole --show-path --sheet --frames -e -p --preset --level",
    short_help="Save a still, the whole level, or some frames of a path.",
)
@level_argument
@_output_option("A .png file, or a pattern such as f%04d.png for several frames.")
@click.option(
    "--at",
    metavar="X,Y",
    callback=_position,
    help="The view's top-left corner, 'centre X,Y', or a place to centre on.",
)
@click.option(
    "--time", metavar="DURATION", callback=_time, help="The moment to show, such as 350ms."
)
@click.option("--whole", is_flag=True, help="The whole level in one picture, with parallax off.")
@click.option(
    "--frames",
    "ranges",
    metavar="LIST",
    callback=_ranges,
    help="Frames of the path, such as 0,100,200-210.",
)
@click.option(
    "--show-path", is_flag=True, help="The whole level, with the path, its times and the places."
)
@click.option(
    "--sheet",
    type=click.IntRange(1, MOST_SHEET_FRAMES),
    metavar="N",
    help="A contact sheet of this many frames of the path.",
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
    """Save one view of LEVEL, all of it, or chosen frames of a scroll path.

    \b
    Examples:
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
    from scrollrender.film.opening import Still, open_film

    if show_path or sheet:
        _save_diagram(open_film(file, script, flags, silent=True), outputs, sheet)
        return
    is_still = whole or at or (script is None and ranges is None and not is_film(file))
    jobs = _open_jobs(file, script, flags, outputs, Still(at, time) if is_still else None)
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
        _summarise(encode_posters(jobs), None)
    else:
        _summarise(encode_films(jobs, numbers=numbers, trace=trace, watcher=progress), trace)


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
    _summarise(encode_diagram(Job(film, outputs), diagram), None)


def _refuse_together(option: str, given: object, **others: object) -> None:
    for name, value in others.items():
        if given and value:
            raise click.UsageError(f"{option} and --{name} do not go together. Drop one.")


def _summarise(outputs: list["Written"], trace: Path | None) -> None:
    parts = []
    for written in outputs:
        frames, (width, height) = written.frames, written.size
        if written.output.format is RAW:
            name, size = "standard output", 3 * width * height * frames
        else:
            name = str(written.output.path)
            size = sum(file.stat().st_size for file in written.files)
        parts.append(f"{name} ({counted(frames, 'frame')}, {width}x{height}, {byte_size(size)})")
    if trace:
        parts.append(f"{trace} ({byte_size(trace.stat().st_size)})")
    say(f"Wrote {', '.join(parts)}")
