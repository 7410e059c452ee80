"""What Godot would show otherwise is counted, and only where the picture could differ."""

from pathlib import Path

import pytest
from numpy.testing import assert_array_equal

from scrollrender.levels.godot.level import read_scene
from scrollrender.levels.images import Images
from scrollrender.levels.sources import Sources

from support import godot
from support.godot import animation, call, node, player, resource, sprite, texture, track
from support.godot_stage import painted, played, stage
from support.pictures import noise, save

ART = texture("a.png", "uid://a")
RED = call("Color", 1, 0, 0, 1)


@pytest.fixture(autouse=True)
def art():
    return save("a.png", noise(16, 16))


def counted(*nodes, **more):
    notices = read_scene(stage(*nodes, **more), Images(Sources())).notices
    return "".join(one.rpartition("these: ")[2].removesuffix(".") for one in notices)


def imported(options):
    Path("a.png.import").write_text(f'[remap]\nuid="uid://a"\n\n[params]\n{options}\n')


def glass():
    picture = noise(16, 16)[..., [0, 1, 2, 2]]
    picture[..., 3] = 128
    save("a.png", picture)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("svg/scale=1.0\nprocess/size_limit=0\nprocess/channel_remap/blue=2\ncolor_map={}", ""),
        ("svg/scale=2.0", "import option svg/scale (1)"),
        ("process/size_limit=16", ""),
        ("process/size_limit=15", "import option size_limit (1)"),
        ("process/channel_remap/blue=0", "import option channel_remap/blue (1)"),
        ("process/premult_alpha=true", ""),
        ("<<<<<<< HEAD", "damaged .import file (1)"),
    ],
)
def test_import_options(options, expected):
    imported(options)
    assert counted(node("A", "Sprite2D", texture=ART)) == expected


@pytest.mark.parametrize(("mode", "expected"), [(0, "import option premult_alpha (1)"), (4, "")])
def test_premultiplied_glass_needs_its_material(mode, expected):
    glass()
    imported("process/premult_alpha=true")
    material = resource("CanvasItemMaterial", blend_mode=mode)
    assert counted(node("A", "Sprite2D", texture=ART, material=material)) == expected


def test_an_import_option_counts_for_each_node_that_shows():
    imported("svg/scale=2.0")
    part = resource("AtlasTexture", atlas=ART, region=(0, 0, 4, 4))
    sprites = [node(f"A{at}", "Sprite2D", texture=part, visible=at > 0) for at in range(3)]
    tiles = godot.tile_layer("Floor", godot.tile_set("a.png", 1, {"texture": ART}), (0, 0, 0))
    assert counted(*sprites, tiles) == "import option svg/scale (3)"


def test_a_picture_without_a_uid_adds_no_file_to_the_level():
    imported("svg/scale=2.0")
    read_scene(stage(sprite("A", "a.png")), Images(sources := Sources()))
    assert not [one for one in (*sources.contents, *sources.absent) if one.suffix == ".import"]


@pytest.mark.parametrize(
    ("background", "layer", "is_met"),
    [
        ({}, {}, False),
        ({"scroll_limit_end": (999, 0)}, {}, True),
        ({"scroll_limit_end": (1000, 0)}, {}, False),
        ({"scroll_limit_end": (0, 499)}, {}, True),
        ({"scroll_limit_end": (1000, 0), "scroll_base_offset": (1, 0)}, {}, True),
        ({"scroll_limit_end": (660, 0), "scroll_base_scale": (0.5, 1)}, {}, False),
        ({"scroll_limit_begin": (5, 0)}, {}, False),
        ({"scroll_limit_end": (999, 0)}, {"motion_scale": (0, 1)}, False),
        ({"scroll_limit_end": (999, 0)}, {"visible": False}, False),
        (None, {}, False),
        (None, {"limit_begin": (1, 0)}, True),
        (None, {"limit_end": (999, 500)}, True),
        (None, {"limit_begin": (0, 0), "limit_end": (1000, 500)}, False),
        (None, {"limit_begin": (0, 0), "limit_end": (319, 500)}, False),
        (None, {"limit_begin": (1, 0), "scroll_scale": (0, 1)}, False),
    ],
)
def test_scroll_limits(background, layer, is_met):
    kinds = ("Node2D", "Parallax2D")
    if background is not None:
        kinds = ("ParallaxBackground", "ParallaxLayer")
    nodes = node("Sky", kinds[0], **background or {}), node("Sky/Far", kinds[1], **layer)
    found = counted(*nodes, sprite("Sky/Far/A", "a.png"), size=(1000, 500))
    assert found == ("limit of scrolling (1)" if is_met else "")


def animating(path, *values):
    return player(animation(1, track(path, {at / 2: one for at, one in enumerate(values)})))


@pytest.mark.parametrize(
    ("kind", "name", "values", "is_counted"),
    [
        ("Node2D", "z_index", (0, 1), True),
        ("Node2D", "z_index", (3, 3), False),
        ("Node2D", "show_behind_parent", (True,), True),
        ("Node2D", "show_behind_parent", (False,), False),
        ("Node2D", "global_position", ((1, 1),), True),
        ("Node2D", "position", ((0, 0), (1, 1)), False),
        ("Node2D", "modulate:h", (0, 1), True),
        ("Area2D", "monitoring", (True, False), False),
        ("Control", "position", ((0, 0), (1, 1)), True),
        ("Parallax2D", "scroll_offset:x", (0, 9), True),
        ("ParallaxBackground", "scroll_base_offset", ((0, 0), (9, 0)), True),
        ("ParallaxBackground", "scroll_base_offset", ((0, 0),), False),
        ("CanvasLayer", "offset", ((0, 0), (9, 0)), False),
        ("TileMapLayer", "self_modulate", (RED,), True),
    ],
)
def test_a_track_that_is_not_played(kind, name, values, is_counted):
    found = counted(node("It", kind), sprite("It/A", "a.png"), animating(f"It:{name}", *values))
    assert found == (f"animated {name.partition(':')[0]} (1)" if is_counted else "")


def test_a_track_counts_only_over_visible_art():
    moves = animating("It:z_index", 0, 1)
    assert not counted(node("It"), sprite("It/A", "a.png", visible=False), moves)
    tiles = godot.tile_layer("It", godot.tile_set("a.png", 1), (0, 0, 0))
    assert counted(tiles, moves) == "animated z_index (1)"


def test_an_animated_canvas_tint():
    dusk = animating("It:color", call("Color", 1, 1, 1, 1), RED)
    assert counted(node("It", "CanvasModulate"), dusk) == "animated color (1)"
    hidden = node("It", "CanvasModulate", visible=False)
    assert not counted(hidden, dusk)
    assert counted(hidden, animating("It:visible", False, True)) == "animated visible (1)"


@pytest.mark.parametrize(
    ("clip", "expected"), [("go", "animated current_animation (1)"), ("[stop]", "")]
)
def test_a_player_that_starts_another(clip, expected):
    keys = {"clips": call("PackedStringArray", f'"{clip}"')}
    starts = player(animation(1, track("Other", {}) | {"type": "animation", "keys": keys}))
    assert counted(sprite("A", "a.png"), node("Other", "AnimationPlayer"), starts) == expected


def test_a_track_into_a_resource_leaves_the_resource_out():
    shaded = sprite("A", "a.png", material=resource("ShaderMaterial"))
    assert (
        counted(shaded, animating("A:material:shader_parameter/glow", 0, 1))
        == "animated material (1)"
    )
    nodes = sprite("A", "a.png"), animating("A:texture:region", (0, 0, 4, 4))
    assert counted(*nodes) == "animated texture (1)"
    assert_array_equal(played(*nodes, frames=1), [painted()])


@pytest.mark.parametrize(
    ("part", "values"), [("position", ((0, 0), (5, 0))), ("position:x", (0, 5))]
)
def test_a_part_of_a_region_plays(art, part, values):
    window = sprite("A", "a.png", region_enabled=True, region_rect=(0, 0, 4, 4))
    film = played(window, animating(f"A:region_rect:{part}", *values), frames=3)
    assert_array_equal(film, [painted((art[:4, at : at + 4], 0, 0)) for at in range(3)])


def test_the_edge_of_a_control_moves_its_children(art):
    nodes = node("It", "Control"), sprite("It/A", "a.png"), animating("It:offset_left", 0, 5)
    assert_array_equal(played(*nodes, frames=3), [painted((art, at, 0)) for at in range(3)])


def test_a_track_of_one_axis_leaves_the_other_scale_at_one(art):
    nodes = node("It", "Control"), sprite("It/A", "a.png"), animating("It:rect_scale:x", 1)
    assert_array_equal(played(*nodes, frames=1), [painted((art, 0, 0))])


@pytest.mark.parametrize(("interp", "expected"), [(1, ""), (2, "curve of an animation (1)")])
def test_a_cubic_track_counts(interp, expected):
    moving = track("A:position", {0: (0, 0), 0.5: (9, 0)}) | {"interp": interp}
    assert counted(sprite("A", "a.png"), player(animation(1, moving))) == expected


@pytest.mark.parametrize(("own", "expected"), [({}, "AnimationTree (1)"), ({"active": False}, "")])
def test_an_active_animation_tree_counts(own, expected):
    assert counted(sprite("A", "a.png"), node("Tree", "AnimationTree", **own)) == expected
