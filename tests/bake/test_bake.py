"""Baked and scrolled layers equal the same layers painted tile by tile."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender import ScrollRenderError
from scrollrender.bake import blocks, fragments
from scrollrender.settings.limits import BLOCKS

from support.pictures import blank, film, largest_error, noise, save, whole
from support.tiled import (
    animation,
    paint_cells,
    plain_level,
    random_cells,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

sizes = st.tuples(st.integers(3, 40), st.integers(3, 40))


def jumps_and_steps(rng, reach, count):
    corners = rng.integers(0, np.add(reach, 1), (count, 2)).tolist()
    verbs = ["start", *rng.choice(["jump", "to", "to"], count - 1)]
    lines = (
        f"{v} {x},{y}" + " in 1f" * (v == "to") for v, (x, y) in zip(verbs, corners, strict=True)
    )
    return corners, "\n".join(lines)


@given(
    seed=st.integers(0, 999),
    tile=sizes,
    grid=sizes,
    opacities=st.lists(st.sampled_from([1, 1, 0.5]), min_size=1, max_size=3),
    window=st.sampled_from([2, 128]),
)
def test_any_layers(seed, tile, grid, opacities, window):
    rng = np.random.default_rng(seed)
    sheet = save("tiles.png", noise(8 * tile[0], tile[1], seed, holes=0.3))
    picture, layers = blank(12 * grid[0], 9 * grid[1]), []
    for number, opacity in enumerate(opacities):
        cells = random_cells(12, 9, seed + number, least=0, flags=7 << 29)
        x, y = rng.integers(-20, 20, 2).tolist()
        layers.append(tile_layer(cells, offsetx=x, offsety=y, opacity=opacity))
        paint_cells(picture, sheet, cells, tile, grid, (x, y), opacity)
    write("map.tmx", tiled_map((12, 9), [tileset("tiles.png", tile)], *layers, tile=grid))
    width, height = 5 * grid[0], 4 * grid[1]
    corners, script = jumps_and_steps(rng, (7 * grid[0], 5 * grid[1]), 6)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "WINDOW", window)
        patch.setattr(fragments, "MOST_FRAGMENTS", 50 * window)
        frames = film("map.tmx", script, view=(width, height))
    for frame, (x, y) in zip(frames, corners, strict=True):
        error = largest_error(frame, picture[y : y + height, x : x + width])
        assert error <= (0 if min(opacities) == 1 else 3)


@given(seed=st.integers(0, 999), side=st.sampled_from([8, 16, 24]))
def test_animated_tiles_are_never_stale(seed, side):
    rng, sheet = np.random.default_rng(seed), save("tiles.png", noise(8 * side, side, holes=0.2))
    animations = [animation(0, (0, 40), (4, 20)), animation(1, (5, 60), (6, 20), (7, 20))]
    layers = [random_cells(14, 10, seed + number, least=0, most=4) for number in range(2)]
    tiles = tileset("tiles.png", (side, side), tiles=animations)
    write("map.tmx", tiled_map((14, 10), [tiles], *map(tile_layer, layers), tile=(side, side)))
    corners, script = jumps_and_steps(rng, (14 * side - 50, 10 * side - 40), 12)
    frames = film("map.tmx", script, view=(50, 40))
    for number, (frame, (x, y)) in enumerate(zip(frames, corners, strict=True)):
        shown = np.array([0, [1, 1, 5][number % 3], [6, 6, 6, 7, 8][number % 5], 3, 4])
        picture, at = blank(50, 40), (-(x % side), -(y % side))
        for cells in layers:
            in_view = cells[y // side : (y + 40) // side + 1, x // side : (x + 50) // side + 1]
            paint_cells(picture, sheet, shown[in_view], (side, side), at=at)
        assert np.array_equal(frame, picture)


def test_more_than_65536_colours():
    image = save("image.png", np.random.default_rng(0).integers(0, 256, (256, 304, 3), np.uint8))
    write("map.tmx", tiled_map((19, 16), [], {"type": "imagelayer", "image": "image.png"}))
    assert np.array_equal(whole("map.tmx"), image)


def test_the_limit_counts_distinct_blocks(monkeypatch):
    expected = plain_level()
    monkeypatch.setattr(blocks, "BLOCKS", BLOCKS._replace(most=8))
    assert np.array_equal(whole("level.tmx"), expected)
    monkeypatch.setattr(blocks, "BLOCKS", BLOCKS._replace(most=7))
    with pytest.raises(ScrollRenderError, match="limit of 7 distinct 16×16 blocks"):
        whole("level.tmx")


def test_too_many_blocks_are_refused_before_most_are_stored(monkeypatch):
    offset = tile_layer(random_cells(80, 60, 1, least=0), offsetx=5, offsety=3)
    plain_level("level.tmx", (80, 60), 0, offset)
    stored, store = [], blocks._Cutter._store
    monkeypatch.setattr(
        blocks._Cutter, "_store", lambda *given: stored.extend(given[1]) or store(*given)
    )
    monkeypatch.setattr(blocks, "WINDOW", 8)
    whole("level.tmx")
    count = len({block.tobytes() for block in stored})
    monkeypatch.setattr(blocks, "BLOCKS", BLOCKS._replace(most=count))
    whole("level.tmx")
    stored.clear()
    monkeypatch.setattr(blocks, "BLOCKS", BLOCKS._replace(most=count * 9 // 10))
    with pytest.raises(ScrollRenderError, match="distinct 16×16 blocks"):
        whole("level.tmx")
    assert len(stored) < count / 8
