"""Fitting frames of any colours to one palette, without dithering."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from scrollrender.output.formats import Output
from scrollrender.output.sink import FrameAt, StreamInfo
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import CLEAR, OPAQUE, RGB_BITS
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.palettes import ColourUsage, count_colours, nearest, quantise

SAMPLED_FRAMES = 24
HALF_OPAQUE = 128 << 24


def sample_colours(frame_at: FrameAt, length: int) -> ColourUsage:
    spread = np.unique(np.linspace(0, length - 1, SAMPLED_FRAMES).astype(np.int64)).tolist()
    return count_colours(frame_at(at).colours() for at in spread)


def with_samples(stream: StreamInfo, frame_at: FrameAt, outputs: Sequence[Output]) -> StreamInfo:
    """Add sampled colours to the stream, if an output may have to choose among them."""
    has_room = stream.one_palette and not stream.has_alpha  # Clear pixels may need an entry more.
    if has_room or not any(output.format.needs_samples for output in outputs):
        return stream
    return stream._replace(samples=sample_colours(frame_at, stream.length))


def on_or_off(colours: Colours) -> Colours:
    """Make each colour opaque if it is at least half so, and otherwise clear."""
    return np.where(colours >= HALF_OPAQUE, colours | np.uint32(OPAQUE), np.uint32(CLEAR))


class CommonPalette:
    """A colour always takes the same entry, so nothing flickers.

    If the last entry is CLEAR, pixels that are less than half opaque take it.
    """

    def __init__(self, entries: Colours) -> None:
        self.entries = entries
        self._has_alpha = bool(entries[-1] == CLEAR)
        self._opaque = entries[:-1] if self._has_alpha else entries
        # These say whether each 24-bit colour was seen, and its index. Untouched pages are free.
        self._known, self._index = np.zeros((2, 1 << 24), np.uint8)

    def recolour(self, frame: Frame) -> Frame:
        colours = frame.colours()
        rgb = colours & RGB_BITS
        new = rgb[self._known[rgb] == 0]
        self._known[new], self._index[new] = 1, nearest(new, self._opaque)
        indices = self._index[rgb]
        if self._has_alpha:
            indices[colours < HALF_OPAQUE] = len(self._opaque)
        return frame._replace(pixels=indices, palette=self.entries)


def common_palette(usage: ColourUsage, most: int, *, has_alpha: bool) -> CommonPalette:
    """Choose at most `most` entries for these colours. With alpha, one of them is clear."""
    if not has_alpha:
        return CommonPalette(opaque_entries(usage, most))
    opaque = opaque_entries(usage, most - 1, least_alpha=HALF_OPAQUE >> 24)
    return CommonPalette(np.append(opaque, np.uint32(CLEAR)))


def opaque_entries(usage: ColourUsage, most: int, *, least_alpha: int = 0) -> Colours:
    """Choose at most `most` opaque entries for the colours that have at least this alpha."""
    is_counted = usage.colours >> 24 >= least_alpha
    if not is_counted.any():
        return np.array([OPAQUE], np.uint32)  # Black stands in if the samples show nothing.
    colours, weights = usage.colours[is_counted], usage.weights[is_counted].astype(np.int64)
    return _quantised(colours.tobytes(), weights.tobytes(), most).copy()


@lru_cache(maxsize=1)
def _quantised(colours: bytes, weights: bytes, most: int) -> Colours:
    """Keep the last palette, since a GIF and each sample that judges its size ask for the same."""
    return quantise(np.frombuffer(colours, np.uint32), np.frombuffer(weights, np.int64), most)
