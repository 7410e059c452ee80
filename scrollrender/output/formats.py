"""Every output format, and which of them a name asks for. Nothing slow is loaded here."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from scrollrender.messages.errors import UsageError
from scrollrender.pixels.geometry import Size
from scrollrender.settings.limits import VIDEO_SIDE

VIDEO_ROWS = 720

_NUMBER_FIELD = re.compile(r"%0?[0-9]?d")


def _unscaled(_: Size) -> int:
    return 1


class Format(NamedTuple):
    name: str
    sink: str  # The sink's module and class. It is imported late, to keep a still quick.
    default_scale: Callable[[Size], int] = _unscaled
    moves: bool = False  # One file holds many frames.
    needs_samples: bool = False  # It has a palette, for frames that may have too many colours.
    holds_alpha: bool = True
    is_video: bool = False  # It holds sound, and is never made smaller by dropping pixels.


def _video_scale(size: Size) -> int:
    """Return an even scale, since 4:2:0 video then loses no colour detail."""
    _, height = size
    return min(2 * -(-VIDEO_ROWS // (2 * height)), max(VIDEO_SIDE.most // max(size) & ~1, 1))


def _animation_scale(size: Size) -> int:
    return 2 if 2 * max(size) <= VIDEO_SIDE.most else 1


MP4 = Format("mp4", "video.Mp4", _video_scale, moves=True, holds_alpha=False, is_video=True)
MOV = Format("mov", "prores.Mov", _video_scale, moves=True, is_video=True)
PNG = Format("png", "stills.Png")
SEQUENCE = Format("sequence", "stills.Png")
RAW = Format("raw", "stills.RawRgb")
# Each is keyed by its files' ending.
FORMATS = {
    one.name: one
    for one in (
        MP4,
        Format("webm", "video.WebM", _video_scale, moves=True, is_video=True),
        Format("gif", "animations.Gif", _animation_scale, moves=True, needs_samples=True),
        Format("webp", "animations.WebP", _animation_scale, moves=True),
        Format("apng", "animations.Apng", _animation_scale, moves=True),
        PNG,
        MOV,
    )
}


class Output(NamedTuple):
    path: Path
    format: Format

    def numbered(self, frame: int) -> str:
        """Return a sequence's file name for one frame."""
        return _NUMBER_FIELD.sub(lambda field: field[0] % frame, self.path.name)

    def files(self, frames: Iterable[int]) -> list[Path]:
        """List the files that these frames go into."""
        if self.format is SEQUENCE:
            return [self.path.with_name(self.numbered(frame)) for frame in frames]
        return [] if self.format is RAW else [self.path]


def parse_outputs(names: Iterable[str | os.PathLike[str]]) -> list[Output]:
    outputs = list(dict.fromkeys(map(_parse_output, names)))
    if not outputs:
        raise UsageError("no output is given. Name one, such as level.mp4.")
    return outputs


def _parse_output(output: str | os.PathLike[str]) -> Output:
    path = Path(output)
    kind = path.suffix.lower().removeprefix(".")
    if os.fspath(output) == "-":
        return Output(path, RAW)
    if kind not in FORMATS:
        endings = ", ".join(f".{name}" for name in FORMATS)
        raise UsageError(
            f"{path}: the ending picks the format. Use one of {endings}, or - for raw RGB."
        )
    return Output(
        path, SEQUENCE if kind == "png" and _NUMBER_FIELD.search(path.name) else FORMATS[kind]
    )
