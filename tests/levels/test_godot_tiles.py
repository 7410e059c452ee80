"""The cells of Godot 4 and of Godot 3."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from support import godot
from support.godot import call, cell, node, resource, tile_layer, tile_set
from support.godot_stage import painted, played, shown
from support.pictures import noise, save

FLIPS = list(product((False, True), repeat=3))
# For each offset axis and layout, where the cells (1, 0), (0, 1) and (-1, -1) lie from (0, 0).
STEPS = {
    (0, 0): [(1, 0), (0.5, 1), (-0.5, -1)],
    (0, 1): [(1, 0), (-0.5, 1), (-1.5, -1)],
    (0, 2): [(1, 0), (0.5, 1), (-1.5, -1)],
    (0, 3): [(0.5, 1), (0, 2), (-0.5, -3)],
    (0, 4): [(0.5, -1), (0.5, 1), (-1, 0)],
    (0, 5): [(0.5, 1), (-0.5, 1), (0, -2)],
    (1, 0): [(1, 0.5), (0, 1), (-1, -0.5)],
    (1, 1): [(1, -0.5), (0, 1), (-1, -1.5)],
    (1, 2): [(2, 0), (1, 0.5), (-3, -0.5)],
    (1, 3): [(1, 0.5), (0, 1), (-1, -1.5)],
    (1, 4): [(1, -0.5), (1, 0.5), (-2, 0)],
    (1, 5): [(1, 0.5), (-1, 0.5), (0, -1)],
}


@pytest.fixture
def sheet():
    return save("tiles.png", noise(64, 64))


@pytest.fixture
def tiles(sheet):
    return np.split(sheet[:16], 4, axis=1)


def flipped(picture, across, down, transposed):
    picture = picture.swapaxes(0, 1) if transposed else picture
    return picture[:: -1 if down else 1, :: -1 if across else 1]


def bits(chosen, values):
    return sum(value for is_set, value in zip(chosen, values, strict=True) if is_set)


@pytest.mark.parametrize(("shape", "pitch"), [(1, 8), (2, 16), (3, 12)])
@pytest.mark.parametrize(("axis", "layout"), STEPS)
def test_shapes_and_layouts(sheet, shape, pitch, axis, layout):
    dots = godot.atlas("tiles.png", 4, size=4)
    shaped = godot.tile_set_of(dots, tile_shape=shape, tile_layout=layout, tile_offset_axis=axis)
    layer = tile_layer("Map", shaped, (0, 0, 0), (1, 0, 1), (0, 1, 2), (-1, -1, 3))
    first = np.array([70.0, 70.0])
    first[axis] += 8 if layout == 1 else 0
    scale = (pitch, 16) if axis else (16, pitch)
    corners = (first + np.array([(0, 0), *STEPS[axis, layout]]) * scale).astype(int)
    placed = [(sheet[:4, 4 * at : 4 * at + 4], x, y) for at, (x, y) in enumerate(corners)]
    picture = shown(layer, size=(128, 128), corner=(-64, -64))
    assert_array_equal(picture, painted(*placed, size=(128, 128)))


@pytest.mark.parametrize("own", FLIPS)
def test_a_cell_flips_what_its_alternative_has_flipped(tiles, own):
    names = ("0:0/1/flip_h", "0:0/1/flip_v", "0:0/1/transpose")
    keyed = {"0:0/1": 1, **dict(zip(names, own, strict=True))}
    flags = [bits(one, (godot.ACROSS, godot.DOWN, godot.TRANSPOSED)) for one in FLIPS]
    cells = [cell(at % 4, at // 4, alternative=1 | flag) for at, flag in enumerate(flags)]
    base = flipped(tiles[0], *own)
    placed = [(flipped(base, *one), at % 4 * 16, at // 4 * 16) for at, one in enumerate(FLIPS)]
    layer = tile_layer("Map", tile_set("tiles.png", 1, keyed), *cells)
    assert_array_equal(shown(layer), painted(*placed))


def test_a_big_tile_spans_the_gaps_of_its_sheet_and_flips_with_its_origin(sheet):
    keyed = {"1:0/size_in_atlas": (2, 1), "1:0/0/texture_origin": (3, -2)}
    source = godot.atlas("tiles.png", 2, keyed, margins=(1, 5), separation=(2, 2))
    cells = cell(1, 0, 1), cell(1, 1, 1, alternative=godot.ACROSS)
    big = sheet[5:21, 19:53]
    layer = tile_layer("Map", godot.tile_set_of(source), *cells)
    assert_array_equal(shown(layer), painted((big, 4, 2), (big[:, ::-1], 10, 18)))


def test_undeclared_tiles_show_nothing_and_a_later_cell_replaces_an_earlier(tiles):
    cells = (0, 0, 0), (0, 0, 3), (1, 0, 1), cell(2, 0, source=7), cell(3, 0, alternative=2)
    layer = tile_layer("Map", tile_set("tiles.png", 2), *cells)
    assert_array_equal(shown(layer), painted((tiles[1], 16, 0)))


def test_an_animated_tile_runs_through_its_columns_and_loops(sheet):
    keyed = {f"0:0/animation_frame_{at}/duration": one for at, one in enumerate((0.2, 0.4, 0.2))}
    keyed |= {"0:0/animation_columns": 2, "0:0/animation_speed": 2}
    keyed |= {"0:0/animation_separation": (1, 0)}
    frames = sheet[:16, :16], sheet[:16, 32:48], sheet[16:32, :16]
    film = played(tile_layer("Map", tile_set("tiles.png", 1, keyed), (0, 0)), frames=6)
    assert_array_equal(film, [painted((frames[at], 0, 0)) for at in (0, 1, 1, 2, 0, 1)])


def test_a_scene_tile_stands_at_its_cells_centre(tiles):
    save("lamp.png", tiles[2])
    godot.scene("lamp.tscn", node("Lamp", position=(1, 2)), godot.sprite("Art", "lamp.png"))
    scenes = godot.tile_set_of(godot.scene_source("lamp.tscn"))
    layer = tile_layer("Map", scenes, cell(0, 0, alternative=1), cell(2, 1, alternative=1))
    assert_array_equal(shown(layer), painted((tiles[2], 9, 10), (tiles[2], 41, 26)))


def test_a_tile_map_stacks_its_layers_by_z_and_leaves_out_a_disabled_one(tiles):
    layers = {
        f"layer_{at}__tile_data": godot.cell_words((0, 0, at), (at, 1, at)) for at in (0, 1, 2)
    }
    more = {"layer_0__z_index": 1, "layer_2__enabled": False}
    shared = godot.resource_file("set.tres", tile_set("tiles.png", 4))
    picture = shown(node("Map", "TileMap", tile_set=shared, format=2, **layers, **more))
    assert_array_equal(picture, painted((tiles[0], 0, 0), (tiles[0], 0, 16), (tiles[1], 16, 16)))


def test_a_scaled_layer_enlarges_its_tiles(tiles):
    layer = tile_layer("Map", tile_set("tiles.png", 2), (1, 0, 1), scale=(2, 2), position=(-3, 5))
    assert_array_equal(shown(layer), painted((tiles[1].repeat(2, 0).repeat(2, 1), 29, 5)))


def old_map(*cells, tile=(), **properties):
    own = {"texture": godot.texture("tiles.png"), "region": (16, 0, 16, 16), **dict(tile)}
    tiles = resource("TileSet", {f"3/{name}": value for name, value in own.items()})
    usual = {"tile_set": tiles, "cell_size": (16, 16), "format": 1}
    return node("Map", "TileMap", **usual | properties, tile_data=godot.old_cell_words(*cells))


def test_godot_3_flips_its_cells(tiles):
    flags = [bits(one, (godot.OLD_ACROSS, godot.OLD_DOWN, godot.OLD_TRANSPOSED)) for one in FLIPS]
    cells = [(at % 4 - 1, at // 4 - 1, 3 | flag) for at, flag in enumerate(flags)]
    placed = [(flipped(tiles[1], *one), at % 4 * 16, at // 4 * 16) for at, one in enumerate(FLIPS)]
    assert_array_equal(shown(old_map(*cells), corner=(-16, -16), version=2), painted(*placed))


def test_godot_3_cuts_subtiles_and_adds_the_textures_offset(sheet):
    tile = {"tile_mode": 2, "autotile/tile_size": (8, 6), "autotile/spacing": 1}
    layer = old_map((1, 1, 3, 2, 1), tile=tile | {"tex_offset": (3, -2)})
    assert_array_equal(shown(layer, version=2), painted((sheet[7:13, 34:42], 19, 14)))


@pytest.mark.parametrize(
    ("properties", "corner"),
    [
        ({}, (32, 16)),
        ({"cell_half_offset": 0}, (40, 16)),
        ({"cell_half_offset": 1}, (32, 16)),
        ({"cell_half_offset": 3}, (24, 16)),
        ({"cell_size": (20, 24), "centered_textures": True}, (42, 28)),
        ({"mode": 1, "cell_size": (16, 8)}, (0, 12)),
        ({"mode": 2, "cell_custom_transform": call("Transform2D", 12, 2, -4, 9, 0, 0)}, (16, 13)),
    ],
)
def test_godot_3_modes(tiles, properties, corner):
    picture = shown(old_map((2, 1, 3), **properties), version=2)
    assert_array_equal(picture, painted((tiles[1], *corner)))
