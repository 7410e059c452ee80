"""Every scroller shows exactly a crop of the level, wherever it has been."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender.compose.culling import SHOWN_BOB
from scrollrender.pixels.planar import to_planar
from scrollrender.settings.options import SCROLLERS

from support.noise import NoiseLevel

VARIANTS = [("xlimited", False), *((name, True) for name in SCROLLERS)]
every_scroller = pytest.mark.parametrize(("name", "interleaved"), VARIANTS)
every_fetch = pytest.mark.parametrize("fetch", [1, 2, 4])

seeds = st.integers(0, 2**32)
sides = st.one_of(st.integers(1, 50), st.integers(1, 600), st.sampled_from([16, 224, 256, 320]))
views = st.tuples(sides, sides)
depths = st.sampled_from([1, 2, 3, 4, 5, 8, 9, 17])


def noise_level(seed, name, view, depth, **options):
    rng = np.random.default_rng(seed)
    cells = [-(-side // 16) + int(rng.integers(0, spare)) for side, spare in zip(view, (70, 40))]  # noqa: B905
    return NoiseLevel(rng, name, view, depth, cells, **options)


@every_scroller
@every_fetch
@given(seed=seeds, view=views, depth=depths)
def test_frames_equal_a_crop(name, interleaved, fetch, seed, view, depth):
    level = noise_level(seed, name, view, depth, fetch=fetch, interleaved=interleaved)
    for frame, (x, y) in enumerate(level.walk(40)):
        level.machine.move(x, y, cut=frame % 29 == 0)
        assert np.array_equal(level.fetched(), level.crop(x, y)), (frame, x, y)
    assert not level.wrote_past_bitmap()


@every_scroller
@given(seed=seeds, view=views)
def test_animated_cells_are_never_stale(name, interleaved, seed, view):
    level = noise_level(seed, name, view, 3, interleaved=interleaved)
    for frame, (x, y) in enumerate(level.walk(40)):
        if level.rng.random() < 0.4:
            level.machine.context.shown[:20] = level.rng.integers(0, 40, 20)
        level.machine.move(x, y, cut=frame == 0)
        level.machine.animate()
        assert np.array_equal(level.fetched(), level.crop(x, y)), (frame, x, y)


@every_scroller
@given(seed=seeds, view=views, fetch=st.sampled_from([1, 2, 4]))
def test_bobs_leave_no_trail(name, interleaved, seed, view, fetch):
    rng, depth = np.random.default_rng(seed), 3
    images = [rng.integers(0, 8, rng.integers(1, 70, 2)) for _ in range(3)]
    pictures = []
    for image in images:
        padded = np.pad(image, ((0, 0), (0, 16 + -image.shape[1] % 16)))
        pictures.append((to_planar(padded, depth), to_planar((padded > 0) * 7, depth)))
    options = {"fetch": fetch, "interleaved": interleaved}
    level = noise_level(seed, name, view, depth, bob_pictures=pictures, most_bobs=5, **options)
    for frame, (x, y) in enumerate(level.walk(30)):
        placed = rng.integers((0, -70, -70), (3, view[0] + 5, view[1] + 5), (rng.integers(6), 3))
        level.machine.move(x, y, cut=frame == 0)
        level.machine.draw_bobs(np.array(list(map(tuple, placed)), SHOWN_BOB))
        expected = np.zeros((view[1] + 160, view[0] + 160), np.uint8)
        expected[80:-80, 80:-80] = level.crop(x, y)
        for picture, left, top in placed + np.array([0, 80, 80]):
            image = images[picture]
            area = expected[top : top + image.shape[0], left : left + image.shape[1]]
            area[image > 0] = image[image > 0]
        assert np.array_equal(level.fetched(), expected[80:-80, 80:-80]), (frame, x, y)
    assert not level.wrote_past_bitmap()


@pytest.mark.parametrize("name", ["xlimited", "xylimited", "xyunlimited2"])
def test_first_and_last_column_of_a_level_beyond_64000_pixels(name):
    level = NoiseLevel(np.random.default_rng(1), name, (320, 256), 4, (4500, 16))
    last = 4500 * 16 - 320
    for frame, x in enumerate([0, 32433, 65535, 65537, last, last - 1, 65530, 0]):
        level.machine.move(x, 0, cut=frame == 0)
        assert np.array_equal(level.fetched(), level.crop(x, 0))
    assert not level.wrote_past_bitmap()


@pytest.mark.parametrize(
    ("name", "axis", "mean", "most"),
    [
        ("xlimited", 0, 1, 1),
        ("xunlimited", 0, 2, 2),
        ("yunlimited2", 1, 20 / 16, 2),
        ("xylimited", 0, 18 / 16, 2),
        ("xylimited", 1, 22 / 16, 2),
    ],
)
def test_blits_for_each_pixel(name, axis, mean, most):
    cells = (60, 16) if axis == 0 else (20, 60)
    machine = NoiseLevel(np.random.default_rng(1), name, (320, 256), 4, cells).machine
    machine.move(0, 0, cut=True)
    blits = []
    for pixel in range(1, 321):
        machine.move(*((pixel, 0) if axis == 0 else (0, pixel)), cut=False)
        blits.append(machine.context.blitter.blits)
    assert (np.mean(blits), max(blits)) == (mean, most)
