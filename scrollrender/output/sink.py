"""What every output format is given, and what it does."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from scrollrender.output.formats import Output
from scrollrender.output.music import Soundtrack
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.palettes import ColourUsage

FrameAt = Callable[[int], Frame]  # It takes a frame's position in the output, from 0.


class StreamInfo(NamedTuple):
    """What an encoder must know of the frames to come."""

    size: Size
    length: int
    fps: Fraction = Fraction(50)
    scale: int = 1  # The frames are enlarged already, to this many pixels for one of the level's.
    has_alpha: bool = False  # Frames may have transparent pixels, which the file is to keep.
    is_on_grid: bool = False  # Every level pixel starts at a multiple of the scale.
    resampled: Sequence[range] = ()  # The frames whose pixels are not exact squares.
    layers_slide: bool = False  # Layers move over one another in nearly every frame.
    is_crowded: bool = False  # So many actors move that no search of motion would pay.
    changes_light: bool = False  # A fade or a tint changes every pixel of some frames.
    fastest_px: int = 0  # The largest step that any layer takes between frames.
    usual_colours: Colours | None = None  # A palette should list these first, in order.
    one_palette: bool = False  # Every frame is indexed, by the same palette.
    one_scale: bool = False  # Every frame comes unenlarged, at `scale`.
    samples: ColourUsage | None = None  # The colours of some frames, if a format needs them.

    @property
    def duration_s(self) -> Fraction:
        return self.length / self.fps


class OutputSpec(NamedTuple):
    """All that a sink is told."""

    output: Output
    file: Path  # The temporary file to write, or the folder for a sequence.
    stream: StreamInfo
    quality: str
    threads: int  # How many ffmpeg may use. With 0, it chooses.
    soundtrack: Soundtrack | None = None
    plays_once: bool = False  # An animation stops at its last frame.
    quantiser: int | None = None  # This replaces the quality of a video that must shrink.
    may_give_up: bool = False  # The sink may try a quicker way, since the frames can come again.

    @property
    def size(self) -> Size:
        return self.stream.size

    @property
    def path(self) -> Path:
        return self.output.path


class Sink(ABC):
    """It takes one output's frames, in order."""

    def __init__(self, spec: OutputSpec) -> None:
        self.spec = spec
        self.count = spec.stream.length  # How many frames the output will hold.
        self.size = spec.size
        self.has_given_up = False  # It takes no more frames, and its file is of no use.

    @abstractmethod
    def add(self, number: int, frame: Frame) -> None: ...

    def finish(self) -> None:  # noqa: B027
        """Complete the file, after the last frame."""

    def close(self) -> None:  # noqa: B027
        """Release what the sink holds. This is also called after a failure."""
