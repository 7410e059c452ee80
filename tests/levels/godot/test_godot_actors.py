"""Actors in Godot scenes: what blocks them, and what they wear."""

import json

import numpy as np
import pytest

from support import godot
from support.commands import refusal, run
from support.pictures import film, save, solid

RED, GREEN, BLUE, GREY, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (90, 90, 90), (255,) * 3
LOWER_HALF = godot.points((-8, 0), (8, 0), (8, 8), (-8, 8))
WALK = "set gravity on; walk Player to 100,20 speed 2; wait for Player; wait 2f"


@pytest.fixture(autouse=True)
def _project():
    """The hero is 4x6, with a margin of 2. He rests in red, and runs in green with a blue nose."""
    godot.project()
    save("tiles.png", solid(32, 16, *GREY))
    save("shadow.png", solid(4, 1, *WHITE))
    sheet = np.zeros((10, 16, 4), np.uint8)
    sheet[2:8, 2:6], sheet[2:8, 10:14], sheet[2, 13] = (*RED, 255), (*GREEN, 255), (*BLUE, 255)
    save("hero.png", sheet)


def sprite_frames():
    def clip(name, left):
        art = godot.resource(
            "AtlasTexture", atlas=godot.texture("hero.png"), region=(left, 0, 8, 10)
        )
        return {"name": name, "speed": 4, "loop": True, "frames": [{"texture": art}]}

    return godot.resource("SpriteFrames", animations=[clip("run", 8), clip("idle", 0)])


def animated_sprite():
    frames = sprite_frames()
    return [godot.node("Art", "AnimatedSprite2D", sprite_frames=frames, animation="idle")]


def played_sheet():
    def clip(frame):
        keys = {"times": godot.call("PackedFloat32Array", 0), "update": 1, "values": [frame]}
        track = {"type": "value", "path": godot.Raw('NodePath("Art:frame")'), "keys": keys}
        keyed = {f"tracks/0/{name}": value for name, value in track.items()}
        return godot.resource("Animation", keyed, length=0.25, loop_mode=1)

    clips = {"RESET": clip(0), "run": clip(1), "idle": clip(0)}
    library = godot.resource("AnimationLibrary", _data=clips)
    return [
        godot.sprite("Art", "hero.png", hframes=2, centered=True),
        godot.node("Moves", "AnimationPlayer", libraries={"": library}),
    ]


def level(*more, art=animated_sprite, flips=0, **floor):
    """The floor's physics starts at y 56, under a row of tiles that have none."""
    godot.scene("player.tscn", godot.node("Player", "CharacterBody2D"), *art())
    tiles = godot.tile_set("tiles.png", 2, {"0:0/0/physics_layer_0/polygon_0/points": LOWER_HALF})
    cells = [(x, 3, 0, 0, flips) for x in range(8)] + [(x, 2, 1) for x in range(8)] + [(0, 0, 1)]
    player = godot.instance("Player", "player.tscn", position=(40, 10))
    ground = godot.tile_layer("Tiles", tiles, *cells, **floor)
    return godot.scene("level.tscn", godot.node("Level"), ground, player, *more)


def frames_of(file, script=WALK):
    return film(file, script, view=(128, 64), scale=1)


def box_of(frame, *colours):
    rows, columns = np.nonzero(sum((frame == one).all(axis=2) for one in colours))
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


@pytest.mark.parametrize(("flips", "ground"), [(0, 56), (godot.DOWN, 48)])
@pytest.mark.parametrize("setting", ["", "set solid Tiles; "])
def test_drawn_feet_stand_on_the_polygons(flips, ground, setting):
    last = frames_of(level(flips=flips), setting + WALK)[-1]
    assert box_of(last, RED) == (98, ground - 6, 102, ground)


def test_a_layer_with_collisions_off_is_no_ground():
    level(collision_enabled=False)
    assert "gravity needs ground" in refusal(f"frame level.tscn -e '{WALK}'")


def rock(shape, at=(100, 40), **properties):
    return [
        godot.node("Rock", "StaticBody2D", position=at),
        godot.node("Rock/Shape", "CollisionShape2D", shape=shape, **properties),
    ]


@pytest.mark.parametrize(
    ("body", "ground"),
    [
        (rock(godot.resource("RectangleShape2D", size=(20, 8))), 36),
        (rock(godot.resource("RectangleShape2D", extents=(10, 8))), 32),
        (rock(godot.resource("CircleShape2D")), 30),
        (rock(godot.resource("CapsuleShape2D", radius=6, height=24)), 28),
        (rock(godot.resource("CircleShape2D"), disabled=True), 56),
        ([rock(None)[0], godot.node("Rock/Shape", "CollisionPolygon2D", polygon=LOWER_HALF)], 40),
    ],
)
def test_static_bodies_are_ground(body, ground):
    assert box_of(frames_of(level(*body))[-1], RED)[3] == ground


def test_from_above_physics_blocks_with_nothing_named():
    wall = rock(godot.resource("RectangleShape2D", size=(8, 60)), at=(70, 0))
    frames = frames_of(level(*wall), "walk Player to 100,14 speed 2; wait for Player")
    assert max(box_of(one, RED, GREEN)[3] for one in frames) > 30


@pytest.mark.parametrize("art", [animated_sprite, played_sheet])
@pytest.mark.parametrize(("goal", "nose"), [(100, 3), (4, 0)])
def test_a_scenes_sprite_runs_the_way_that_it_goes(art, goal, nose):
    frames = frames_of(level(art=art), WALK.replace("100", str(goal)))
    running = frames[-8]
    assert box_of(running, BLUE)[0] - box_of(running, GREEN)[0] == nose
    assert box_of(running, RED) is None
    assert box_of(frames[-1], GREEN) is None


def test_a_bodys_other_sprites_go_with_it():
    shadow = godot.sprite("Shadow", "shadow.png", position=(-2, 3), modulate=(1, 1, 0, 1))
    file = level(art=lambda: [shadow, *animated_sprite()])
    assert box_of(frames_of(file)[-1], (255, 255, 0)) == (98, 55, 102, 56)
    assert box_of(frames_of(file, f"actor Player tiles.png; {WALK}")[-1], (255, 255, 0)) is None


@pytest.mark.parametrize(
    ("file", "art"),
    [("player.tscn", played_sheet), ("player.tscn", animated_sprite), ("art.tres", played_sheet)],
)
def test_a_file_gives_art_and_lists_its_clips(file, art):
    godot.resource_file("art.tres", sprite_frames())
    script = f"actor twin {file} at 9,56; " + WALK.replace("Player", "twin")
    assert box_of(frames_of(level(art=art), script)[-8], GREEN)[3] == 56
    facts = json.loads(run(f"info {file} --json").stdout)
    clips = {one["name"]: one["durations_ms"] for one in facts["clips"]}
    assert clips == {"run": [250], "idle": [250]}
    assert "clips" not in json.loads(run("info level.tscn --json").stdout)


def test_files_with_no_sprite_are_refused():
    level()
    godot.resource_file("tiles.tres", godot.tile_set("tiles.png", 2))
    godot.scene("empty.tscn", godot.node("Empty"))
    assert "Name a SpriteFrames" in refusal("info tiles.tres")
    assert "shows no sprite" in refusal("frame level.tscn -e 'actor a empty.tscn at 1,1; wait 1'")
