"""The pixels that a polygon covers."""

from collections.abc import Sequence

import numpy as np

from scrollrender.pixels.arrays import Flags
from scrollrender.pixels.geometry import SAMPLE_POINT, Point, Rect


def filled(outline: Sequence[Point], area: Rect) -> Flags:
    """Say which pixels of the area have their centres inside the polygon."""
    x0, y0 = np.array(outline, np.float64).T
    x1, y1 = np.roll(x0, 1), np.roll(y0, 1)
    y = np.arange(area.top, area.bottom)[:, np.newaxis] + SAMPLE_POINT
    rows, edges = np.nonzero((y0 <= y) != (y1 <= y))
    x = x0[edges] + (y[rows, 0] - y0[edges]) * (x1 - x0)[edges] / (y1 - y0)[edges]
    columns = np.ceil(x - SAMPLE_POINT - area.left).clip(0, area.width).astype(np.int64)
    crossings = np.zeros((area.height, area.width + 1), bool)
    np.logical_xor.at(crossings, (rows, columns), True)
    return np.logical_xor.accumulate(crossings, axis=1)[:, :-1]
