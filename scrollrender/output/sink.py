"""What every output format is given, and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from scrollrender.output.formats import Output
from scrollrender.output.music import Music
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.palettes import ColourUsage

FrameAt = Callable[[int], Frame]  # By its place in the output, from 0.


class StreamInfo(NamedTuple):
    """What an encoder must know of the frames to come."""

    size: Size
    length: int
    fps: Fraction = Fraction(50)
    scale: int | None = None  # Of a level pixel, if the frames have their final size already.
    resampled: Sequence[range] = ()  # The frames whose pixels are not exact squares.
    layers_slide: bool = False  # Over one another, in nearly every frame.
    fastest_px: int = 0  # The largest step that any layer takes between frames.
    usual_colours: Colours | None = None  # In the order that a palette should list them.
    one_palette: bool = False  # Every frame is indexed, by the same palette.
    samples: ColourUsage | None = None  # Of frames from all over, if a format needs them.

    @property
    def duration_s(self) -> Fraction:
        return self.length / self.fps


class OutputSpec(NamedTuple):
    output: Output
    file: Path  # Temporary: where to write. A folder for a sequence.
    stream: StreamInfo
    scale: int
    quality: str
    threads: int  # For ffmpeg. With 0, it chooses.
    music: Music | None = None
    quantiser: int | None = None  # Of a video that must shrink, in place of its quality.

    @property
    def size(self) -> Size:
        width, height = self.stream.size
        return width * self.scale, height * self.scale

    @property
    def path(self) -> Path:
        return self.output.path


class Sink(ABC):
    def __init__(self, spec: OutputSpec) -> None:
        self.spec = spec
        self.count = spec.stream.length  # Of the frames that the output will hold.
        self.size = spec.size

    @abstractmethod
    def add(self, number: int, frame: Frame) -> None: ...

    def finish(self) -> None:  # noqa: B027
        """After the last frame."""

    def close(self) -> None:  # noqa: B027
        """Always, also after a failure."""
