"""Shrinking a window of a level."""

import numpy as np
import pytest
from PIL import Image

from scrollrender.stills.areas import shrunk


@pytest.mark.parametrize("odd_pixel", [0xFF102030, 0xFFF0F0F0], ids=["flat", "spotted"])
@pytest.mark.parametrize("shape", [(8, 8), (9, 14)])
def test_a_window_shrinks_as_pillow_would_shrink_it(shape, odd_pixel):
    picture = np.full(shape, 0xFF102030, np.uint32)
    picture[1, 2] = odd_pixel
    plain = np.asarray(Image.fromarray(picture[..., np.newaxis].view(np.uint8)).reduce(4))
    assert np.array_equal(shrunk(picture, 4)[..., np.newaxis].view(np.uint8), plain)
