"""Fitting frames of any colours to one palette, without dithering."""

from collections.abc import Sequence

import numpy as np

from scrollrender.output.formats import Output
from scrollrender.output.sink import FrameAt, StreamInfo
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import RGB_BITS
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.palettes import ColourUsage, count_colours, nearest

SAMPLED_FRAMES = 24


def sample_colours(frame_at: FrameAt, length: int) -> ColourUsage:
    spread = np.unique(np.linspace(0, length - 1, SAMPLED_FRAMES).astype(np.int64)).tolist()
    return count_colours(frame_at(at).colours() for at in spread)


def with_samples(stream: StreamInfo, frame_at: FrameAt, outputs: Sequence[Output]) -> StreamInfo:
    """Add sampled colours to the stream, if an output may have to choose among them."""
    if stream.one_palette or not any(output.format.needs_samples for output in outputs):
        return stream
    return stream._replace(samples=sample_colours(frame_at, stream.length))


class CommonPalette:
    """A colour always takes the same entry, so nothing flickers."""

    def __init__(self, entries: Colours) -> None:
        self.entries = entries
        # These say whether each 24-bit colour was seen, and its index. Untouched pages are free.
        self._known, self._index = np.zeros((2, 1 << 24), np.uint8)

    def recolour(self, frame: Frame) -> Frame:
        rgb = frame.colours() & RGB_BITS
        new = rgb[self._known[rgb] == 0]
        self._known[new], self._index[new] = 1, nearest(new, self.entries)
        return frame._replace(pixels=self._index[rgb], palette=self.entries)
