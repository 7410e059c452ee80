"""Godot's sprites, instances, order, colours, controls and polygons."""

import math

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from support import godot
from support.godot import instance, node, resource, sprite, texture, tile_layer, tile_set
from support.godot_stage import HEIGHT, WIDTH, painted, shown
from support.pictures import largest_error, noise, save, solid


@pytest.fixture
def art():
    return {name: save(f"{name}.png", noise(12, 8, seed)) for seed, name in enumerate("abc")}


def test_a_sprite_is_cut_centred_offset_and_flipped(art):
    cut = {"region_enabled": True, "region_rect": (2, 0, 8, 8), "hframes": 2, "vframes": 2}
    placing = {"centered": True, "offset": (1, 3), "position": (20, 10), "flip_h": True}
    picture = shown(sprite("A", "a.png", frame=3, **cut, **placing))
    assert_array_equal(picture, painted((art["a"][4:, 6:10][:, ::-1], 19, 11)))


def test_a_child_turns_and_grows_with_its_parent(art):
    parent = node("Arm", position=(40, 4), rotation=math.pi / 2, scale=(2, 2))
    turned = np.rot90(art["a"], -1).repeat(2, 0).repeat(2, 1)
    picture = shown(parent, sprite("Arm/A", "a.png", position=(3, 1)))
    assert_array_equal(picture, painted((turned, 22, 10)))


def test_an_atlas_texture_is_a_padded_region(art):
    part = resource(
        "AtlasTexture", atlas=texture("a.png"), region=(2, 1, 6, 4), margin=(1, 2, 4, 2)
    )
    picture = shown(node("A", "Sprite2D", texture=part, position=(20, 20)))
    assert_array_equal(picture, painted((art["a"][1:5, 2:8], 16, 19)))


def test_overrides_reach_into_inherited_scenes_and_change_one_instance(art):
    godot.scene("base.tscn", node("Base"), sprite("Art", "a.png", position=(1, 1)))
    godot.scene("heir.tscn", instance("Heir", "base.tscn"), node("Art", None, flip_v=True))
    picture = shown(
        instance("One", "heir.tscn"),
        node("One/Art", None, texture=texture("b.png")),
        sprite("One/Under", "c.png", index=0),
        instance("Two", "heir.tscn", position=(20, 0)),
        instance("Three", "base.tscn", position=(40, 0)),
        node("Three/Gone", None, visible=False),
    )
    placed = (art["c"], 0, 0), (art["b"][::-1], 1, 1), (art["a"][::-1], 21, 1), (art["a"], 41, 1)
    assert_array_equal(picture, painted(*placed))


@pytest.mark.parametrize(
    ("parent", "child", "order"),
    [
        ({}, {}, "abc"),
        ({"z_index": 1}, {}, "cab"),
        ({"z_index": 1}, {"z_index": -1}, "bca"),
        ({"z_index": 2}, {"z_index": 1, "z_as_relative": False}, "cba"),
        ({}, {"show_behind_parent": True}, "bac"),
        ({}, {"top_level": True}, "acb"),
        ({"visible": False}, {}, "c"),
    ],
)
def test_the_order_of_drawing(art, parent, child, order):
    at = {"a": (0, 0), "b": (4, 2), "c": (2, 4)}
    picture = shown(
        sprite("A", "a.png", **parent),
        sprite("A/B", "b.png", position=at["b"], **child),
        sprite("C", "c.png", position=at["c"]),
    )
    assert_array_equal(picture, painted(*((art[name], *at[name]) for name in order)))


@pytest.mark.parametrize("seed", range(8))
def test_tiles_and_sprites_are_sorted_by_y_among_one_another(art, seed):
    rng, tall = np.random.default_rng(seed), save("tall.png", noise(16, 32, 9, holes=0.3))
    nodes, keyed = [], []
    for number, origin in enumerate((0, 5)):
        cells = [(x, y) for x in range(4) for y in range(3) if rng.random() < 0.5]
        tiles = tile_set(
            "tall.png", 1, {"0:0/size_in_atlas": (1, 2), "0:0/0/y_sort_origin": origin}
        )
        own = {"y_sort_enabled": True, "position": (3 * number, 0)}
        nodes.append(tile_layer(f"Map{number}", tiles, *cells, **own))
        keyed += [(16 * y + 8 + origin, (tall, 16 * x + 3 * number, 16 * y - 8)) for x, y in cells]
    for number, (x, y) in enumerate(rng.integers(0, (WIDTH, HEIGHT), (20, 2)).tolist()):
        name = "abc"[number % 3]
        nodes.append(sprite(f"S{number}", f"{name}.png", position=(x, y)))
        keyed.append((y, (art[name], x, y)))
    expected = painted(*(placed for _, placed in sorted(keyed, key=lambda one: one[0])))
    assert_array_equal(shown(*nodes, y_sort_enabled=True), expected)


def test_tints_multiply_down_the_tree_and_spare_the_clear_colour():
    godot.project(clear=(0.2, 0.4, 0.6, 1))
    save("grey.png", solid(4, 4, 200, 200, 200))
    picture = shown(
        sprite("A", "grey.png", modulate=(0.5, 1, 1, 1), self_modulate=(1, 0.5, 1, 1)),
        sprite("A/B", "grey.png", position=(4, 0), modulate=(0.5, 2, 1, 1)),
        node("Night", "CanvasModulate", color=(1, 1, 0.25, 1)),
    )
    expected = np.array([(100, 100, 50), (50, 255, 50), (51, 102, 153)])
    assert largest_error(picture[0, :12:4], expected) <= 1


def test_an_additive_material_reaches_only_the_children_that_ask_for_it():
    godot.project(clear=(0.2, 0.2, 0.8, 1))
    save("grey.png", solid(4, 4, 100, 100, 100))
    picture = shown(
        sprite("A", "grey.png", material=resource("CanvasItemMaterial", blend_mode=1)),
        sprite("A/B", "grey.png", position=(4, 0)),
        sprite(
            "A/C", "grey.png", position=(8, 0), use_parent_material=True, modulate=(1, 1, 1, 0.5)
        ),
    )
    expected = np.array([(151, 151, 255), (100, 100, 100), (101, 101, 254)])
    assert largest_error(picture[0, :12:4], expected) <= 1


def box(left, top, right, bottom):
    return {"offset_left": left, "offset_top": top, "offset_right": right, "offset_bottom": bottom}


def test_a_control_is_anchored_to_its_parent():
    anchors = {"anchor_left": 0.5, "anchor_right": 1, "anchor_bottom": 1}
    picture = shown(
        node("Frame", "Control", **box(4, 6, 44, 26)),
        node("Frame/Fill", "ColorRect", color=(1, 0, 0, 1), **anchors, **box(1, 2, -3, 0)),
    )
    assert_array_equal(picture, painted((solid(16, 18, 255, 0, 0), 25, 8)))


@pytest.mark.parametrize("mode", range(6))
def test_a_texture_rect_stretches(art, mode):
    own = art["a"]
    double = own.repeat(2, 0).repeat(2, 1)
    expected = [
        (own.repeat(2, 0).repeat(3, 1), 0, 0),
        (np.tile(own, (2, 3, 1)), 0, 0),
        (own, 0, 0),
        (own, 12, 4),
        (double, 0, 0),
        (double, 6, 0),
    ]
    rect = node(
        "A", "TextureRect", texture=texture("a.png"), stretch_mode=mode, **box(0, 0, 36, 16)
    )
    assert_array_equal(shown(rect), painted(expected[mode]))


def test_a_nine_patch_keeps_its_corners(art):
    margins = {f"patch_margin_{side}": 2 for side in ("left", "top", "right", "bottom")}
    more = {"texture": texture("a.png"), "axis_stretch_horizontal": 1, "draw_center": False}
    columns, rows = [0, 1, *range(2, 10), 2, 3, 4, 10, 11], [0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7]
    expected = art["a"][rows][:, columns]
    expected[2:-2, 2:-2] = 0
    picture = shown(node("A", "NinePatchRect", **margins, **more, **box(3, 1, 18, 13)))
    assert_array_equal(picture, painted((expected, 3, 1)))


def test_a_polygon_fills_the_pixels_whose_centres_it_holds(art):
    outline = godot.points((0, 0), (30, 0), (0, 15))
    own = {"texture": texture("a.png"), "texture_repeat": 2, "position": (5, 7)}
    y, x = np.mgrid[:16, :36] + 0.5
    expected = np.tile(art["a"], (2, 3, 1))
    expected[x + 2 * y > 30] = 0
    picture = shown(node("A", "Polygon2D", polygon=outline, **own))
    assert_array_equal(picture, painted((expected, 5, 7)))


def test_the_hud_is_left_out_but_a_canvas_that_follows_the_camera_is_drawn(art):
    picture = shown(
        node("Hud", "CanvasLayer"),
        sprite("Hud/A", "a.png", position=(30, 30)),
        node("Front", "CanvasLayer", follow_viewport_enabled=True, offset=(2, 2)),
        sprite("Front/B", "b.png"),
        sprite("C", "c.png", z_index=9),
    )
    assert_array_equal(picture, painted((art["c"], 0, 0), (art["b"], 2, 2)))


def test_godot_3_sorts_the_children_of_a_y_sort(art):
    one, other = ({"texture": texture(f"{name}.png"), "centered": False} for name in "ab")
    picture = shown(
        node("Sorted", "YSort"),
        node("Sorted/A", "Sprite", position=(2, 4), **one),
        node("Sorted/B", "Sprite", **other),
        version=2,
    )
    assert_array_equal(picture, painted((art["b"], 0, 0), (art["a"], 2, 4)))
