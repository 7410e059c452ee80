import json
from pathlib import Path

import numpy as np

from support import aseprite
from support.commands import refusal, run
from support.pictures import colours_in
from support.tiled import object_layer, plain_level


def test_info():
    door = {"name": "door", "x": 100, "y": 20, "width": 10, "height": 40}
    picture = plain_level("cave.tmx", (30, 8), 0, object_layer(door, parallaxx=0.5))
    facts = json.loads(run("info cave.tmx --json -e 'right 99 speed 1'").stdout)
    assert (facts["name"], facts["width"], facts["height"]) == ("cave", 480, 128)
    assert facts["colours"] == len(colours_in(picture))
    assert [(layer["name"], layer["parallax"]) for layer in facts["layers"]] == [
        ("ground", [1, 1]),
        ("objects", [0.5, 1]),
    ]
    assert facts["places"] == [
        {"name": "door", "aliases": ["1"], "kind": "place", "centre": [105, 40]}
    ]
    assert facts["path"] == {"view": [320, 128], "frames": 100, "fps": 50, "seconds": 2}
    lines = run("info cave.tmx").stdout.splitlines()
    assert lines[0] == "cave: 480x128 pixels, 16 colours"
    assert lines[-1].split() == ["door", "place", "105,40", "1"]


def test_info_lists_a_sprites_clips():
    tags = aseprite.tags(("idle", 0, 0, 0, 0), ("Wave", 1, 3, 2, 2))
    aseprite.write("cat.ase", (8, 6), aseprite.layer("fur"), tags, later=[[], [], []])
    lines = run("info cat.ase").stdout.splitlines()
    assert lines[0] == "cat: a sprite of 8x6 pixels, 4 frames"
    assert [" ".join(line.split()) for line in lines[-2:]] == [
        "idle 0 100 ms endlessly",
        "Wave 1-3,2,1 500 ms 1 time",
    ]
    wave = {"name": "Wave", "frames": [1, 2, 3, 2, 1], "durations_ms": [100] * 5, "rounds": 1}
    assert json.loads(run("info cat.ase --json").stdout)["clips"][1] == wave


def test_an_aseprite_level_with_frames_and_tags_is_still_a_level():
    tiles = aseprite.tileset(np.full((32, 16, 4), 255, np.uint8), 2)
    parts = tiles, aseprite.layer("floor", tileset=0), aseprite.tilemap(0, [[1, 1]])
    aseprite.write("cave.ase", (32, 16), *parts, aseprite.tags(("day", 0, 1, 0, 0)), later=[[]])
    facts = json.loads(run("info cave.ase --json").stdout)
    assert [layer["name"] for layer in facts["layers"]] == ["floor"]


def test_the_starter_has_a_hero():
    run("new first")
    clips = json.loads(run("info first/hero.aseprite --json").stdout)["clips"]
    assert {clip["name"] for clip in clips} >= {"idle", "run", "jump", "fall", "cheer"}


def test_the_starter_renders_without_a_notice():
    run("new 'my game'")
    assert "Notice" not in run("render 'my game/level.tmx' --fps 2").stderr
    run("frame 'my game/level.tmx' --xray")


def test_new_keeps_what_is_there():
    Path("level.tmx").write_text("mine")
    assert "already holds level.tmx" in refusal("new .")
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("level.tmx", "mine")]
