"""Fixed-point polygons against plain geometry."""

from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from scrollrender.compose.fans import fan_triangles
from scrollrender.compose.shapes import parallelogram, shaded_outline
from scrollrender.compose.surfaces import PLAIN, SurfaceList
from scrollrender.levels.pictures import turn

from support.fans import shaded_fan
from support.painter import sampled

VIEW = (60, 60)
WHITE = np.full(4, 255)
Y, X = np.mgrid[:60, :60] + 0.5


def alphas(shapes):
    return np.array([sampled(shape, WHITE, *shape.box[:2], VIEW)[..., 3] for shape in shapes])


@given(st.integers(0, 2**32))
def test_a_quad_samples_the_texel_under_each_pixels_centre(seed):
    rng = np.random.default_rng(seed)
    origin, degrees = rng.uniform(10, 50, 2), rng.uniform(0, 360)
    across = turn((rng.uniform(0.5, 4), 0), degrees)
    down = turn((0, rng.uniform(-4, -0.5)), degrees)
    texture = rng.integers(1, 256, (9, 13, 4))
    offsets = np.stack([X - origin[0], Y - origin[1]], axis=-1)
    uv = offsets @ np.linalg.inv([across, down])
    u, v = np.floor(uv).astype(int).transpose(2, 0, 1)
    inside = (u >= 0) & (u < 13) & (v >= 0) & (v < 9)
    expected = texture[v * inside, u * inside] * inside[..., None]
    shape = parallelogram((13, 9), origin, across, down)
    clear_of_ties = (abs(uv - uv.round()) > 0.002).all(axis=-1)
    assert (sampled(shape, texture, *shape.box[:2], VIEW) == expected)[clear_of_ties].all()


@given(st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), min_size=3, max_size=8))
def test_any_outline_covers_its_inside_once(outline):
    inside, on_a_side = np.zeros(VIEW, bool), np.zeros(VIEW, bool)
    for (x0, y0), (x1, y1) in pairwise([*outline, outline[0]]):
        if y0 != y1:
            crossing, spans = x0 + (Y - y0) * (x1 - x0) / (y1 - y0), (y0 < Y) != (y1 < Y)
            inside ^= spans & (crossing < X)
            on_a_side |= spans & (crossing == X)
    covered = alphas(shaded_outline(outline[0], outline, 1, 1)).sum(axis=0) + np.zeros(VIEW)
    assert (covered == inside)[~on_a_side].all()


def test_a_fan_fades_from_its_centre_without_seams():
    rim = [np.add((30, 30), turn((25, 0), degrees)) for degrees in np.arange(48) * 7.5]
    triangles, distance = alphas(shaded_fan((30, 30), rim, 250, 50)), np.hypot(X - 30, Y - 30)
    assert ((triangles > 0).sum(axis=0)[distance < 24.8] == 1).all()
    assert not triangles.sum(axis=0)[distance > 25.1].any()
    assert abs(triangles.sum(axis=0) - (250 - 8 * distance))[distance < 24.8].max() < 1.5


@given(st.integers(0, 2**32), st.sampled_from([0, 0.1, 3, 90, 8000]))
def test_a_fan_set_up_at_once_equals_its_triangles_one_by_one(seed, reach):
    rng = np.random.default_rng(seed)
    centre = tuple(rng.uniform(-500, 500, 2).tolist())
    rim = (centre + rng.uniform(-reach, reach, (7, 2))).round(rng.choice([0, 9])).tolist()
    intensities = rng.choice([254.5, 254.5, 0, rng.uniform(0, 255)], 2).tolist()
    quick, plain = SurfaceList(), SurfaceList()
    for blend in ("normal", "screen"):
        swatch = plain.swatch(np.array([7], np.uint32), blend)
        numbers = quick.add_plain(fan_triangles(centre, rim, *intensities), swatch)
        shapes = shaded_fan(centre, rim, *intensities)
        assert list(numbers) == [plain.add(PLAIN, shape, swatch) for shape in shapes]
        for surfaces in (quick, plain):
            surfaces.add(PLAIN, parallelogram((2, 2), centre, (1, 0), (0, 1)), swatch)
    assert quick.table().rows.tobytes() == plain.table().rows.tobytes()
