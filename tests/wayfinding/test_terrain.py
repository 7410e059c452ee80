"""Which pixels of a level are solid."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from scrollrender import ScrollRenderError, load_level
from scrollrender.film.ground import solid_layers
from scrollrender.wayfinding.from_above import way_round_walls
from scrollrender.wayfinding.model import NoWay
from scrollrender.wayfinding.terrain import collides, terrain_of

from support import ldtk, tiled
from support.pictures import noise, save

Y, X = np.mgrid[:16, :16]
BLOCK, NOTHING, SLOPE = X >= 0, X < 0, X + Y >= 15
DISC = np.hypot(X - 7.5, Y - 7.5) < 6


def level_of(masks, cells, *layers, tiles=(), alpha=255, name="level.tmx", layer=(), **more):
    sheet = np.hstack(masks)[..., np.newaxis] * np.array([200, 80, 40, alpha])
    save("tiles.png", sheet.astype(np.uint8))
    tileset = tiled.tileset("tiles.png", tiles=list(tiles))
    ground = tiled.tile_layer(cells, **dict(layer))
    size = np.shape(cells)[::-1]
    return load_level(tiled.write(name, tiled.tiled_map(size, [tileset], ground, *layers, **more)))


def terrain(level, *names, gravity=True):
    layers = solid_layers(level, SimpleNamespace(solid=names, gravity=gravity))
    return terrain_of(level, layers, from_side=gravity)


def pixels(level, *names, gravity=True):
    found = terrain(level, *names, gravity=gravity)
    solid = np.block([[found.shapes[kind] for kind in row] for row in found.kinds])
    left, top, right, bottom = level.bounds.moved(-found.corner[0], -found.corner[1])
    return solid[top:bottom, left:right]


def shaped(tile, *shapes):
    return {"id": tile, "objectgroup": {"objects": list(shapes)}}


@pytest.mark.parametrize(
    ("art", "solid"),
    [
        (SLOPE, SLOPE),
        (SLOPE[::-1], SLOPE[::-1]),
        (Y >= 4 - X // 4, Y >= 4 - X // 4),
        (Y >= 15 - X // 2, Y >= 15 - X // 2),
        (Y >= 8, Y >= 8),
        (Y < 4, Y < 4),
        (Y >= X * 7 % 4, BLOCK),  # Ragged grass.
        (Y >= 13 + X * 7 % 4, NOTHING),  # The tips of grass, in the cell above.
        (~DISC, BLOCK),
        (X + Y >= 4, BLOCK),  # A rounded corner.
        ((abs(X - 8) < 2) & (Y > 8), NOTHING),  # A flower.
        (4 - (Y == 0) > X, NOTHING),  # A post.
        (X < 4, X < 4),  # A thin wall.
    ],
)
def test_from_the_side_slopes_count_and_raggedness_does_not(art, solid):
    assert np.array_equal(pixels(level_of([art], [[1]]), "ground"), solid)


def test_a_hidden_translucent_offset_layer_blocks_where_it_lies():
    moved = {"visible": False, "offsetx": 5, "offsety": -3}
    level = level_of([BLOCK], [[0, 0], [1, 0]], alpha=40, layer=moved)
    expected = np.zeros((32, 32), bool)
    expected[13:29, 5:21] = True
    assert np.array_equal(pixels(level, "GROUND"), expected)


@pytest.mark.parametrize("gravity", [True, False])
def test_a_coin_is_no_wall_but_a_moving_belt_is(gravity):
    tiles = [tiled.animation(0, (0, 99), (0, 99)), tiled.animation(1, (1, 99), (1, 99))]
    level = level_of([DISC, BLOCK], [[1, 2]], tiles=tiles)
    assert np.array_equal(pixels(level, "ground", gravity=gravity), np.hstack([NOTHING, BLOCK]))


def test_from_above_a_mostly_drawn_tile_blocks_its_cell_and_a_fence_only_itself():
    fence = abs(Y - 8) < 3
    found = pixels(level_of([SLOPE, fence], [[1, 2]]), "ground", gravity=False)
    assert np.array_equal(found, np.hstack([BLOCK, fence]))


@pytest.mark.parametrize("name", ["level.tmx", "level.tmj"])
def test_collision_shapes_flip_with_their_tile(name):
    box = (X >= 2) & (X < 7) & (Y >= 1) & (Y < 4)
    cells = [[1, 1 | tiled.ACROSS, 1 | tiled.DOWN, 1 | tiled.DIAGONAL, 2]]
    tiles = [shaped(0, {"x": 2, "y": 1, "width": 5, "height": 3})]
    level = level_of([BLOCK, BLOCK], cells, tiles=tiles, name=name)
    boxes = [box, box[:, ::-1], box[::-1], box.T]
    assert np.array_equal(pixels(level, "ground"), np.hstack([*boxes, BLOCK]))
    assert np.array_equal(pixels(level, "ground", gravity=False), np.hstack([*boxes, NOTHING]))


def test_a_damaged_collision_shape_refuses_no_level():
    level = level_of([BLOCK], [[1]], tiles=[shaped(0, {"x": "left", "width": 5, "height": 3})])
    assert pixels(level, "ground").all()


@pytest.mark.parametrize(
    ("marks", "solid"),
    [({"Collides": True}, [BLOCK, NOTHING]), ({"walkable": True}, [NOTHING, BLOCK])],
)
def test_a_property_tells_water_from_sand_in_one_layer(marks, solid):
    tiles = [{"id": 0, "properties": tiled.properties(**marks)}]
    level = level_of([BLOCK, BLOCK], [[1, 2]], tiles=tiles)
    assert np.array_equal(pixels(level, "ground", gravity=False), np.hstack(solid))


def test_a_walkable_bridge_opens_the_water_under_it():
    tiles = [{"id": 1, "properties": tiled.properties(walkable=True)}]
    things = tiled.tile_layer([[0, 2]], name="things")
    level = level_of([BLOCK, BLOCK], [[1, 1]], things, tiles=tiles)
    found = pixels(level, "things", "ground", gravity=False)
    assert np.array_equal(found, np.hstack([BLOCK, NOTHING]))
    assert pixels(level, "things")[:, 16:].all()


def test_shapes_and_unnamed_tiles_of_an_object_layer_block():
    objects = tiled.object_layer(
        {"x": 0, "y": 8, "width": 16, "height": 8},
        {"x": 16, "y": 0, "polygon": tiled.points((0, 16), (16, -0.1), (16, 16))},
        {"x": 32, "y": 4, "polyline": tiled.points((0, 0), (16, 0))},
        {"x": 48, "y": 16, "gid": 1},
        {"x": 64, "y": 16, "gid": 1, "name": "hero"},
        {"x": 70, "y": 8, "point": True},
    )
    expected = np.hstack([Y >= 8, SLOPE, Y // 2 == 2, BLOCK, NOTHING])
    assert np.array_equal(pixels(level_of([BLOCK], [[0] * 5], objects), "objects"), expected)


def test_on_an_isometric_map_a_tile_blocks_its_diamond_and_the_void_is_no_way_round():
    def island(gap):
        cells = [[0, 1, 0], [0, 1, 0], [0, gap, 0]]
        level = level_of([BLOCK], cells, orientation="isometric", tile=(32, 16))
        return terrain(level, "ground", gravity=False)

    middle_and_corner = np.array([[48, 24], [34, 18]])
    assert collides(island(0), (1, 1), middle_and_corner).tolist() == [True, False]
    way = way_round_walls(island(0), (4, 8), (48, 9), (80, 25))
    assert way.points[:, 1].max() > 32
    with pytest.raises(NoWay):
        way_round_walls(island(1), (4, 8), (48, 9), (80, 25))


def test_an_intgrid_with_rules_blocks_by_its_values():
    save("tiles.png", noise(16, 16))
    cells = {"__cWid": 3, "__cHei": 1, "intGridCsv": [1, 5, 0], "__tilesetDefUid": ldtk.TILESET}
    art = [ldtk.tile(32, 0, 0)]
    layer = ldtk.layer("Collisions", ldtk.VALUES, "IntGrid", autoLayerTiles=art, **cells)
    file = ldtk.write_project("game.ldtk", ldtk.level("One", (48, 16), layer))
    project = json.loads(file.read_text())
    project["defs"]["layers"][1]["intGridValues"][1]["identifier"] = "deepWater"
    file.write_text(json.dumps(project))
    level = load_level(file)
    assert np.array_equal(pixels(level), np.hstack([BLOCK, NOTHING, NOTHING]))
    assert np.array_equal(
        pixels(level, "collisions.deepwater"), np.hstack([NOTHING, BLOCK, NOTHING])
    )
    assert pixels(level, "Collisions", "Collisions.5")[0, ::16].tolist() == [True, True, False]
    with pytest.raises(ScrollRenderError, match=r"Collisions\.deepWater"):
        pixels(level, "Collisions.deepWatr")


@pytest.mark.parametrize("body", [(1, 1), (5, 9), (16, 16), (35, 18)])
def test_collides_agrees_with_looking_at_every_pixel(body):
    cells = tiled.random_cells(8, 6, least=0, most=9)
    level = level_of([BLOCK, SLOPE], cells * (cells < 3))
    solid = np.pad(pixels(level, "ground"), 100)
    feet = np.random.default_rng(0).integers(-60, 300, (500, 2)) / 2
    expected = [
        solid[y - body[1] : y, x - body[0] // 2 :][:, : body[0]].any()
        for x, y in np.floor(feet + 100.5).astype(int)
    ]
    assert collides(terrain(level, "ground"), body, feet).tolist() == expected
