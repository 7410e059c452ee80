"""The scale of a showcase under a preset: whole rooms, no void, and a script that repeats it."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scrollrender import load_level
from scrollrender.film.opening import open_film
from scrollrender.levels.arrangements import Grid
from scrollrender.levels.model import Level, Style, Tile, TileLayer
from scrollrender.levels.pictures import Picture, Stamp
from scrollrender.levels.projections import Orthogonal
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.rgba import channels

KINDS = 12
COLOURS = np.random.default_rng(0).integers(0, 1 << 24, KINDS).astype(np.uint32) | OPAQUE


def land(columns, rows, tile=16, where=True):
    cells = np.where(where, np.random.default_rng(1).integers(0, KINDS, (rows, columns)), KINDS)
    tiles = [Tile((Stamp(Picture.solid(one, tile, tile), 0, -tile),)) for one in COLOURS]
    layer = TileLayer(Style(), tiles, Grid(cells, np.arange(KINDS), Orthogonal(tile, tile)))
    level = Level("land", Path("land.tmx"), Rect(0, 0, columns * tile, rows * tile), [layer])
    return replace(level, tile_size=(tile, tile))


def isometric(folder, side):
    y, x = np.mgrid[:32, :64] + 0.5
    diamond = abs(x - 32) / 32 + abs(y - 16) / 16 <= 1
    sheet = np.hstack([np.where(diamond, one, 0) for one in COLOURS]).astype(np.uint32)
    Image.fromarray(channels(sheet)).save(folder / "tiles.png")
    cells = ",".join(map(str, np.random.default_rng(1).integers(1, KINDS, side * side)))
    grid, tile = f'width="{side}" height="{side}"', 'tilewidth="64" tileheight="32"'
    (folder / "map.tmx").write_text(
        f'<map orientation="isometric" {grid} {tile}>'
        f'<tileset firstgid="1" name="t" {tile}><image source="tiles.png"/></tileset>'
        f'<layer name="ground" {grid}><data encoding="csv">{cells}</data></layer></map>'
    )
    return load_level(folder / "map.tmx")


def directed(level, preset="trailer"):
    """Return the showcase's shot, having checked that its plain script gives the same one."""
    film = open_film(level, "showcase", {"preset": preset})
    shot, again = film.shot(), open_film(level, film.plain_script(), {"preset": preset}).shot()
    assert (shot.framing.scale, shot.framing.extent) == (again.framing.scale, again.framing.extent)
    assert np.array_equal(shot.timeline.exact_camera, again.timeline.exact_camera)
    assert np.array_equal(shot.timeline.zoom, again.timeline.zoom)
    return shot


def views(shot):
    return np.divide(shot.framing.extent, shot.timeline.zoom[:, np.newaxis])


def stays_in_diamond(shot):
    centres = shot.timeline.exact_camera + np.divide(shot.framing.extent, 2)
    corners = abs(centres - shot.level.bounds.centre) + views(shot) / 2
    return (corners / shot.level.size).sum(axis=1).max() <= 0.5


@pytest.mark.parametrize("preset", ["trailer", "gif", "short"])
@pytest.mark.parametrize("side", [25, 60])
def test_an_isometric_map_shows_no_void(tmp_path, side, preset):
    shot = directed(isometric(tmp_path, side), preset)
    assert stays_in_diamond(shot)
    assert np.ptp(shot.timeline.exact_camera, axis=0).max() > 30


def test_an_island_shows_no_void():
    y, x = np.mgrid[:40, :50] + 0.5
    assert stays_in_diamond(directed(land(50, 40, where=abs(x - 25) / 25 + abs(y - 20) / 20 < 1)))


def test_an_empty_sky_is_not_void():
    shot = directed(land(200, 20, where=np.arange(20)[:, np.newaxis] > 8))
    assert shot.framing.scale == 4


@pytest.mark.parametrize(
    ("room", "preset", "scale"),
    [
        ((11, 9, 16), "trailer", 6),
        ((11, 9, 16), "gif", 2),
        ((11, 9, 16), "short", 6),
        ((30, 17, 16), "trailer", 4),
        ((32, 28, 8), "trailer", 4),
        ((12, 8, 128), "trailer", 1),
    ],
)
def test_a_room_is_shown_whole_and_gently_approached(room, preset, scale):
    shot = directed(land(*room), preset)
    shown = (views(shot) / shot.level.size).min(axis=1)
    assert shot.framing.scale == scale
    assert shown[0] > 0.99
    assert 0.93 < shown.min() < shown[0] / 1.05


@pytest.mark.parametrize(
    ("script", "options"), [("showcase", {"size": "1920x1080"}), ("wait 1s", {"preset": "trailer"})]
)
def test_a_script_that_directs_keeps_the_usual_scale(script, options):
    assert open_film(land(11, 9), script, options).shot().framing.scale == 10


def test_a_gif_of_large_tiles_takes_a_wider_view():
    assert (directed(land(40, 20, 128), "gif").timeline.zoom == 0.5).all()


def test_a_gif_of_a_tower_has_no_bars():
    assert directed(land(16, 60), "gif").framing.scale == 3
