"""Old and untidy LDtk projects, and the corners of how the editor draws."""

import json
from pathlib import Path

import numpy as np
import pytest

from scrollrender import ScrollRenderError, load_level
from scrollrender.batch.finding.inputs import Scope, parse_input
from scrollrender.batch.finding.level_search import discover
from scrollrender.batch.history.recipe import recipe_for

from support.ldtk import VALUES, entity, entity_layer, layer, level, tile, tile_layer, write_project
from support.pictures import blank, film, largest_error, noise, paint, save, solid, whole

RED, BLUE, BLACK = [255, 0, 0], [0, 0, 255], [0, 0, 0]
HALF_SPEED = {"parallaxFactorX": 0.5, "parallaxFactorY": 0.5}


@pytest.fixture
def tiles():
    return np.split(save("tiles.png", noise(64, 16)), 4, axis=1)


def batch_levels(*inputs):
    return discover(Scope([parse_input(one) for one in inputs], [], []), as_worlds=False)


def split_project(name="levels/game.ldtk"):
    stubs = [
        level(one, (side, 16), layerInstances=None, externalRelPath=f"game/{side}.ldtkl")
        for one, side in (("One", 16), ("Two", 32))
    ]
    write_project(name, *stubs)
    Path("levels/game").mkdir()
    for stub in stubs:
        Path("levels", stub["externalRelPath"]).write_text(
            json.dumps(stub | {"layerInstances": []})
        )


def test_a_project_ending_in_json():
    write_project("game.json", level("One", (16, 16)), level("Two", (32, 16)))
    Path("other.json").write_text('{"defs": 1, "levels": []}')
    Path("Two.scroll").write_text("wait 4f")
    assert load_level("game.json", level="Two").size == (32, 16)
    assert len(film(load_level("game.json", level="Two"), None, view="16x16")) == 5
    recipes = [recipe_for(one, None, {}) for one in batch_levels(".")]
    assert [one.settings for one in recipes] == [{"level": "One"}, {"level": "Two"}]


@pytest.mark.parametrize("project", ["game.ldtk", "game.json", "renamed.ldtk"])
def test_a_level_file_leads_to_its_project(project, monkeypatch):
    split_project(f"levels/{project}")
    Path("levels/Two.scroll").write_text("wait 4f")
    assert len(film("levels/game/32.ldtkl", None, view="16x16")) == 5
    monkeypatch.chdir("levels/game")
    assert load_level("32.ldtkl").name == "Two"


def test_a_level_file_without_a_project():
    split_project()
    Path("levels/game.ldtk").unlink()
    with pytest.raises(ScrollRenderError, match=r"no LDtk project lists this level.*game\.ldtk"):
        load_level("levels/game/16.ldtkl")


@pytest.mark.parametrize(
    "inputs",
    [["levels"], ["levels/game"], ["levels/**/*.ldtkl"], ["levels", "levels/game/16.ldtkl"]],
)
def test_a_batch_counts_each_separate_level_once(inputs):
    split_project()
    assert len(batch_levels(*inputs)) == 2


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"intGridCsv": [1]}, [RED, BLACK, BLACK]),
        ({"intGridCsv": [-1, 5, 1, 1, 1]}, [BLACK, BLUE, RED]),
        ({"intGrid": [{"coordId": 2, "v": 0}, {"coordId": 0, "v": 4}]}, [BLUE, BLACK, RED]),
        ({"intGrid": [{"coordId": 2, "v": 0}], "intGridCsv": [1, 0, 0]}, [RED, BLACK, BLACK]),
    ],
)
def test_old_short_and_long_intgrids(cells, expected):
    grid = layer("Walls", VALUES, "IntGrid", __cWid=3, __cHei=1, **cells)
    write_project("game.ldtk", level("One", (48, 16), grid))
    assert whole("game.ldtk")[8, 8::16].tolist() == expected


@pytest.mark.parametrize(("grid", "corner"), [(8, 8), (32, 32)])
def test_a_flipped_tile_mirrors_about_its_cell(tiles, grid, corner):
    ground = tile_layer(tile(16, 16, 1, f=3), __gridSize=grid)
    write_project("game.ldtk", level("One", (48, 48), ground))
    expected = paint(blank(48, 48), tiles[1][::-1, ::-1], corner, corner)
    assert np.array_equal(whole("game.ldtk"), expected)


def test_crop_is_cover_and_full_size_cropped_follows_the_pivot(tiles):
    things = entity_layer(entity("Door", 8, 16, 1, width=8, __pivot=[1, 1]))
    for mode in ("Crop", "FullSizeCropped"):
        thing = {"tileRenderMode": mode, "pivotX": 1, "pivotY": 1}
        write_project("game.ldtk", level("One", (8, 16), things), thing=thing)
        assert np.array_equal(whole("game.ldtk"), tiles[1][:, 8:, :3])


def test_a_background_with_no_saved_position():
    image = save("back.png", noise(16, 8))
    write_project("game.ldtk", level("One", (16, 16), bgRelPath="back.png", bgPos="Crop"))
    assert np.array_equal(whole("game.ldtk"), image[:, 4:12, :3].repeat(2, 0).repeat(2, 1))


def test_an_offset_scales_with_parallax():
    # With the view's centre at 140: 0.5 * 140 + 0.5 * (100 + 40) - 100.
    save("tiles.png", solid(16, 16, 9, 9, 9))
    ground = tile_layer(tile(100, 0, 0), __pxTotalOffsetX=40)
    write_project("game.ldtk", level("One", (400, 16), ground), tiles={"parallaxFactorX": 0.5})
    (frame,) = film("game.ldtk", "start 100,0", view=(80, 16))
    assert np.array_equal(frame, paint(blank(80, 16), solid(8, 8, 9, 9, 9), 40, 0))


def test_the_whole_level_has_no_parallax_scale(tiles):
    things = entity_layer(entity("Door", 32, 8, 2))
    ground = tile_layer(tile(8, 8, 1), __pxTotalOffsetX=4)
    file = write_project("game.ldtk", level("One", (48, 32), things, ground), tiles=HALF_SPEED)
    project = json.loads(file.read_text())
    project["defs"]["layers"][2] |= HALF_SPEED
    file.write_text(json.dumps(project))
    expected = paint(paint(blank(48, 32), tiles[1], 12, 8), tiles[2], 32, 8)
    assert np.array_equal(film(file, None, whole=True)[0], expected)


def test_a_world_cuts_tiles_at_each_levels_edge(tiles):
    ground = tile_layer(tile(-8, 0, 1), tile(8, 0, 2), __pxTotalOffsetX=2)
    levels = [level(name, (16, 16), worldX=x) for name, x in (("West", 0), ("East", 32))]
    write_project("game.ldtk", *levels, level("Middle", (16, 16), ground, worldX=16))
    expected = paint(paint(blank(48, 16), tiles[1][:, 6:], 16, 0), tiles[2][:, :6], 26, 0)
    assert np.array_equal(whole(load_level("game.ldtk", world=True)), expected)


def test_a_world_shows_one_depth(caplog):
    write_project(
        "game.ldtk",
        level("Street", (16, 16), worldX=0, __bgColor="#ff0000"),
        level("Attic", (32, 16), worldX=0, worldDepth=1, __bgColor="#0000ff"),
        level("Cellar", (48, 16), worldX=0, worldDepth=-1, __bgColor="#00ff00"),
    )
    street = whole(load_level("game.ldtk", world=True))[:1, ::16]
    assert largest_error(street, np.array([[RED, [0, 0, 153], BLACK]])) <= 1
    assert "depth 0 of the world, with 2 levels at other depths" in caplog.text
    attic = whole(load_level("game.ldtk", world=True, level="Attic"))
    assert attic[0, ::16].tolist() == [BLUE, BLUE, BLACK]


def test_a_worlds_messages_name_the_level(tiles, caplog):
    layers = entity_layer(entity("Exit", 0, 0)), tile_layer(tile(0, 0, 9))
    write_project("game.ldtk", level("Cave", (16, 16), *layers))
    whole(load_level("game.ldtk", world=True, missing="skip"))
    assert "1 marker in layer 'Things' of level 'Cave' not drawn" in caplog.text
    assert "levels['Cave'].layerInstances[1].gridTiles[0]: the tile at 144,0" in caplog.text


def test_missing_art_matters_only_where_it_is_shown(tiles):
    things = entity_layer(entity("Door", 16, 0, 9))
    ground = tile_layer(tile(0, 0, 1), tile(16, 0, 8))
    write_project("game.ldtk", level("One", (32, 16), things, ground, bgRelPath="gone.png"))
    names = {"background", "Ground", "Things"}
    assert not film("game.ldtk", None, whole=True, hide_layer=sorted(names)).any()
    for shown in names:
        with pytest.raises(ScrollRenderError, match="--missing skip"):
            film("game.ldtk", None, whole=True, hide_layer=sorted(names - {shown}))
    loaded = load_level("game.ldtk", missing="skip")
    assert np.array_equal(whole(loaded), paint(blank(32, 16), tiles[1], 0, 0))
    assert [one.name for one in loaded.places] == ["Door"]


@pytest.mark.parametrize(
    ("mode", "counts"), [("Rectangle", [4]), ("Ellipse", [32]), ("Cross", [2, 2])]
)
def test_plain_entities_and_routes_are_markers(mode, counts):
    patrol = {"__identifier": "patrol", "__type": "Array<Point>", "__value": [{"cx": 2, "cy": 0}]}
    things = entity_layer(entity("Bat", 4, 8, fieldInstances=[patrol]))
    thing = {"renderMode": mode, "color": "#ff0000"}
    write_project("game.ldtk", level("One", (48, 32), things), thing=thing)
    *shapes, route = load_level("game.ldtk").layers[0].markers
    assert [len(one.points) for one in shapes] == counts
    points = np.concatenate([one.points for one in shapes])
    assert (*points.min(0), *points.max(0), shapes[0].name) == (4, 8, 20, 24, "Bat")
    assert (route.points, route.closed, route.name) == (((4, 8), (32, 0)), False, "Bat.route")


@pytest.mark.parametrize(
    ("world_layout", "size"), [("LinearHorizontal", (64, 16)), ("LinearVertical", (32, 32))]
)
def test_oblong_levels_in_a_linear_world_touch(world_layout, size):
    write_project("game.ldtk", level("A", (32, 16)), level("B", (32, 16)), worldLayout=world_layout)
    assert load_level("game.ldtk", world=True).size == size
