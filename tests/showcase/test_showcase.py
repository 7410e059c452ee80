"""The path that a level's content chooses."""

import tracemalloc
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrollrender import ScrollRenderError
from scrollrender.film.opening import open_film
from scrollrender.levels.arrangements import Grid, image_layer
from scrollrender.levels.model import Level, Place, Style, Tile, TileLayer
from scrollrender.levels.pictures import Picture, Stamp
from scrollrender.levels.projections import Orthogonal
from scrollrender.messages.notices import collected_notices
from scrollrender.pixels.colours import BLACK, OPAQUE
from scrollrender.pixels.geometry import Rect
from scrollrender.showcase.thumbnail import Lattice, thumbnail

from support.pictures import DUSK

TILE, KINDS = 16, 12
COLOURS = np.random.default_rng(0).integers(0, 1 << 24, KINDS).astype(np.uint32) | OPAQUE


def sea_with(columns, rows, *islands):
    """One tile everywhere, but for rectangles of cells that hold all the others at random."""
    cells, rng = np.zeros((rows, columns), np.uint8), np.random.default_rng(1)
    for left, top, right, bottom in islands:
        cells[top:bottom, left:right] = rng.integers(1, KINDS, (bottom - top, right - left))
    tiles = [Tile((Stamp(Picture.solid(one, TILE, TILE), 0, -TILE),)) for one in COLOURS]
    layer = TileLayer(Style(), tiles, Grid(cells, np.arange(KINDS), Orthogonal(TILE, TILE)))
    places = [Place("buoy", (400, 300), ((400, 300),))]
    bounds = Rect(0, 0, columns * TILE, rows * TILE)
    return Level("sea", Path("sea.tmx"), bounds, [layer], places, BLACK)


def all_land(columns, rows):
    return sea_with(columns, rows, Rect(0, 0, columns, rows))


def shot_of(level, script="showcase", **options):
    with collected_notices() as notices:
        shot = open_film(level, script, options or {"preset": "trailer"}).shot()
    assert not [text for text in notices if "clamped" in text]
    return shot


def centres(shot):
    return shot.timeline.exact_camera + np.divide(shot.framing.extent, 2)


def plain(level, **options):
    (expansion,) = open_film(level, "showcase", options).shots[0].notes.expansions
    return "\n".join(expansion.lines)


def stays_over(shot, island):
    cells = centres(shot) / TILE
    return ((cells >= island.corner) & (cells <= island.far_corner)).all()


@pytest.mark.parametrize("preset", ["trailer", "short"])
def test_it_travels_the_island_and_never_the_sea(preset):
    island = Rect(110, 70, 180, 105)
    shot = shot_of(sea_with(200, 120, island), preset=preset)
    assert stays_over(shot, island)
    assert np.ptp(centres(shot)[:, 0]) > island.width * TILE / 2
    assert (shot.timeline.zoom == 1).all()


def test_a_repeating_sky_is_not_content():
    island = Rect(110, 70, 180, 105)
    level = sea_with(200, 120, island)
    noise = np.random.default_rng(2).choice(COLOURS, (9, 9)).repeat(16, 0).repeat(16, 1)
    sky = image_layer(Style(), Picture(noise), repeat_x=True)
    assert stays_over(shot_of(replace(level, layers=[*level.layers, sky])), island)


@pytest.mark.parametrize(
    ("columns", "rows", "island"),
    [(8000, 8000, Rect(7000, 500, 7060, 530)), (62_500, 20, Rect(50_000, 0, 50_100, 20))],
)
def test_it_finds_a_speck_on_a_huge_level_in_little_memory(columns, rows, island):
    level = sea_with(columns, rows, island)
    tracemalloc.start()
    try:
        shot = shot_of(level)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert stays_over(shot, island)
    assert peak < 100e6


def test_only_a_very_long_level_takes_longer():
    assert len(shot_of(all_land(300, 300)).timeline) <= 15 * 60
    assert 20 * 60 < len(shot_of(all_land(1000, 17)).timeline) <= 30 * 60


def test_no_room_to_travel_gives_a_slow_zoom():
    zoom = shot_of(all_land(30, 17), size="1920x1080").timeline.zoom
    assert zoom[0] == 1
    assert zoom[-1] == pytest.approx(1.4)
    assert 0 <= np.diff(zoom).min() <= np.diff(zoom).max() < 0.002


@pytest.mark.parametrize(("columns", "moves"), [(20, False), (23, True)])
def test_it_does_not_zoom_on_a_chipset(columns, moves):
    timeline = shot_of(all_land(columns, 16), chipset="aga").timeline
    assert (timeline.zoom == 1).all()
    assert timeline.camera.any() == moves


@pytest.mark.parametrize(
    "script", ["showcase from buoy", "showcase in 3s from centre 400,300", "start buoy; showcase"]
)
def test_it_opens_where_it_is_told(script):
    assert centres(shot_of(all_land(90, 60), script))[0].tolist() == [400, 300]


def test_after_other_frames_it_cuts_only_to_leave_a_poor_view():
    script = "start buoy; wait 10f; showcase"
    assert not shot_of(all_land(90, 60), script).timeline.cuts[1:].any()
    assert shot_of(sea_with(120, 80, Rect(70, 50, 115, 75)), script).timeline.cuts[11]


@pytest.mark.parametrize("before", [0, 5])
@pytest.mark.parametrize("frames", [0, 1, 2, 7, 100, 2000])
def test_a_duration_is_exact(before, frames):
    script = f"wait {before}f; showcase in {frames}f"
    for level in (sea_with(80, 50, Rect(30, 20, 75, 45)), all_land(30, 17)):
        assert len(shot_of(level, script).timeline) == 1 + before + frames


def test_a_brief_showcase_travels_too():
    shot = shot_of(all_land(200, 200), "showcase in 1s")
    assert (shot.timeline.zoom == 1).all()
    assert np.ptp(centres(shot), axis=0).max() > 20


@pytest.mark.parametrize(
    ("script", "complaint"),
    [("showcase in 2s in 3s", "at most one"), ("showcase from bouy", "buoy"), ("showcase 3", "3")],
)
def test_mistakes(script, complaint):
    with pytest.raises(ScrollRenderError, match=complaint):
        shot_of(all_land(40, 40), script)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    st.integers(1, 110),
    st.integers(1, 70),
    st.floats(0, 1),
    st.sampled_from([{"preset": "trailer"}, {"preset": "short"}, {"fps": 60}]),
)
def test_any_level_gets_a_gentle_path_that_its_plain_commands_repeat(columns, rows, sea, options):
    level = sea_with(columns, rows, Rect(int(columns * sea), int(rows * sea), columns, rows))
    shot = shot_of(level, **options)
    timeline, again = shot.timeline, shot_of(level, plain(level, **options), **options).timeline
    assert np.array_equal(timeline.exact_camera, again.exact_camera)
    assert np.array_equal(timeline.zoom, again.zoom)
    assert plain(level, **options) == plain(level, **options)
    assert 6 * 60 <= len(timeline) <= 30 * 60
    if shot.framing.smooth:
        at_rest = np.pad(centres(shot), ((1, 1), (0, 0)), mode="edge") / min(shot.framing.extent)
        assert np.abs(np.diff(at_rest, axis=0)).max() * 60 < 0.9
        assert np.abs(np.diff(at_rest, 2, axis=0)).max() * 60 < 0.03


def test_a_thumbnail_holds_each_cells_mean_colour():
    (layer,) = all_land(6, 4).layers
    rgba = COLOURS[layer.arrangement.cells][..., np.newaxis].view(np.uint8) / 255
    small = thumbnail([layer], Lattice.over(Rect(0, 0, 96, 64), (32, 32)))
    assert np.allclose(small, rgba.reshape(2, 2, 3, 2, 4).mean(axis=(1, 3)), atol=1e-5)


def test_a_written_showcase_keeps_its_titles_and_its_length_at_any_rate():
    Path("film.scroll").write_text(f'shot "{DUSK.as_posix()}"\n  title Hi for 1s # Mine\n')
    film = open_film(Path("film.scroll"), None, {"fps": 60})
    Path("film.scroll").write_text(film.plain_script())
    same, slower = (open_film(Path("film.scroll"), None, {"fps": fps}) for fps in (60, 20))
    assert (len(same), same.overlays[0].frames) == (len(film), film.overlays[0].frames)
    assert len(slower) == pytest.approx(len(film) / 3, abs=3)
