"""Transparent frames, made ready for video, which stores colour apart from alpha."""

import numpy as np

from scrollrender.output.yuv import YuvConverter
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import RGB_BITS
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size

BLEED = 2  # How many pixels far colour spreads. A decoder's chroma filter reaches no further.
_SIDES = np.s_[1:, :], np.s_[:-1, :], np.s_[:, 1:], np.s_[:, :-1]
_OPPOSITES = np.s_[:-1, :], np.s_[1:, :], np.s_[:, :-1], np.s_[:, 1:]


def bled(frame: Frame) -> Frame:
    """Give clear pixels the colour of the art beside them. They stay clear.

    Chroma subsampling, compression and an editor's scaling all mix neighbours with no regard to
    alpha, so black beside the art would show as a dark fringe.
    """
    colours: Colours = frame.colours().copy()
    is_blank = colours <= RGB_BITS
    for _ in range(BLEED):
        for here, beside in zip(_SIDES, _OPPOSITES, strict=True):
            takes = is_blank[here] & ~is_blank[beside]
            colours[here][takes] = colours[beside][takes] & RGB_BITS
            is_blank[here] &= ~takes
    return frame._replace(pixels=colours, palette=None)


class YuvaConverter(YuvConverter):
    """It writes yuva420p: the planes of yuv420p, and then alpha at full size."""

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self._padding = (0, size[1] % 2), (0, size[0] % 2)

    def convert(self, frame: Frame) -> Bytes:
        alpha = frame._replace(pixels=(frame.colours() >> 24).astype(np.uint8)).enlarged().pixels
        planes = super().convert(bled(frame)), np.pad(alpha, self._padding, "edge")
        return np.concatenate(planes, axis=None)
