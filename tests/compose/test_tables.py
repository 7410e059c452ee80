"""Palette shading against plain arithmetic at four bits a component."""

import numpy as np
import pytest

from scrollrender.amiga.display import chunky_lanes
from scrollrender.compose.compositor import Compositor
from scrollrender.compose.culling import DRAWN
from scrollrender.compose.shapes import parallelogram
from scrollrender.compose.surfaces import TEXTURED, SurfaceList
from scrollrender.compose.tables import ALPHA_SHADES, SCALING, shading_tables
from scrollrender.pixels.rgba import channels, from_channels

RNG = np.random.default_rng(0)
NIBBLES = np.unique(RNG.integers(0, 16, (200, 3)), axis=0)
PALETTE = from_channels(NIBBLES * 17)


def shaded(back, front, mode):
    surfaces, size = SurfaceList(), (len(back), 1)
    for colours, blend in ((PALETTE[back], "normal"), (from_channels(front), mode)):
        shape = parallelogram(size, (0, 0), (1, 0), (0, 1))
        surfaces.add(TEXTURED, shape, surfaces.swatch(colours[np.newaxis], blend))
    compositor = Compositor(surfaces.table(), chunky_lanes(0, *size), size, PALETTE)
    return (
        channels(PALETTE[compositor.compose(np.array([(0, 0, 0), (1, 0, 0)], DRAWN))[0]])[:, :3]
        // 17
    )


def assert_nearest(found, wanted):
    distances = ((NIBBLES - wanted[:, np.newaxis]) ** 2).sum(axis=2)
    assert np.array_equal(((found - wanted) ** 2).sum(axis=1), distances.min(axis=1))


@pytest.mark.parametrize(
    ("mode", "formula"),
    [
        ("multiply", lambda back, light: (back * light / 15).round()),
        ("add", lambda back, light: np.minimum(back + light, 15)),
        ("difference", lambda back, light: abs(back - light)),
    ],
)
def test_a_lit_pixel_is_the_nearest_palette_colour(mode, formula):
    rng = np.random.default_rng(1)
    back, light = rng.integers(0, len(PALETTE), 500), rng.integers(0, 16, (500, 3))
    assert_nearest(shaded(back, light * 17, mode), formula(NIBBLES[back], light))


def test_translucency_has_32_shades():
    rng = np.random.default_rng(2)
    back, front = rng.integers(0, len(PALETTE), (2, 500))
    alpha = rng.integers(0, 256, (500, 1))
    share = (alpha / 255 * (ALPHA_SHADES - 1)).round() / (ALPHA_SHADES - 1)
    wanted = (NIBBLES[front] * share + NIBBLES[back] * (1 - share)).round()
    assert_nearest(shaded(back, np.hstack([NIBBLES[front] * 17, alpha]), "normal"), wanted)


def test_the_light_tables_take_68_kb():
    tables = shading_tables(PALETTE)
    assert tables.red[SCALING].nbytes + tables.green_blue[SCALING].nbytes == 68 * 1024
