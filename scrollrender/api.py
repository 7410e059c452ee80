"""The Python interface. Settings are named as the flags are, and take the same values."""

import inspect
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import Any, TypedDict, TypeVar, Unpack, cast

from scrollrender.encode.films import encode_films
from scrollrender.encode.jobs import open_jobs
from scrollrender.encode.players import player_for
from scrollrender.film.defaults import Use
from scrollrender.film.faults import with_faults_settled
from scrollrender.film.opening import open_film
from scrollrender.film.shelf import Shelf
from scrollrender.levels.load import read_level
from scrollrender.levels.model import Level
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.output.formats import parse_outputs
from scrollrender.output.stills import frame_array
from scrollrender.pixels.arrays import Bytes
from scrollrender.settings.limits import VIDEO_SIDE
from scrollrender.settings.options import Settings, parse_settings

__all__ = ["Level", "ScrollRenderError", "frames", "load_level", "render"]


Function = TypeVar("Function", bound=Callable[..., Any])
File = str | os.PathLike[str]
Colour = str | tuple[int, int, int]
Names = str | Sequence[str]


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


class RenderSettings(FrameSettings, total=False):
    quality: str | None
    max_size: int | str | None
    music: File | None
    music_from: float | str | None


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
    """Read a Tiled, LDtk or raw Amiga level.

    `tiles` is a raw map's sheet. `level` picks one of an LDtk project's levels, and `world` lays
    them all out as one. `missing` and `art` are for pictures that are not at their paths.
    """
    given = parse_settings(
        {"tiles": tiles, "level": level, "world": world, "missing": missing, "art": art}
    )
    settings = Settings(**given)
    return with_faults_settled(read_level(Path(file), Sources(), settings), settings)


@_keywords(FrameSettings)
def frames(
    level: Level | File, script: str | Path | None = None, **settings: Unpack[FrameSettings]
) -> Iterator[Bytes]:
    """Return the path's frames as RGB arrays shaped (rows, columns, 3), each safe to keep.

    With `background="transparent"` they are RGBA, and not premultiplied.

    `script` is text as a str, or a file as a Path. Without one, the .scroll file beside the level
    is used, or else the level's showcase. Bad input raises here, before the first frame.
    """
    film = open_film(level if isinstance(level, Level) else Path(level), script, settings)
    player = player_for(film)
    VIDEO_SIDE.check(max(player.info.size), film.file)
    return (frame_array(player.frame(number), player.info) for number in range(len(film)))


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
    outputs = parse_outputs([output] if isinstance(output, str | os.PathLike) else output)
    use = Use.MACHINE if trace else Use.POSTING
    source, shelf = level if isinstance(level, Level) else Path(level), Shelf()
    jobs = open_jobs(
        outputs,
        lambda kind: open_film(source, script, settings, use=use, output_format=kind, shelf=shelf),
    )
    written = encode_films(jobs, trace=Path(trace) if trace else None)
    written.sort(key=lambda one: outputs.index(one.output))
    return [file for one in written for file in one.files]
