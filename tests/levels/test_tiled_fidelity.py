"""Tiled's rarer features, as the editor's source draws them."""

from pathlib import Path

import numpy as np
import pytest

from scrollrender import ScrollRenderError, load_level
from scrollrender.levels.sources import Sources

from support.pictures import blank, film, noise, paint, save, solid, whole
from support.tiled import (
    object_layer,
    plain_level,
    properties,
    random_cells,
    sheet_tileset,
    tile_layer,
    tiled_map,
    tileset,
    write,
)


@pytest.mark.parametrize("order", ["right-down", "left-up"])
@pytest.mark.parametrize(("skew_x", "skew_y"), [(5, 0), (-7, 3), (4, -6), (16, 16)])
def test_oblique_maps(order, skew_x, skew_y):
    sheet, cells = save("tiles.png", noise(128, 16)), random_cells(9, 6)
    shape = {"orientation": "oblique", "skewx": skew_x, "skewy": skew_y, "renderorder": order}
    write("map.tmx", tiled_map((9, 6), [tileset("tiles.png")], tile_layer(cells), **shape))
    expected = blank(144 + 6 * abs(skew_x), 96 + 9 * abs(skew_y))
    for (row, column), gid in list(np.ndenumerate(cells))[:: -1 if order == "left-up" else 1]:
        x = 16 * column + (row + 1) * skew_x - min(6 * skew_x, 0)
        y = 16 * row + column * skew_y - min(9 * skew_y, 0)
        paint(expected, sheet[:, 16 * gid - 16 : 16 * gid], x, y)
    assert np.array_equal(whole("map.tmx"), expected)


@pytest.mark.parametrize(
    ("axis", "tile", "size"),
    [("x", (21, 24), (69, 84)), ("y", (24, 21), (108, 53)), ("y", (24, 22), (108, 53))],
)
def test_hexagons_with_an_odd_side(axis, tile, size):
    shape = {"orientation": "hexagonal", "hexsidelength": 11, "staggeraxis": axis}
    assert load_level(write("map.tmx", tiled_map((4, 3), [], tile=tile, **shape))).size == size


@pytest.mark.parametrize("top", [tile_layer([[2]]), object_layer({"gid": 2, "x": 0, "y": 16})])
@pytest.mark.parametrize("alpha", [255, 150])
def test_add_clips_before_the_layers_opacity(top, alpha):
    sheet = noise(32, 16, colours=200)
    sheet[:, 16:, 3] = alpha
    save("tiles.png", sheet)
    group = {"type": "group", "opacity": 0.5, "layers": [top | {"mode": "add"}]}
    write("map.tmx", tiled_map((1, 1), [tileset("tiles.png")], tile_layer([[1]]), group))
    back, front = sheet[:, :16, :3].astype(float), sheet[:, 16:, :3] * (alpha / 255)
    assert np.abs(whole("map.tmx") - (back + np.minimum(back + front, 255)) / 2).max() <= 2


def test_a_groups_blend_mode_is_not_inherited():
    group = {"type": "group", "mode": "multiply", "layers": [tile_layer([[2]])]}
    sheet = save("tiles.png", noise(32, 16))
    write("map.tmx", tiled_map((1, 1), [tileset("tiles.png")], tile_layer([[1]]), group))
    assert np.array_equal(whole("map.tmx"), sheet[:, 16:, :3])


def test_animation_by_properties_counts_in_hundredths():
    sheet = save("tiles.png", noise(48, 16))
    pairs = {"frame0": 2, "delay0": 3, "frame1": 1, "delay1": 5, "frame2": 0}
    tile = {"id": 0, "properties": properties(**{f"animation-{k}": v for k, v in pairs.items()})}
    write("map.tmx", tiled_map((1, 1), [tileset("tiles.png", tiles=[tile])], tile_layer([[1]])))
    expected = [sheet[:, 16 * n :][:, :16, :3] for n in (2, 2, 1, 1, 2, 2)]
    assert np.array_equal(film("map.tmx", "wait 5f"), expected)


@pytest.mark.parametrize("mode", ["normal", "add", "overlay"])
def test_a_map_as_a_picture_looks_as_it_does_by_itself(mode):
    glass = tile_layer(random_cells(4, 2, 5), opacity=0.6, mode=mode, tintcolor="#ff8040")
    crate = object_layer({"gid": 3, "x": 9, "y": 25, "opacity": 0.5})
    plain_level("art/inner.tmj", (4, 2), 0, glass, crate, tile_layer([[77]], visible=False))
    cells = tile_layer([[1, 2]])
    write("map.tmx", tiled_map((2, 1), [tileset("art/inner.tmj", (32, 32))], cells, tile=(32, 32)))
    assert np.abs(whole("map.tmx").astype(int) - whole("art/inner.tmj")).max() <= 2


def test_maps_that_are_each_others_sheets():
    for name, other in (("a", "b"), ("b", "a")):
        write(f"x/{name}.tmx", tiled_map((1, 1), [tileset(f"../x/{other}.tmx")], tile_layer([[1]])))
    with pytest.raises(ScrollRenderError, match="is a picture within itself"):
        load_level("x/a.tmx", missing="skip")


def test_lights_take_their_classes_defaults():
    def lit(**own):
        lamp = {"type": "Light", "ellipse": True, "width": 32, "height": 32}
        lamps = object_layer(lamp | {"properties": properties(**own)})
        return whole(write("game/maps/map.tmx", tiled_map((2, 2), [], lamps)))

    red = lit(colour="#ff0000", strength=0.9, mode="screen")
    green = lit(colour="#00ff00", strength=0.9, mode="screen")
    members = properties(colour="#ffff0000", strength=0.9)
    members.append({"name": "mode", "propertyType": "Mode", "value": 1})
    types = [
        {"name": "Light", "members": members},
        {"name": "Mode", "values": ["darken", "screen"]},
    ]
    write("game/game.tiled-project", {"propertyTypes": types})
    assert np.array_equal(lit(), red)
    assert np.array_equal(lit(color="#00ff00"), green)


def test_looking_for_a_project_does_not_depend_on_other_files():
    Path("a.tiled-project").touch()
    before, after = Sources(), Sources()
    assert before.names_in(Path(), ".tiled-project") == ["a.tiled-project"]
    Path("video.mp4").touch()
    after.names_in(Path(), ".tiled-project")
    assert before.contents == after.contents


@pytest.mark.parametrize("top", [tile_layer([[0, 1]]), object_layer({"gid": 1, "x": 9, "y": 16})])
@pytest.mark.parametrize(("clear_rows", "hidden"), [(11, False), (16, False), (0, True)])
def test_cropped_art_gets_a_notice_only_if_it_would_show(caplog, top, clear_rows, hidden):
    tree = solid(16, 32, 0, 99, 0).copy()
    tree[:clear_rows] = 0
    save("tree.png", tree)
    layer = top | {"visible": not hidden}
    whole(write("map.tmx", tiled_map((2, 1), [tileset("tree.png", (16, 32))], layer)))
    assert ("cropped" in caplog.text) == ("reaches 5 px" in caplog.text) == (clear_rows == 11)


@pytest.mark.parametrize(
    "faulty",
    [
        tile_layer([[0, 50]]),
        tile_layer([[100, 0]]),
        tile_layer([[200, 0]]),
        object_layer({"gid": 100, "x": 0, "y": 16}),
        object_layer({"template": "gone.tx"}),
        {"type": "imagelayer", "image": "gone.png"},
        {"type": "imagelayer", "image": "gone.tmx"},
    ],
)
def test_missing_art_matters_only_where_it_is_shown(faulty):
    gone = [tileset("gone.png", firstgid=100), {"firstgid": 200, "source": "gone.tsx"}]
    tilesets, ground = [sheet_tileset(), *gone], tile_layer([[1, 2]])
    expected = whole(write("map.tmx", tiled_map((2, 1), tilesets, ground)))
    write("map.tmx", tiled_map((2, 1), tilesets, ground, faulty | {"name": "faulty"}))
    for way_out in ({"hide_layer": "faulty"}, {"missing": "skip"}):
        assert np.array_equal(film("map.tmx", "wait 1f", view=(32, 16), **way_out)[0], expected)
    with pytest.raises(ScrollRenderError, match="--missing skip"):
        whole("map.tmx")


def test_an_object_without_its_picture_keeps_its_place():
    hero = {"name": "hero", "gid": 9, "x": 8, "y": 16, "width": 8, "height": 8}
    write("map.tmx", tiled_map((2, 1), [], object_layer(hero)))
    assert [place.centre for place in load_level("map.tmx", missing="skip").places] == [(12, 12)]


def test_markers():
    Path("map.tmx").write_text(
        '<map width="4" height="4" tilewidth="16" tileheight="16"><objectgroup color="#ff0000">'
        '<object name="spawn" x="3" y="4"><point/></object>'
        '<object x="1" y="1"><polyline points="0,0 5,6"/></object>'
        '<object width="9" height="5"><text color="#0000ff">Hello</text></object>'
        '<object width="9" height="5" visible="0"/>'
        '<object type="light" width="9" height="5"><ellipse/></object></objectgroup></map>'
    )
    point, line, words = load_level("map.tmx").layers[0].markers
    assert (point.points, point.name, point.colour) == (((3, 4),), "spawn", 0xFF0000FF)
    assert (line.points, line.closed) == (((1, 1), (6, 7)), False)
    assert (words.text, words.colour, words.points[2]) == ("Hello", 0xFFFF0000, (9, 5))


def test_a_hidden_group_hides_its_layers():
    group = {"type": "group", "visible": False, "layers": [tile_layer([[2]])]}
    sheet = save("tiles.png", noise(32, 16))
    write("map.tmx", tiled_map((1, 1), [tileset("tiles.png")], tile_layer([[1]]), group))
    assert np.array_equal(whole("map.tmx"), sheet[:, :16, :3])


def test_a_full_stop_in_a_missing_files_name_does_not_cut_its_notice(caplog):
    tilesets = [{"firstgid": 1, "source": "Dr. Moss.tsx"}]
    write("map.tmx", tiled_map((1, 1), tilesets, tile_layer([[1]])))
    whole(load_level("map.tmx", missing="skip"))
    assert "Dr. Moss.tsx: No such file or directory. It is left out." in caplog.text
