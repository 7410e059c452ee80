"""Blend modes and 12-bit colours, against values worked out from their definitions."""

import numpy as np
import pytest

from scrollrender.pixels.blend_modes import BLEND_FUNCTIONS
from scrollrender.pixels.rgba import from_channels, to_rgb12


@pytest.mark.parametrize(("mode", "expected"), [("overlay", 0.32), ("hard-light", 0.68)])
def test_overlay_follows_the_back_and_hard_light_the_front(mode, expected):
    assert BLEND_FUNCTIONS[mode](np.array(0.8), np.array(0.2)) == pytest.approx(expected)


def test_each_component_goes_to_the_nearest_of_sixteen_levels():
    greys = from_channels(np.repeat(np.arange(256), 3).reshape(256, 3))
    assert to_rgb12(greys).tolist() == [round(grey / 17) * 0x111 for grey in range(256)]
