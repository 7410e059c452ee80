"""Tiled's files against plainly painted pictures."""

import base64
import gzip
import zlib
from pathlib import Path

import numpy as np
import pytest
import zstandard

from scrollrender import load_level

from support.pictures import blank, film, load, noise, paint, save, solid, whole
from support.tiled import (
    ACROSS,
    DIAGONAL,
    DOWN,
    animation,
    chunk,
    object_layer,
    packed,
    paint_cells,
    plain_level,
    random_cells,
    sheet_tileset,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

either_format = pytest.mark.parametrize("name", ["map.tmx", "map.tmj"])
COMPRESSORS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


@either_format
@pytest.mark.parametrize("compression", COMPRESSORS)
def test_base64(name, compression):
    sheet, cells = save("tiles.png", noise(128, 16)), random_cells(7, 5, flags=7 << 29)
    data = packed(cells, COMPRESSORS[compression])
    layer = tile_layer(cells, data=data, encoding="base64", compression=compression)
    write(name, tiled_map((7, 5), [tileset("tiles.png")], layer))
    assert np.array_equal(whole(name), paint_cells(blank(112, 80), sheet, cells))


def test_cells_as_xml_elements_and_an_embedded_picture():
    sheet = save("tiles.png", noise(32, 16))
    embedded = base64.b64encode(Path("tiles.png").read_bytes()).decode()
    Path("map.tmx").write_text(
        '<map width="3" height="1" tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" tilewidth="16" tileheight="16"><image format="png">'
        f'<data encoding="base64">{embedded}</data></image></tileset>'
        '<layer><data><tile gid="2"/><tile/><tile gid="1"/></data></layer></map>'
    )
    expected = paint_cells(blank(48, 16), sheet, np.array([[2, 0, 1]]))
    assert np.array_equal(whole("map.tmx"), expected)


@either_format
def test_tilesets_of_either_format_in_any_folder(name):
    one, two = save("art/one.png", noise(64, 16, 1)), save("sets/two.png", noise(64, 16, 2))
    write("sets/one.tsx", tileset("../art/one.png"), "tileset")
    write("sets/two.tsj", tileset("two.png", type="tileset"))
    tilesets = [
        {"firstgid": 5, "source": "../sets/two.tsj"},
        {"firstgid": 1, "source": "../sets/one.tsx"},
    ]
    cells = random_cells(6, 4, flags=ACROSS | DOWN | DIAGONAL)
    file = write(f"maps/{name}", tiled_map((6, 4), tilesets, tile_layer(cells)))
    assert np.array_equal(whole(file), paint_cells(blank(96, 64), np.hstack([one, two]), cells))


@either_format
def test_an_infinite_map_keeps_the_editors_coordinates(name):
    sheet, cells = save("tiles.png", noise(128, 16)), random_cells(32, 16)
    chunks = [chunk(-32, -16, cells[:, :16]), chunk(-16, -16, cells[:, 16:])]
    layer = {"type": "tilelayer", "chunks": chunks}
    write(name, tiled_map((4, 4), [tileset("tiles.png")], layer, infinite=True))
    picture = paint_cells(blank(512, 256), sheet, cells)
    first, second = film(name, "jump -300,-100", view=(64, 48))
    assert np.array_equal(first, picture[:48, :64])
    assert np.array_equal(second, picture[156:204, 212:276])


@either_format
def test_sub_rectangles_of_a_collection(name):
    image = save("atlas.png", noise(50, 40))
    part = {"id": 7, "image": "atlas.png", "x": 5, "y": 9, "width": 20, "height": 12}
    write(name, tiled_map((2, 1), [tileset(None, tiles=[part])], tile_layer([[8, 0]])))
    assert np.array_equal(whole(name), paint(blank(32, 16), image[9:21, 5:25], 0, 4))


@pytest.mark.parametrize(
    ("fill", "factors", "top"), [("stretch", (2, 4), 0), ("preserve-aspect-fit", (2, 2), 4)]
)
def test_tiles_rendered_at_the_grids_size(fill, factors, top):
    image = save("tile.png", noise(8, 4))
    tiles = tileset("tile.png", (8, 4), tilerendersize="grid", fillmode=fill)
    write("map.tmx", tiled_map((1, 1), [tiles], tile_layer([[1]])))
    enlarged = image.repeat(factors[0], axis=1).repeat(factors[1], axis=0)
    assert np.array_equal(whole("map.tmx"), paint(blank(16, 16), enlarged, 0, top))


@either_format
def test_an_animation_need_not_start_on_its_own_tile(name):
    sheet = save("tiles.png", noise(48, 16))
    tiles = tileset("tiles.png", tiles=[animation(0, (2, 30), (1, 50))])
    write(name, tiled_map((1, 1), [tiles], tile_layer([[1]])))
    shown = [2, 2, 1, 1, 2, 2]  # At 0, 20, 40, 60, 80 and 100 ms.
    assert np.array_equal(film(name, "wait 5f"), [sheet[:, 16 * n :][:, :16, :3] for n in shown])


@either_format
@pytest.mark.parametrize("template", ["things/crate.tx", "things/crate.tj"])
def test_a_templates_gid_counts_in_its_own_tileset(name, template):
    sheet = save("crates.png", noise(32, 16, 5))
    write("crates.tsx", tileset("crates.png"), "tileset")
    source = {"firstgid": 1, "source": "../crates.tsx"}
    shape = {"gid": 2, "width": 16, "height": 16}
    write(template, {"type": "template", "tileset": source, "object": shape}, "template")
    objects = object_layer({"template": template, "x": 3, "y": 20, "width": 32})
    write(name, tiled_map((3, 2), [sheet_tileset()], objects))
    assert np.array_equal(whole(name), paint(blank(48, 32), sheet[:, 16:].repeat(2, axis=1), 3, 4))


def test_isometric_objects_are_drawn_by_their_height_on_the_screen():
    save("tiles.png", np.hstack([solid(32, 32, red, 0, 0) for red in (1, 2)]))
    objects = object_layer({"gid": 1, "x": 40, "y": 30}, {"gid": 2, "x": 32, "y": 32})
    tiles = tileset("tiles.png", (32, 32))
    write("map.tmx", tiled_map((4, 4), [tiles], objects, tile=(32, 16), orientation="isometric"))
    assert whole("map.tmx")[20, [50, 70], 0].tolist() == [2, 1]


def test_the_background_colour_and_its_flag():
    write("map.tmx", tiled_map((2, 1), [], backgroundcolor="#3366aa"))
    assert (whole("map.tmx") == (0x33, 0x66, 0xAA)).all()
    assert (whole("map.tmx", background="navy") == (0, 0, 128)).all()


def test_a_world_of_patterns_names_its_maps():
    pictures = {
        name: plain_level(f"m_{name}.tmx", (4, 3), n) for n, name in enumerate(["0_0", "1_1"])
    }
    pattern = {"regexp": r"m_(\d+)_(\d+)\.tmx", "multiplierX": 64, "multiplierY": 48, "offsetX": -9}
    write("all.world", {"patterns": [pattern]})
    expected = blank(128, 96)
    expected[:48, :64], expected[48:, 64:] = pictures.values()
    assert np.array_equal(whole("all.world"), expected)
    assert np.array_equal(film("all.world", "start m_1_1", view=(64, 48))[0], pictures["1_1"])


@pytest.mark.parametrize(
    ("settings", "red"),
    [
        ({}, 2),
        ({"hide_layer": "Middle"}, 1),
        ({"hide_layer": "group"}, 1),
        ({"show_layer": "back"}, 1),
        ({"show_layer": ["back", "secret"]}, 3),
        ({"hide_layer": ["back", "middle"]}, 0),
    ],
)
def test_showing_and_hiding_layers(settings, red):
    save("tiles.png", np.hstack([solid(16, 16, n, 0, 0) for n in (1, 2, 3)]))
    layers = [
        tile_layer([[1]], name="back"),
        {"type": "group", "name": "group", "layers": [tile_layer([[2]], name="middle")]},
        tile_layer([[3]], name="secret", visible=False),
    ]
    write("map.tmx", tiled_map((1, 1), [tileset("tiles.png")], *layers))
    assert (whole("map.tmx", **settings) == (red, 0, 0)).all()


def test_what_is_not_drawn_gets_a_notice(caplog):
    words = {"x": 0, "y": 0, "text": {"text": "Hello"}}
    lamp = {"type": "light", "x": 0, "y": 0, "width": 9, "height": 9}
    expected = plain_level("map.tmj", (3, 2), 0, object_layer(words, lamp))
    assert np.array_equal(whole("map.tmj"), expected)
    assert "1 text object in layer 'objects' not drawn" in caplog.text
    assert "1 light in layer 'objects' not drawn" in caplog.text


@pytest.mark.parametrize("ending", ["bmp", "gif", "tga", "webp"])
def test_other_picture_formats(ending):
    save(f"tiles.{ending}", noise(16, 16)[..., :3])
    write("map.tmx", tiled_map((1, 1), [tileset(f"tiles.{ending}")], tile_layer([[1]])))
    assert np.array_equal(whole("map.tmx"), load(f"tiles.{ending}"))


def test_a_level_tells_its_name_and_size():
    plain_level("cave 1.tmx", (5, 3))
    level = load_level("cave 1.tmx")
    assert (level.name, level.size) == ("cave 1", (80, 48))
