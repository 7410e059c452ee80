"""How long a large Godot scene takes to load, and how that grows."""

import base64
import math
from functools import partial
from pathlib import Path

import numpy as np
from harness import figure, heading, race, target, timed
from PIL import Image

import scrollrender

CELLS, INSTANCES = 100_000, 2_000
TILES = 16
TREE = """[gd_scene format=3]
[ext_resource type="Texture2D" path="res://tiles.png" id="1"]
[node name="Tree" type="StaticBody2D"]
[node name="Sprite" type="Sprite2D" parent="."]
texture = ExtResource("1")
region_enabled = true
region_rect = Rect2(0, 0, 32, 16)
[node name="Shape" type="CollisionShape2D" parent="."]
"""
LEVEL = """[gd_scene format=4]
[ext_resource type="Texture2D" path="res://tiles.png" id="1"]
[ext_resource type="PackedScene" path="res://tree.tscn" id="2"]
[sub_resource type="TileSetAtlasSource" id="3"]
texture = ExtResource("1")
{tiles}
[sub_resource type="TileSet" id="4"]
sources/0 = SubResource("3")
[node name="Level" type="Node2D"]
y_sort_enabled = {is_sorted}
[node name="Ground" type="TileMapLayer" parent="."]
y_sort_enabled = {is_sorted}
tile_map_data = PackedByteArray("{cells}")
tile_set = SubResource("4")
{instances}
"""
INSTANCE = """[node name="Tree{}" parent="." instance=ExtResource("2")]
position = Vector2({}, {})
"""


def forest(folder: Path, times: int, is_sorted: bool) -> Path:
    """A square of random tiles, with instances of a scene of three nodes strewn over it."""
    rng, count = np.random.default_rng(5), CELLS * times
    side = math.isqrt(count)
    Image.fromarray(rng.integers(0, 2, (16, 16 * TILES, 3), np.uint8) * 200).save(
        folder / "tiles.png"
    )
    (folder / "project.godot").write_text("config_version=5\n")
    (folder / "tree.tscn").write_text(TREE)
    cells = np.zeros((count, 6), "<i2")
    cells[:, 1], cells[:, 0] = np.divmod(np.arange(count), side)
    cells[:, 3] = rng.integers(0, TILES, count)
    places = rng.integers(0, 16 * side, (INSTANCES * times, 2))
    text = LEVEL.format(
        tiles="\n".join(f"{column}:0/0 = 0" for column in range(TILES)),
        is_sorted=str(is_sorted).lower(),
        cells=base64.b64encode(b"\0\0" + cells.tobytes()).decode(),
        instances="".join(INSTANCE.format(number, *at) for number, at in enumerate(places)),
    )
    file = folder / f"forest-{times}-{is_sorted}.tscn"
    file.write_text(text)
    return file


def godot(_level: Path, folder: Path) -> None:
    heading(f"Loading a Godot scene of {CELLS:,} cells and {INSTANCES:,} instances")
    (home := folder / "godot").mkdir()
    for label, is_sorted in (("In the tree's order", False), ("Sorted by y", True)):
        files = {"small": forest(home, 1, is_sorted), "large": forest(home, 10, is_sorted)}
        loads = {name: partial(scrollrender.load_level, file) for name, file in files.items()}
        best = race({name: partial(timed, load) for name, load in loads.items()})
        small, large = best["small"].seconds, best["large"].seconds
        target(f"{label}: seconds", small, most=3)
        figure(f"{label}, ten times as much: seconds", f"{large:.2f}")
        target(f"{label}, ten times as much: times as long", large / small, most=13)
