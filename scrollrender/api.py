"""The Python interface. Settings are named as the flags are, and take the same values."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial, wraps
from itertools import count
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, Unpack, cast, overload

from scrollrender.encode.arrays import encode_arrays
from scrollrender.encode.films import encode_films
from scrollrender.encode.jobs import open_jobs
from scrollrender.encode.players import player_for
from scrollrender.film.defaults import Use
from scrollrender.film.faults import with_faults_settled
from scrollrender.film.model import Film
from scrollrender.film.opening import open_film
from scrollrender.film.shelf import Shelf
from scrollrender.levels.load import read_level
from scrollrender.levels.model import Level
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.output.formats import Output, parse_outputs
from scrollrender.output.stills import frame_array
from scrollrender.pixels.arrays import Bytes
from scrollrender.settings.limits import VIDEO_SIDE
from scrollrender.settings.options import Settings, parse_settings

__all__ = ["FrameDetails", "Level", "ScrollRenderError", "frames", "load_level", "render", "write"]


Function = TypeVar("Function", bound=Callable[..., Any])
File = str | os.PathLike[str]
Colour = str | tuple[int, int, int]
Names = str | Sequence[str]


class View(NamedTuple):
    """A rectangle in the level's pixels. Smooth motion and zoom make them fractional."""

    x: float
    y: float
    width: float
    height: float


class FrameSettings(TypedDict, total=False):
    """The keywords of `frames`. A test holds them equal to the settings."""

    preset: str | None
    size: tuple[int, int] | str | None
    motion: str | None
    view: tuple[int, int] | str | None
    fps: float | Fraction | None
    scale: int | None
    tiles: File | None
    world: bool | None
    missing: str | None
    art: File | Sequence[File] | None
    bounds: str | None
    markers: bool | None
    data_layers: bool | None
    show_layer: Names | None
    hide_layer: Names | None
    parallax: Names | dict[str, float | tuple[float, float]] | None
    solid: Names | None
    gravity: bool | None
    reach: tuple[int, int] | str | None
    background: Colour | None
    sky: str | Sequence[Colour] | None
    shading: str | None
    scroller: str | None
    fetch: int | None
    layout: str | None
    chipset: str | None
    xray: bool | None
    loop: bool | None
    whole: bool | None
    font: File | None


class EncodingSettings(TypedDict, total=False):
    quality: str | None
    max_size: int | str | None
    music: File | None
    music_from: float | str | None


class RenderSettings(FrameSettings, EncodingSettings, total=False):
    """The keywords of `render`."""


class WriteSettings(EncodingSettings, total=False):
    fps: float | Fraction | None
    scale: int | None


class FrameDetails(NamedTuple):
    """A frame, with the moment and the part of the level that it shows."""

    pixels: Bytes
    number: int
    time: float  # In seconds.
    view: View


def _keywords(settings: type) -> Callable[[Function], Function]:
    """Spell out a function's `**settings`, for help() and so that no other keyword is taken."""

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *named, _ = signature.parameters.values()
        keywords = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
            for name, kind in settings.__annotations__.items()
        ]
        signature = signature.replace(parameters=[*named, *keywords])

        @wraps(function)
        def checked(*arguments: Any, **given: Any) -> Any:
            signature.bind(*arguments, **given)
            return function(*arguments, **given)

        checked.__signature__ = signature  # type: ignore[attr-defined]
        return cast(Function, checked)

    return decorate


def load_level(
    file: File,
    *,
    tiles: File | None = None,
    level: str | None = None,
    world: bool = False,
    missing: str | None = None,
    art: File | Sequence[File] | None = None,
) -> Level:
    """Read a Tiled, LDtk, Godot or raw Amiga level.

    `tiles` is a raw map's sheet. `level` picks one of an LDtk project's levels, and `world` lays
    them all out as one. `missing` and `art` are for pictures that are not at their paths.
    """
    given = parse_settings(
        {"tiles": tiles, "level": level, "world": world, "missing": missing, "art": art}
    )
    settings = Settings(**given)
    loaded = with_faults_settled(read_level(_file(file), Sources(), settings), settings)
    return replace(loaded, layers=tuple(loaded.layers), places=tuple(loaded.places))


@overload
def frames(
    level: Level | File,
    script: str | Path | None = None,
    *,
    details: Literal[False] = False,
    **settings: Unpack[FrameSettings],
) -> Iterator[Bytes]: ...


@overload
def frames(
    level: Level | File,
    script: str | Path | None = None,
    *,
    details: Literal[True],
    **settings: Unpack[FrameSettings],
) -> Iterator[FrameDetails]: ...


@_keywords(FrameSettings)
def frames(
    level: Level | File,
    script: str | Path | None = None,
    *,
    details: bool = False,
    **settings: Unpack[FrameSettings],
) -> Iterator[Bytes] | Iterator[FrameDetails]:
    """Return the path's frames as RGB arrays shaped (rows, columns, 3), each safe to keep.

    With `background="transparent"` they are RGBA, and not premultiplied. With `details`, each is
    in a FrameDetails.

    `script` is text as a str, or a file as a Path. Without one, the .scroll file beside the level
    is used, or else the level's showcase. Bad input raises here, before the first frame.
    """
    film = open_film(_level(level), _script(script), settings)
    player = player_for(film)
    VIDEO_SIDE.check(max(player.info.size), film.file)
    arrays = (frame_array(player.frame(number), player.info) for number in range(len(film)))
    return map(partial(_details, film), arrays, count()) if details else arrays


def _details(film: Film, pixels: Bytes, number: int) -> FrameDetails:
    """During a dissolve, the view is that of the new shot."""
    moment = film.moment(number)
    shot = film.shots[film.shots_at(moment)[-1]]
    x, y = shot.centres(shot.timeline.exact_camera[moment - shot.first]).tolist()
    zoom = float(shot.timeline.zoom[moment - shot.first])
    width, height = (float(side) / zoom for side in shot.framing.extent)
    view = View(x - width / 2, y - height / 2, width, height)
    return FrameDetails(pixels, number, float(number / film.settings.fps), view)


@_keywords(RenderSettings)
def render(
    level: Level | File,
    output: File | Iterable[File],
    script: str | Path | None = None,
    *,
    trace: File | None = None,
    **settings: Unpack[RenderSettings],
) -> list[Path]:
    """Render to one output or several, and return the pictures and videos written.

    Each output's ending picks its format, and with no script its preset.
    The other arguments are as for `frames`.
    """
    source, script, outputs, shelf = _level(level), _script(script), _outputs(output), Shelf()
    use = Use.MACHINE if trace else Use.POSTING
    jobs = open_jobs(
        outputs,
        lambda kind: open_film(source, script, settings, use=use, output_format=kind, shelf=shelf),
    )
    written = encode_films(jobs, trace=Path(trace) if trace else None)
    written.sort(key=lambda one: outputs.index(one.output))
    return [file for one in written for file in one.files]


@_keywords(WriteSettings)
def write(
    frames: Iterable[Any], output: File | Iterable[File], **settings: Unpack[WriteSettings]
) -> list[Path]:
    """Encode RGB or RGBA arrays as `render` would, and return the pictures and videos written."""
    if isinstance(frames, Level | str | os.PathLike) or not isinstance(frames, Iterable):
        raise TypeError(
            f"write takes arrays, not {type(frames).__name__}. For a level, use render."
        )
    arrays = (one.pixels if isinstance(one, FrameDetails) else one for one in frames)
    written = encode_arrays(arrays, _outputs(output), parse_settings(settings))
    return [file for one in written for file in one.files]


def _file(file: object) -> Path:
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"a file's name is a str or a Path, not {type(file).__name__}.")
    return Path(file)


def _level(level: object) -> Level | Path:
    if not isinstance(level, Level | str | os.PathLike):
        raise TypeError(
            f"a level is a file's name or a Level, not {type(level).__name__}. "
            "To encode frames of your own, use scrollrender.write(frames, output)."
        )
    return level if isinstance(level, Level) else Path(level)


def _script(script: object) -> str | Path | None:
    if script is not None and not isinstance(script, str | Path):
        raise TypeError(f"a script is text as a str, or a Path, not {type(script).__name__}.")
    return script


def _outputs(output: object) -> list[Output]:
    files = output if isinstance(output, Iterable) and not isinstance(output, str) else [output]
    return parse_outputs([one if isinstance(one, str) else _file(one) for one in files])
