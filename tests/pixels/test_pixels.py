"""Rectangles and palettes, at their edges."""

import numpy as np
import pytest

from scrollrender.pixels.colours import OPAQUE, pack
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.palettes import Palette


@pytest.mark.parametrize(("dx", "dy"), [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_rectangles_that_only_touch_do_not_overlap(dx, dy):
    square = Rect(0, 0, 4, 4)
    assert square.overlaps(square.moved(3 * dx, 3 * dy))
    assert not square.overlaps(square.moved(4 * dx, 4 * dy))


def test_recolouring_keeps_alpha_and_clears_invisible_pixels():
    palette = Palette(np.array([OPAQUE, pack(255, 0, 0)], np.uint32))
    found = palette.recolour(np.array([pack(200, 9, 9, 77), pack(200, 9, 9, 0)], np.uint32))
    assert found.dtype == np.uint32
    assert found.tolist() == [pack(255, 0, 0, 77), 0]
