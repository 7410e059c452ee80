"""A batch finds a Godot project's levels, and notices every edit that changes one."""

from collections import Counter
from pathlib import Path

import pytest

from scrollrender.levels.sources import Sources

from support import godot
from support.commands import batch, refusal, run
from support.pictures import noise, save
from support.repositories import commit

CHECK, UPDATE, AGAINST = "--baseline looks", "--baseline looks --update", "--against HEAD"
ROOT = godot.node("Root")


def tile_set(**more):
    return godot.resource_file("levels/art/set.tres", godot.tile_set("art/tiles.png", 3, more))


def floor(*cells):
    tiles = godot.External("res://art/set.tres", "TileSet")
    return godot.tile_layer("Floor", tiles, *(cells or [(x, 0, x % 3) for x in range(4)]))


def coin(file="levels/parts/coin.tscn", x=0):
    godot.scene(file, ROOT, godot.sprite("Art", "art/coin.png", position=(x, 0)), uid="uid://coin")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    godot.project("levels")
    save("levels/art/tiles.png", noise(48, 16))
    save("levels/art/coin.png", noise(8, 8))
    tile_set()
    coin()
    godot.scene("levels/parts/room.tscn", ROOT, floor())
    room = godot.instance("Room", "parts/room.tscn")
    # The coin has moved since the level was saved, so only its uid finds it.
    godot.scene("levels/a.tscn", ROOT, room, godot.instance("Coin", "old.tscn", uid="uid://coin"))
    godot.scene("levels/b.tscn", ROOT, floor())


def test_levels_are_the_scenes_with_cells_that_no_level_instances():
    godot.scene("levels/.godot/copy.tscn", ROOT, floor())
    godot.scene("levels/blank.tscn", ROOT, godot.tile_layer("Floor", tile_set()))
    godot.scene("levels/c.tscn", godot.node("Root", next=godot.packed_scene("b.tscn")), floor())
    assert set(batch()) == {"a.tscn", "b.tscn", "c.tscn"}
    assert "parts/room.tscn" in batch(inputs="levels levels/parts/room.tscn")


def test_scenes_that_instance_each_other_fail_rather_than_vanish():
    for name, other in ("xy", "yx"):
        godot.scene(f"levels/{name}.tscn", ROOT, floor(), godot.instance("It", f"{other}.tscn"))
    found = batch(status=1)
    assert found["x.tscn"] == found["y.tscn"] == "failed"


EDITS = {
    "moved scene": (lambda: coin(x=3), {"a.tscn"}),
    "instanced cells": (
        lambda: godot.scene("levels/parts/room.tscn", ROOT, floor((0, 0, 1), (3, 0, 1))),
        {"a.tscn"},
    ),
    "tile set": (
        lambda: tile_set(**{"1:0/0/modulate": (1, 0, 0, 1)}),
        {"a.tscn", "b.tscn"},
    ),
    "picture": (lambda: save("levels/art/coin.png", noise(9, 9)), {"a.tscn"}),
    "clear colour": (lambda: godot.project("levels", clear=(0, 0, 1, 1)), {"a.tscn", "b.tscn"}),
}


@pytest.mark.parametrize("check", [CHECK, AGAINST])
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_changes_each_level_that_uses_the_file(name, check):
    edit, users = EDITS[name]
    commit()
    batch(UPDATE)
    edit()
    assert {key for key, status in batch(check, None).items() if status == "changed"} == users


@pytest.mark.parametrize("check", [CHECK, AGAINST])
def test_moving_a_file_that_has_a_uid_changes_nothing(check):
    commit()
    batch(UPDATE)
    Path("levels/parts/coin.tscn").rename("levels/art/gold.tscn")
    assert "changed" not in batch(check).values()
    coin("levels/art/gold.tscn", x=3)
    assert batch(check, None)["a.tscn"] == "changed"


def test_a_deleted_part_is_no_removed_level():
    commit()
    Path("levels/parts/room.tscn").unlink()
    Path("levels/a.tscn").unlink()
    assert [key for key, one in batch(AGAINST, None).items() if one == "removed"] == ["a.tscn"]


def test_the_project_is_searched_for_uids_only_once(monkeypatch):
    godot.resource_file("levels/unused.tres", godot.resource("Curve"))
    stale = godot.instance("Coin", "parts/coin.tscn", uid="uid://nowhere")
    for number in range(5):
        godot.scene(f"levels/more{number}.tscn", ROOT, floor(), stale)
    reads, fetch = Counter(), Sources.fetch

    def counting(sources, path):
        reads[path.name] += 1
        return fetch(sources, path)

    monkeypatch.setattr(Sources, "fetch", counting)
    assert len(batch("-j 1")) == 7
    assert reads["unused.tres"] == 1


def test_no_output_replaces_art_that_another_scene_uses():
    by_uid = godot.node("Art", "Sprite2D", texture=godot.texture("gone.png", "uid://far"))
    godot.scene("levels/parts/prop.tscn", ROOT, by_uid)
    for name in ("far", "poster"):
        save(f"levels/a/b/c/{name}.png", noise(8, 8))
        Path(f"levels/a/b/c/{name}.png.import").write_text(f'[remap]\nuid="uid://{name}"\n')
    for art in ("art/coin.png", "a/b/c/far.png"):
        assert "uses this file" in refusal(f"frame levels/b.tscn -o levels/{art}", 2)
    run("frame levels/b.tscn -o levels/a/b/c/poster.png")  # Godot imports outputs too.
