"""An output's frames at one rung of its ladder."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from scrollrender.encode.fitting.ladders import Rung, level_scale, size_at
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
    original_place: Callable[[int], int]
    reduce: Callable[[Frame], Frame]

    def write(self, frame_at: FrameAt, places: range, file: Path) -> Written:
        stream = self.spec.stream
        if len(places) != stream.length:
            stream = stream._replace(length=len(places), resampled=())
        frames = ((at, self.reduce(frame_at(self.original_place(at)))) for at in places)
        with muted():
            return write_frames(frames, [self.spec._replace(file=file, stream=stream)])[0]


def reduced(spec: OutputSpec, rung: Rung, frame_at: FrameAt) -> Reduced:
    stream, scale = spec.stream, spec.scale
    size, blurs = stream.size, bool(rung.scale and rung.scale < 1)
    if rung.scale and not blurs and not stream.scale:
        scale = int(rung.scale)
    elif rung.scale:
        size, scale = size_at(spec, rung.scale), 1
        stream = stream._replace(size=size)
    if rung.cadence:
        stream = stream._replace(length=rung.cadence.length, fps=rung.cadence.fps)

    def resize(frame: Frame) -> Frame:
        if not rung.scale or size == spec.stream.size:
            return frame
        return (
            _averaged(frame, size)
            if blurs
            else _picked(frame, size, level_scale(spec) / rung.scale)
        )

    palette = None
    if rung.colours:
        usage = stream.samples
        if blurs or not usage:
            usage = sample_colours(lambda at: resize(frame_at(at)), spec.stream.length)
        palette = CommonPalette(quantise(usage.colours, usage.weights, rung.colours))
        stream = stream._replace(one_palette=True, usual_colours=palette.entries)
    return Reduced(
        spec._replace(stream=stream, scale=scale, quantiser=rung.quantiser),
        lambda at: at * spec.stream.length // stream.length,
        lambda frame: palette.recolour(resize(frame)) if palette else resize(frame),
    )


def _picked(frame: Frame, size: Size, stride: Fraction) -> Frame:
    """From one whole scale to another, this keeps every level pixel, and square."""
    columns, rows = (
        (2 * np.arange(side) + 1) * stride.numerator // (2 * stride.denominator * frame.scale)
        for side in size
    )
    pixels = frame.pixels.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")
    return Frame(pixels, frame.palette)


def _averaged(frame: Frame, size: Size) -> Frame:
    """Picking would make thin lines blink as they scroll."""
    picture = Image.fromarray(frame.enlarged().rgb()).resize(size, Image.Resampling.BOX)
    return Frame(from_channels(np.asarray(picture)))
