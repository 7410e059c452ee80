"""The budget, the disk and the data take their colours and their screen from the same things."""

import json
import re
from pathlib import Path

import pytest

from support import godot, tiled
from support.commands import run
from support.pictures import noise, save, solid

MOVE = "move ball along route; right 16"


def level(*, behind=False, crowd=True):
    """Write a level of 10 colours, with a ball of one more, and a crowd of very many."""
    save("tiles.png", noise(128, 16, colours=10))
    save("crowd.png", noise(16, 16, colours=200))
    save("ball.png", solid(16, 16, 1, 2, 3))
    tilesets = [
        tiled.tileset("tiles.png"),
        tiled.tileset("crowd.png") | {"firstgid": 9},
        tiled.tileset("ball.png") | {"firstgid": 10},
    ]
    place = {"x": 32, "y": 48, "width": 16, "height": 16}
    route = {"name": "route", "x": 40, "y": 48, "polyline": tiled.points((0, 0), (16, 0))}
    layers = [
        tiled.tile_layer(tiled.random_cells(60, 20, most=8)),
        tiled.object_layer({"gid": 10, "name": "ball", **place}, route),
    ]
    if crowd:
        objects = tiled.object_layer({"id": 3, "gid": 9, **place}, name="crowd")
        layers.insert(0 if behind else 2, objects)
    tiled.write("level.tmj", tiled.tiled_map((60, 20), tilesets, *layers))


def budget(script, more="", status=0):
    return json.loads(run(f"budget level.tmj -e '{script}' --json {more}", status).stdout)


@pytest.mark.parametrize("behind", [False, True])
@pytest.mark.parametrize(("output", "file"), [("-o a.adf", "a.adf"), ("--out d", "d/blocks.raw")])
def test_objects_that_are_left_out_do_not_change_an_export(output, file, behind):
    level(crowd=False)
    run(f"export level.tmj -e 'right 16' --hide-layer objects {output}")
    wanted = Path(file).read_bytes()
    level(behind=behind)
    said = run(f"export level.tmj -e '{MOVE}' {output}").stderr
    assert Path(file).read_bytes() == wanted
    assert "Left out: 2 objects" in said
    assert "became" not in said


@pytest.mark.parametrize("behind", [False, True])
@pytest.mark.parametrize("chipset", ["none", "ocs"])
@pytest.mark.parametrize(("script", "colours"), [("right 16", 10), (MOVE, 11)])
def test_a_budget_counts_the_colours_of_blocks_and_bobs_alone(script, colours, chipset, behind):
    level(behind=behind)
    facts = budget(script, f"--chipset {chipset}")
    assert (facts["colours"], facts["planes"], facts["fits"]) == (colours, 4, True)


@pytest.mark.parametrize("preset", ["trailer", "short", "gif"])
def test_a_preset_leaves_the_amiga_s_screen_as_it_is(preset):
    level()
    path = "right 200 in 1s"
    script = f"set preset {preset}; {path}"
    facts = budget(script)
    assert facts == budget(path)
    assert (facts["view"], facts["fps"], facts["frames"]) == ([320, 256], 50, 51)
    assert "(51 frames" in run(f"export level.tmj -e '{script}' -o a.adf").stderr


def test_a_preset_does_not_reach_the_data():
    level()
    run("export level.tmj -e 'right 9' --out plain")
    run("export level.tmj -e 'set preset short; right 9' --out preset")
    assert Path("preset/level.h").read_text() == Path("plain/level.h").read_text()


def test_a_budget_names_the_screen_that_was_chosen_outright():
    level()
    script = "set preset trailer; set view 288x200; right 200 in 1s"
    said = run(f"budget level.tmj -e '{script}' --fps 60 --standard ntsc").stdout
    assert re.search(r"over 61 frames\s+Screen +288x200, at 60 frames a second", said)


def skies(*speeds, **more):
    """Write a Godot scene with a layer named Picture for each speed."""
    godot.project()
    save("cloud.png", noise(32, 32, colours=4))
    nodes = []
    for number, speed in enumerate(speeds):
        own = {"scroll_scale": (speed, 1), "repeat_size": (200, 0)} | (more if number == 0 else {})
        nodes += [
            godot.node(f"Sky{number}", "Parallax2D", **own),
            godot.sprite(f"Sky{number}/Picture", "cloud.png", position=(16 + 32 * number, 16)),
        ]
    floor = godot.tile_layer("Floor", godot.tile_set("cloud.png", 2), (0, 0), (24, 16))
    return godot.scene("level.tscn", godot.node("Level"), *nodes, floor)


def test_autoscroll_costs_the_data_no_playfield_and_gets_a_notice():
    assert "autoscroll" not in run(f"export {skies(0.5, 0.5)} --out still").stderr
    moving = skies(0.5, 0.5, autoscroll=(9, 0))
    assert "Left out: autoscroll" in run(f"export {moving} --out moving").stderr
    assert Path("moving/level.h").read_text() == Path("still/level.h").read_text()


def test_layers_of_one_name_are_told_apart():
    file = skies(0.25, 0.5)
    assert "'Sky0/Picture' at 0.25, 'Sky1/Picture' at" in run(f"export {file} --out d", 1).stderr
    assert "Sky1/Picture: " in run(f"budget {file} -e 'wait 1f'", 1).stdout
