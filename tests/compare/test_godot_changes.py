"""Edits to a Godot scene that a still picture of the level does not show."""

from pathlib import Path

import pytest

from scrollrender.compare.levels import compare_levels
from scrollrender.film.opening import open_film

from support import godot
from support.pictures import noise, save


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    godot.project()
    save("tiles.png", noise(48, 16))
    save("cloud.png", noise(8, 8))


def floor(path="Floor", *cells):
    return godot.tile_layer(path, godot.tile_set("tiles.png", 3), *(cells or [(0, 0), (3, 1)]))


def sky(part, speed=-9, repeat=0):
    own = {"autoscroll": (speed, 0), "repeat_size": (repeat, 500)}
    return [godot.node("Sky", "Parallax2D", **own), part]


def cloud(x):
    return godot.sprite("Sky/Cloud", "cloud.png", position=(x, 0))


def animated(key, values, time=0.5):
    keys = {"times": godot.call("PackedFloat32Array", 0, time), "update": 1, "values": values}
    path = godot.Raw(f'NodePath("Bird:{key}")')
    track = {"tracks/0/type": "value", "tracks/0/path": path, "tracks/0/keys": keys}
    clip = godot.resource("Animation", track, length=1.0, loop_mode=1)
    library = godot.resource("AnimationLibrary", _data={"fly": clip})
    player = godot.node("Player", "AnimationPlayer", libraries={"": library}, autoplay="fly")
    return [godot.sprite("Bird", "cloud.png"), player]


def changes(old, new):
    shots = []
    for name, nodes in (("old.tscn", old), ("new.tscn", new)):
        godot.scene(name, godot.node("Root"), floor(), *nodes)
        shots.append(open_film(Path(name), "wait 1f", {"view": "32x16"}).shot())
    return compare_levels(*shots)


EDITS = {
    "autoscroll": lambda n: sky(cloud(0), speed=n),
    "what drifts in later": lambda n: sky(cloud(30_000 + n)),
    "what drifts in from the left": lambda n: sky(cloud(-30_000 + n), speed=9),
    "a picture's repeat": lambda n: sky(cloud(0), repeat=900 + n),
    "a repeat that begins": lambda n: sky(cloud(500), repeat=900 * (n - 1)),
    "a map's repeat": lambda n: sky(floor("Sky/Hills"), repeat=900 + n),
    "a far map that repeats": lambda n: sky(floor("Sky/Hills", (60, 0, n)), speed=0, repeat=64),
    "a key's position": lambda n: animated("position", [(0, 0), (n, 0)]),
    "a key's time": lambda n: animated("visible", [True, False], n / 4),
    "a key's colour": lambda n: animated(
        "modulate", [godot.call("Color", 1, 1, 1, 1), godot.call("Color", 1, n / 4, 1, 1)]
    ),
}


@pytest.mark.parametrize("name", EDITS)
def test_the_edit_is_a_change(name):
    nodes = EDITS[name]
    assert not changes(nodes(1), nodes(1)).exist
    assert changes(nodes(1), nodes(2)).exist


def test_a_new_autoscroll_is_named():
    remarks = changes(sky(cloud(0), 1), sky(cloud(0), 2)).remarks
    assert remarks == ["The autoscroll of layer 'Cloud' was 1,0 and is now 2,0."]
