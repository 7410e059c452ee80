"""Giving an output's frames a lower scale, rate or number of colours."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from scrollrender.encode.fitting.footage import Frames, Watcher
from scrollrender.encode.fitting.ladders import Rung, size_at
from scrollrender.output.recolouring import CommonPalette, opaque_entries, sample_colours
from scrollrender.output.sink import FrameAt, OutputSpec
from scrollrender.output.writer import Written, write_frames
from scrollrender.pixels.colours import OPAQUE, RGB_BITS
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.rgba import from_channels


class Reduced(NamedTuple):
    """A stream to encode in place of the original."""

    spec: OutputSpec
    original_position: Callable[[int], int]
    reduce: Callable[[Frame], Frame]

    def write(
        self,
        frame_at: FrameAt,
        positions: Sequence[int],
        file: Path,
        watcher: Watcher | None = None,
    ) -> Written:
        stream = self.spec.stream
        if len(positions) != stream.length:
            stream = stream._replace(length=len(positions), resampled=())
        frames: Frames = (
            (at, self.reduce(frame_at(self.original_position(at)))) for at in positions
        )
        if watcher:
            frames = watcher(frames, len(positions))
        return write_frames(frames, [self.spec._replace(file=file, stream=stream)])[0]


def reduced(spec: OutputSpec, rung: Rung, frame_at: FrameAt) -> Reduced:
    stream, blurs = spec.stream, bool(rung.scale and rung.scale < 1)
    size = size_at(spec, rung.scale) if rung.scale else stream.size
    stream = stream._replace(size=size)
    if rung.cadence:
        stream = stream._replace(length=rung.cadence.length, fps=rung.cadence.fps)

    def resize(frame: Frame) -> Frame:
        if not rung.scale or size == spec.stream.size:
            return frame
        return (
            _averaged(frame, size)
            if blurs
            else _picked(frame, size, spec.stream.scale / rung.scale)
        )

    palette = None
    if rung.colours:
        usage = stream.samples
        if blurs or not usage:
            usage = sample_colours(lambda at: resize(frame_at(at)), spec.stream.length)
        if stream.has_alpha:
            # A GIF needs one of its 256 entries for what is clear.
            palette = CommonPalette(opaque_entries(usage, min(rung.colours, 255), least_alpha=1))
            stream = stream._replace(one_palette=False, usual_colours=None, samples=usage)
        else:
            palette = CommonPalette(opaque_entries(usage, rung.colours))
            stream = stream._replace(one_palette=True, usual_colours=palette.entries)
    return Reduced(
        spec._replace(stream=stream, quantiser=rung.quantiser),
        lambda at: at * spec.stream.length // stream.length,
        lambda frame: _recoloured(resize(frame), palette) if palette else resize(frame),
    )


def _recoloured(frame: Frame, palette: CommonPalette) -> Frame:
    """Give each pixel its nearest colour, and leave its alpha as it is."""
    if not frame.has_alpha:
        return palette.recolour(frame)
    colours = frame.colours()
    nearest = palette.recolour(Frame(colours | np.uint32(OPAQUE))).colours()
    pixels = (nearest & np.uint32(RGB_BITS)) | (colours & np.uint32(OPAQUE))
    pixels[colours <= RGB_BITS] = 0
    return frame._replace(pixels=pixels, palette=None)


def _picked(frame: Frame, size: Size, stride: Fraction) -> Frame:
    """Shrink from one whole scale to another, which keeps every level pixel square."""
    columns, rows = (
        (2 * np.arange(side) + 1) * stride.numerator // (2 * stride.denominator * frame.scale)
        for side in size
    )
    pixels = frame.pixels.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")
    return Frame(pixels, frame.palette, has_alpha=frame.has_alpha)


def _averaged(frame: Frame, size: Size) -> Frame:
    """Shrink by averaging, since picking pixels would make thin lines blink as they scroll."""
    frame = frame.enlarged()
    # Pillow weighs RGBA colours by their alpha, so clear pixels darken no edge.
    picture = Image.fromarray(frame.rgba() if frame.has_alpha else frame.rgb())
    averaged = np.asarray(picture.resize(size, Image.Resampling.BOX))
    return Frame(from_channels(averaged), has_alpha=frame.has_alpha)
