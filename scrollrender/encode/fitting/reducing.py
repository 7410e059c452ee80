"""Giving an output's frames a lower scale, rate or number of colours."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from scrollrender.encode.fitting.ladders import Rung, size_at
from scrollrender.messages.notices import muted
from scrollrender.output.recolouring import CommonPalette, sample_colours
from scrollrender.output.sink import FrameAt, OutputSpec
from scrollrender.output.writer import Written, write_frames
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.palettes import quantise
from scrollrender.pixels.rgba import from_channels


class Reduced(NamedTuple):
    """A stream to encode in place of the original."""

    spec: OutputSpec
    original_position: Callable[[int], int]
    reduce: Callable[[Frame], Frame]

    def write(self, frame_at: FrameAt, positions: range, file: Path) -> Written:
        stream = self.spec.stream
        if len(positions) != stream.length:
            stream = stream._replace(length=len(positions), resampled=())
        frames = ((at, self.reduce(frame_at(self.original_position(at)))) for at in positions)
        with muted():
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
        palette = CommonPalette(quantise(usage.colours, usage.weights, rung.colours))
        stream = stream._replace(one_palette=True, usual_colours=palette.entries)
    return Reduced(
        spec._replace(stream=stream, quantiser=rung.quantiser),
        lambda at: at * spec.stream.length // stream.length,
        lambda frame: palette.recolour(resize(frame)) if palette else resize(frame),
    )


def _picked(frame: Frame, size: Size, stride: Fraction) -> Frame:
    """Shrink from one whole scale to another, which keeps every level pixel square."""
    columns, rows = (
        (2 * np.arange(side) + 1) * stride.numerator // (2 * stride.denominator * frame.scale)
        for side in size
    )
    pixels = frame.pixels.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")
    return Frame(pixels, frame.palette)


def _averaged(frame: Frame, size: Size) -> Frame:
    """Shrink by averaging, since picking pixels would make thin lines blink as they scroll."""
    picture = Image.fromarray(frame.enlarged().rgb()).resize(size, Image.Resampling.BOX)
    return Frame(from_channels(np.asarray(picture)))
