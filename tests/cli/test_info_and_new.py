import json
from pathlib import Path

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


def test_the_starter_renders_without_a_notice():
    run("new 'my game'")
    assert "Notice" not in run("render 'my game/level.tmx' --fps 2").stderr
    run("frame 'my game/level.tmx' --xray")


def test_new_keeps_what_is_there():
    Path("level.tmx").write_text("mine")
    assert "already holds level.tmx" in refusal("new .")
    assert [(file.name, file.read_text()) for file in Path().iterdir()] == [("level.tmx", "mine")]
