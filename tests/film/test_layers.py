"""Data layers, bounds, and layer names that match nothing."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scrollrender.film.data_layers import data_layers, names_data
from scrollrender.film.opening import open_film
from scrollrender.messages.errors import ScrollRenderError

from support import ldtk
from support.commands import refusal, run
from support.pictures import noise, save
from support.tiled import (
    animation,
    chunk,
    plain_level,
    properties,
    sheet_tileset,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

Y, X = np.mgrid[:16, :16]
FULL, SLOPE, OUTLINE = X >= 0, X > Y, (X % 15 == 0) | (Y % 15 == 0)
LETTER = ((X == 5) & (abs(Y - 8) < 5)) | ((Y == 12) & (abs(X - 8) < 4))
MORTAR = (Y % 8 == 0) | ((X + Y // 8 * 4) % 8 == 0)
RED, WHITE, CLEAR = (255, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 0)


def drawn(shape, ink, paper=CLEAR):
    return np.where(shape[..., None], ink, paper).astype(np.uint8)


TEXTURE = np.random.default_rng(0).integers(0, 256, (16, 16, 4), np.uint8) | np.uint8(
    [0, 0, 0, 255]
)


def two_layers(tile, *, shared=False, art=TEXTURE, **more):
    Image.fromarray(np.hstack([art, tile])).save("art.png")
    Image.fromarray(tile).save("own.png")
    sets = [tileset("art.png"), tileset("own.png", firstgid=3)]
    top = tile_layer([[2 if shared else 3, 0]], **{"name": "Collision"} | more)
    write("a.tmj", tiled_map((2, 1), sets, tile_layer([[1, 1]]), top))


def shot_of(file="a.tmj", script="wait 0f", **settings):
    return open_film(Path(file), script, settings).shot()


def shown(file="a.tmj", **settings):
    return [one.style.name for one in shot_of(file, **{"data_layers": False} | settings).layers]


def test_names_match_as_whole_words():
    data = [
        "Collisions",
        "collision_layer",
        "NavMesh",
        "meta tiles",
        "NAVMESH2",
        "no-draw",
        "AINav",
    ]
    assert list(filter(names_data, [*data, "metal", "naval", "Collectibles", "ozone"])) == data


@pytest.mark.parametrize(
    ("tile", "more"),
    [
        (drawn(FULL, RED), {}),
        (drawn(SLOPE, (40, 90, 230, 255)), {}),
        (drawn(OUTLINE, RED), {}),
        (drawn(LETTER | OUTLINE, WHITE, RED), {}),
        (drawn(FULL, (90, 90, 90, 128)), {}),
        (drawn(FULL, WHITE), {"opacity": 0.5}),
        (drawn(FULL, (255, 0, 0, 99)), {"shared": True}),
        (drawn(FULL, RED), {"name": "x", "class": "Trigger"}),
        (drawn(FULL, RED), {"name": "x", "properties": properties(nodraw=True)}),
    ],
)
def test_markers_are_left_out(tile, more):
    two_layers(tile, **more)
    assert shown() == ["ground"]


@pytest.mark.parametrize(
    ("tile", "more"),
    [
        (TEXTURE, {}),
        (TEXTURE, {"opacity": 0.5}),
        (drawn(MORTAR, WHITE), {}),
        (drawn(MORTAR, (0, 0, 0, 255), (200, 76, 12, 255)), {}),
        (drawn(SLOPE, (0, 0, 0, 255)), {}),
        (drawn(FULL, (139, 69, 19, 255)), {}),
        (drawn(SLOPE, RED), {"shared": True, "art": drawn(MORTAR, RED)}),
        (drawn(FULL, RED), {"name": "metal"}),
        (drawn(FULL, RED), {"name": "x", "properties": properties(collision=False)}),
    ],
)
def test_art_stays(tile, more):
    two_layers(tile, **more)
    assert len(shown()) == 2


def test_data_layers_can_be_kept(caplog):
    two_layers(drawn(FULL, RED))
    assert shown(data_layers=True) == shown(show_layer=["ground", "collision"]) != ["ground"]
    assert shown(hide_layer="ground") == ["Collision"]
    assert "data layer" not in caplog.text
    assert shown(data_layers=None, preset="gif") == ["ground"]
    assert caplog.text.count("data layer 'Collision'. To show it, use --data-layers.") == 1
    layers = json.loads(run("info a.tmj --json").stdout)["layers"]
    assert [one["data"] for one in layers] == [False, True]


@pytest.mark.parametrize(("name", "is_collision"), [("Solids", True), ("nav", False)])
def test_hidden_data_layers_are_found(name, is_collision):
    two_layers(drawn(FULL, RED), name=name, visible=False)
    (found,) = data_layers(shot_of().level)
    assert (found.layer.style.name, found.is_collision) == (name, is_collision)


def test_an_int_grid_is_data_only_beside_its_own_levels_art():
    save("tiles.png", noise(128, 16))
    grid = ldtk.layer("Grid", ldtk.VALUES, "IntGrid", intGridCsv=[1], __cWid=1, __cHei=1)
    with_art = ldtk.level("A", (16, 16), grid, ldtk.tile_layer(ldtk.tile(0, 0, 1)))
    ldtk.write_project("a.ldtk", with_art, ldtk.level("B", (16, 16), grid))
    assert (shown("a.ldtk"), shown("a.ldtk", level="B")) == (["Ground"], ["Grid"])
    assert shown("a.ldtk", world=True).count("Grid") == 1


def test_art_bounds_hold_the_visible_pixels_of_every_frame(caplog):
    Image.fromarray(np.hstack([drawn(LETTER, RED), drawn(X == 1, RED)])).save("art.png")
    sets = [tileset("art.png", tiles=[animation(0, (0, 50), (1, 50))])]
    far = tile_layer([[1, 1]], name="far", parallaxx=0.5)
    write("a.tmj", tiled_map((2, 1), sets, far, tile_layer([[0, 1]], offsety=-5)))
    assert shot_of(bounds="art").level.bounds == (17, -5, 28, 11)
    assert shot_of(bounds="art", whole=True).level.bounds == (17, -5, 28, 11)
    assert "cropped" not in caplog.text
    assert shot_of().level.bounds == (0, 0, 32, 16)
    assert "use --bounds art" in caplog.text


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "staggered"])
def test_art_bounds_of_a_tall_map_match_its_cells(orientation):
    cells = np.zeros((300, 8), int)
    cells[[3, 150, 290], [4, 1, 6]] = 1
    layer = {"type": "tilelayer", "name": "ground", "chunks": [chunk(-8, -16, cells)]}
    more = {"infinite": True, "orientation": orientation}
    write("a.tmj", tiled_map((8, 8), [sheet_tileset()], layer, **more))
    plain = shot_of()
    x, y, _ = plain.layers[0].arrangement.within(plain.level.bounds)
    assert len(x) == 3
    assert shot_of(bounds="art").level.bounds == (x.min(), y.min() - 16, x.max() + 16, y.max())


def test_a_name_that_matches_nothing_is_an_error():
    plain_level("a.tmj", (2, 1), 0, {"type": "group", "name": "empty", "layers": []})
    with pytest.raises(ScrollRenderError, match=r"no layer 'grond'\. Did you mean 'ground'"):
        shot_of(hide_layer="grond")
    with pytest.raises(ScrollRenderError, match=r":2:16: there is no layer 'grond'"):
        shot_of(script="wait 0f\nset show-layer grond")
    assert shown(hide_layer="empty") == ["ground"]


def test_among_several_levels_one_with_the_name_is_enough():
    two_layers(TEXTURE)
    plain_level("b.tmj", (2, 1))
    Path("film.scroll").write_text("shot b.tmj; wait 0f\nshot a.tmj; wait 0f")
    assert shot_of("film.scroll", None, hide_layer="collision").level.name == "b"
    with pytest.raises(ScrollRenderError, match="no level has a layer 'colision'"):
        shot_of("film.scroll", None, hide_layer="colision")
    assert "Did you mean 'Collision'" in refusal("diff a.tmj b.tmj --hide-layer colision", 2)


def test_a_batch_fails_only_if_it_knows_that_no_level_has_the_name():
    two_layers(TEXTURE)
    plain_level("b.tmj", (2, 1))
    batch = "batch a.tmj b.tmj --out out --format png -j 1 --hide-layer"
    for _ in ("rendered", "cached"):
        run(f"{batch} collision")
    for more in ("", "--baseline base --update"):
        assert "Did you mean 'Collision'" in refusal(f"{batch} colision {more}", 1)
    assert not list(Path("base").rglob("*.json"))
    run(f"{batch} colision --shard 1/2")
    for name in "ab":
        run(f"batch {name}.tmj --out o --format png --hide-layer colision --baseline base --update")
    run(f"{batch} colision --baseline base")
