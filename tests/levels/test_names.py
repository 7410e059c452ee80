"""Asking for layers by name or by path, and listing very many layers and places."""

import json

import pytest

from scrollrender.levels.model import Style
from scrollrender.levels.names import names_of

from support import godot
from support.commands import refusal, run
from support.pictures import noise, save


@pytest.fixture(autouse=True)
def level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    godot.project()
    save("art.png", noise(16, 16))
    nodes = [godot.tile_layer("Floor", godot.tile_set("art.png", 1), (0, 0), (30, 20))]
    for side in ("Left", "Right"):
        nodes += [godot.node(side), godot.node(f"{side}/Coins")]
        nodes += [godot.sprite(f"{side}/Coins/Coin{n}", "art.png") for n in range(30)]
    godot.scene("level.tscn", godot.node("Root"), *nodes, godot.node("Exit", "Marker2D"))


def layers(flags):
    return json.loads(run(f"info level.tscn --json -e 'wait 1f' {flags}").stdout)["layers"]


def test_a_path_in_a_world_may_leave_out_its_level():
    names = set(names_of(Style("c", ("map", "b"), member=0)))
    assert names == {"c", "b", "map", "map/b", "map/b/c", "b/c"}


@pytest.mark.parametrize(
    ("name", "count"), [("Coins", 60), ("left/coins", 30), ("Coin3", 2), ("Left/Coins/Coin3", 1)]
)
def test_a_name_or_a_path_picks_layers(name, count):
    assert sum(not one["shown"] for one in layers(f"--hide-layer {name}")) == count
    assert sum(one["shown"] for one in layers(f"--show-layer {name}")) == count
    assert sum(one["parallax"] != [1, 1] for one in layers(f"--parallax {name}=0.5")) == count


def test_a_mistyped_path_gets_a_suggestion():
    assert "'Left/Coins'" in refusal("info level.tscn --hide-layer Left/Cions", None)


def test_info_joins_copies_and_keeps_the_places_that_stand_alone():
    text = run("info level.tscn -e 'wait 1f'").stdout
    assert "Left/Coins/Coin* (30 layers)" in text
    assert "\nExit " in text
    assert len(layers("")) == 61
