"""The scale that --size chooses."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrollrender import load_level
from scrollrender.levels.arrangements import image_layer
from scrollrender.levels.model import Level, Style
from scrollrender.levels.pictures import Picture
from scrollrender.levels.worlds import join_levels
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.geometry import Rect
from scrollrender.shot.suited_scale import is_pixel_art, suited_scale

SAMPLES = Path(__file__).parents[2] / "samples"
HD, PORTRAIT, UHD, HUGE = (1920, 1080), (1080, 1920), (3840, 2160), (50_000, 50_000)

RAMP = np.arange(32 * 32, dtype=np.uint32).reshape(32, 32)
PIXEL_ART, PAINTED, SOFT_EDGED = RAMP % 5 | OPAQUE, RAMP | OPAQUE, RAMP % 32 << 27


def level_of(size, tile, *pictures):
    layers = [image_layer(Style(), Picture(pixels)) for pixels in pictures or [PIXEL_ART]]
    return Level("level", Path("level.tmx"), Rect(0, 0, *size), layers, tile_size=(tile, tile))


@pytest.mark.parametrize(
    ("level", "size", "scale"),
    [
        (level_of(HUGE, 16), HD, 4),
        (level_of(HUGE, 16), PORTRAIT, 4),
        (level_of(HUGE, 16), (1280, 720), 4),
        (level_of(HUGE, 8), HD, 8),
        (level_of(HUGE, 128), HD, 1),
        (level_of(HUGE, 32, PAINTED), HD, 1),
        (level_of(HUGE, 32, PAINTED), UHD, 2),
        (level_of((2000, 900), 32, PAINTED), HD, 2),  # Raised to fill the picture.
        (level_of((2000, 256), 16), HD, 6),
        (level_of((2000, 256), 16), PORTRAIT, 8),
        (level_of((64, 64), 16), HD, 10),  # At 12, fewer than 6 tiles would be left.
    ],
)
def test_scale(level, size, scale):
    assert suited_scale(level, level.layers, size) == scale


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.tuples(st.integers(1, 3000), st.integers(1, 3000)),
    st.integers(6, 80),
    st.sampled_from([HD, PORTRAIT, UHD, (640, 360)]),
)
def test_bars_remain_only_to_keep_six_tiles(level_size, tile, size):
    level = level_of(level_size, tile)
    scale = suited_scale(level, level.layers, size)
    assert scale == 1 or (scale % 2 == 0 and min(size) / scale / tile >= 6)
    if any(own * scale < side for own, side in zip(level_size, size, strict=True)):
        assert min(size) / (scale + 2 - scale % 2) / tile < 6


def test_pixel_art_has_few_colours_and_hard_edges():
    assert not is_pixel_art(level_of(HUGE, 16, PAINTED).layers)
    assert not is_pixel_art(level_of(HUGE, 16, SOFT_EDGED).layers)
    assert is_pixel_art(level_of(HUGE, 16, PAINTED, PIXEL_ART, PIXEL_ART).layers)
    assert is_pixel_art([])


def test_a_sample_fills_the_picture():
    level = load_level(SAMPLES / "dusk" / "dusk.tmx")
    assert [suited_scale(level, level.layers, size) for size in (HD, PORTRAIT)] == [6, 8]


def test_a_world_takes_its_commonest_grid():
    members = [(level_of((64, 64), tile), 64 * n, 0) for n, tile in enumerate([32, 8, 8])]
    assert join_levels("world", Path("a.world"), members, None).tile_size == (8, 8)
