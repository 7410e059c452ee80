"""Godot scenes that are refused, and the notice for what only the game can show."""

from pathlib import Path

import pytest

from scrollrender import ScrollRenderError, load_level

from support import godot
from support.godot import animation, instance, node, player, resource, sprite, tile_layer, track
from support.godot_stage import LEVEL, stage
from support.pictures import noise, save, whole


@pytest.fixture(autouse=True)
def _project(_isolated):
    godot.project()
    save("a.png", noise(16, 16))


def refused(pattern, file=LEVEL):
    with pytest.raises(ScrollRenderError, match=pattern):
        whole(file)


def scene_tiles(file, count):
    cells = (godot.cell(at % 100, at // 100, alternative=1) for at in range(count))
    return tile_layer("Map", godot.tile_set_of(godot.scene_source(file)), *cells)


def test_a_scene_that_instances_itself():
    godot.scene("room.tscn", node("Room"), instance("Back", LEVEL))
    stage(instance("Room", "room.tscn"))
    refused(r"room\.tscn:\d+: level\.tscn instances itself")


def test_a_scene_that_is_one_of_its_own_tiles():
    stage(scene_tiles(LEVEL, 50))
    refused(r"level\.tscn:\d+: level\.tscn instances itself")


@pytest.mark.parametrize("lost", [1, 4, 8])
def test_cut_off_cells(lost):
    data = godot.Raw(godot.cell_data((0, 0), (1, 0))[: -2 - lost] + '")')
    lines = stage(node("Map", "TileMapLayer", tile_map_data=data)).read_text().splitlines()
    refused(rf"level\.tscn:{lines.index(f'tile_map_data = {data}') + 1}: tile_map_data is cut off")


def test_a_scene_outside_any_project():
    stage(sprite("A", "a.png"))
    Path("project.godot").unlink()
    refused(r"level\.tscn: there is no project\.godot")


def test_a_binary_scene():
    Path("level.scn").write_bytes(b"RSRC" + bytes(40))
    refused(r"level\.scn: .*binary.*\.tscn", "level.scn")


def test_a_3d_scene():
    godot.scene(LEVEL, node("World", "Node3D"), node("Box", "MeshInstance3D"))
    refused(r"level\.tscn: this is a 3D scene")


def test_nodes_nested_too_deeply():
    stage(*(node("/".join("n" * depth)) for depth in range(1, 70)))
    refused(r"level\.tscn:\d+: .*levels of nesting")


def test_values_nested_too_deeply():
    stage(node("A", metadata=godot.Raw("[" * 5000)))
    refused(r"level\.tscn:\d+: .*levels of nesting")


def test_scenes_nested_too_deeply():
    for depth in range(70):
        godot.scene(f"{depth}.tscn", instance("Heir", f"{depth + 1}.tscn"))
    refused(r"\.tscn: .*levels of nesting", "0.tscn")


def test_instances_that_double_forty_times():
    godot.scene("40.tscn", node("Leaf"))
    for depth in range(40):
        halves = (instance(name, f"{depth + 1}.tscn") for name in "AB")
        godot.scene(f"{depth}.tscn", node("Pair"), *halves)
    refused(r"\.tscn:\d+: .*instanced nodes", "0.tscn")


def test_too_many_nodes_in_scene_tiles():
    godot.scene("crowd.tscn", node("Crowd"), *(node(f"N{at}") for at in range(999)))
    stage(scene_tiles("crowd.tscn", 2000))
    refused(r"level\.tscn:\d+: 2,000,000 is past the limit .* instanced nodes")


def counts(*nodes):
    notices = load_level(stage(sprite("Plain", "a.png"), *nodes)).notices
    return [one.rpartition(": ")[2] for one in notices]


def lacking_nodes(kind, name, **more):
    """A node that meets one omission, most of them more than once."""
    gradient = resource("GradientTexture2D")
    if kind == "shader":
        tinted = {f"{at}:0/0/material": resource("ShaderMaterial") for at in (0, 1)}
        return tile_layer(name, godot.tile_set("a.png", 2, tinted), (0, 0, 0), (1, 0, 1), **more)
    if kind == "generated texture":
        part = godot.External("res://part.tres", "AtlasTexture")
        godot.resource_file("part.tres", resource("AtlasTexture", atlas=gradient))
        return node(name, "TextureRect", texture=part, offset_right=9, offset_bottom=9, **more)
    if kind == "binary resource":
        Path("old.scn").write_bytes(b"RSRC")
        return instance(name, "old.scn", **more)
    if kind == "missing resource":
        return sprite(name, "a.png", material=godot.External("res://no.tres", "Material"), **more)
    return node(name, "PointLight2D", **more)


@pytest.mark.parametrize(
    "kind", ["shader", "generated texture", "binary resource", "missing resource", "light"]
)
def test_the_notice_counts_each_visible_node_once(kind):
    godot.scene("prop.tscn", node("Prop"), lacking_nodes(kind, "Part"))
    hidden = lacking_nodes(kind, "Hidden", visible=False), instance("C", "prop.tscn", visible=False)
    assert counts(*hidden) == []
    shown = lacking_nodes(kind, "Own"), instance("A", "prop.tscn"), instance("B", "prop.tscn")
    assert counts(*hidden, *shown) == [f"{kind} (3)."]


def test_an_animated_node_counts_once():
    curves = (track(f"A:position:{axis}", {0: 0}) | {"type": "bezier"} for axis in "xy")
    moves = animation(1, track("B:position", {0: (0, 0), 0.5: (9, 0)}), *curves)
    outline = {"polygon": godot.points((0, 0), (9, 0), (0, 9)), "invert_enabled": True}
    (notice,) = counts(sprite("A", "a.png"), node("B", "Polygon2D", **outline), player(moves))
    assert set(notice[:-1].split(", ")) == {"curve of an animation (1)", "polygon effect (1)"}
