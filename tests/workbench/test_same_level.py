"""The budget, the disk and the data take their colours and their screen from the same things."""

import json
import re
from pathlib import Path

import pytest

from support import tiled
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
