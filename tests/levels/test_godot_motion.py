"""What moves by itself in a Godot scene, and what moves with the camera."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from support import godot
from support.godot import animation, call, node, player, resource, sprite, texture, track
from support.godot_stage import HEIGHT, WIDTH, painted, played, stage
from support.pictures import film, largest_error, noise, save, solid


@pytest.fixture
def strip():
    return save("strip.png", noise(16, 4))


@pytest.fixture
def poses(strip):
    return [save(f"{at}.png", one) for at, one in enumerate(np.split(strip, 4, axis=1))]


def showing(poses, numbers):
    return [painted((poses[number], 0, 0)) for number in numbers]


@pytest.mark.parametrize(
    ("properties", "loops", "numbers"),
    [
        ({"frame": 1}, True, [1, 1, 1, 1, 1, 1]),
        ({"autoplay": "run"}, True, [0, 1, 1, 2, 0, 1]),
        ({"autoplay": "run", "frame": 2}, True, [2, 0, 1, 1, 2, 0]),
        ({"autoplay": "run", "speed_scale": 0.5}, True, [0, 0, 1, 1, 1, 1]),
        ({"autoplay": "run"}, False, [0, 1, 1, 2, 2, 2]),
        ({"autoplay": "run", "frame": 1}, False, [1, 1, 2, 2, 2, 2]),
    ],
)
def test_an_animated_sprite(poses, properties, loops, numbers):
    frames = [
        {"duration": one, "texture": texture(f"{at}.png")} for at, one in enumerate((1, 2, 1))
    ]
    run = {"name": "run", "speed": 10, "loop": loops, "frames": frames}
    own = {"sprite_frames": resource("SpriteFrames", animations=[run]), "animation": "run"}
    hero = node("Hero", "AnimatedSprite2D", centered=False, **own, **properties)
    assert_array_equal(played(hero, frames=6), showing(poses, numbers))


@pytest.mark.parametrize(
    ("loop_mode", "speed", "numbers"),
    [(0, 1, [0, 3, 3, 1, 1, 1]), (1, 1, [0, 3, 3, 1, 0, 3]), (1, 2, [0, 3, 0, 3, 0, 3])],
)
def test_a_player_changes_frames(poses, loop_mode, speed, numbers):
    steps = animation(0.4, track("A:frame", {0: 0, 0.1: 3, 0.3: 1}, update=1), loop_mode=loop_mode)
    nodes = sprite("A", "strip.png", hframes=4), player(steps, speed_scale=speed)
    assert_array_equal(played(*nodes, frames=6), showing(poses, numbers))


def test_a_player_changes_frames_by_their_column_and_row(poses):
    keys = {0: call("Vector2i", 2, 0), 0.1: call("Vector2i", 1, 0)}
    steps = animation(0.2, track("A:frame_coords", keys, update=1))
    film = played(sprite("A", "strip.png", hframes=4), player(steps), frames=3)
    assert_array_equal(film, showing(poses, [2, 1, 2]))


@pytest.mark.parametrize(
    ("length", "loop_mode", "lefts"),
    [
        (0.2, 0, [0, 10, 20, 20, 20, 20]),
        (0.4, 1, [0, 10, 20, 10, 0, 10]),
        (0.2, 2, [0, 10, 20, 10, 0, 10]),
    ],
)
@pytest.mark.parametrize(("path", "end"), [("Lift:position", (20, 0)), ("Lift:position:x", 20)])
def test_a_player_moves_a_parent(strip, length, loop_mode, lefts, path, end):
    keys = {0: (0, 0) if isinstance(end, tuple) else 0, 0.2: end}
    moves = player(animation(length, track(path, keys), loop_mode=loop_mode))
    film = played(node("Lift"), sprite("Lift/A", "strip.png", position=(1, 2)), moves, frames=6)
    assert_array_equal(film, [painted((strip, left + 1, 2)) for left in lefts])


def test_a_player_shows_what_was_saved_hidden(strip):
    blinks = player(animation(0.3, track("A:visible", {0: False, 0.1: True}, update=1)))
    film = played(sprite("A", "strip.png", visible=False), blinks, frames=4)
    on, off = painted((strip, 0, 0)), painted()
    assert_array_equal(film, [off, on, on, off])


def test_a_player_fades_a_sprite():
    save("grey.png", solid(4, 4, 200, 200, 200))
    keys = {0: call("Color", 1, 1, 1, 1), 0.2: call("Color", 1, 0, 1, 0)}
    fades = player(animation(0.2, track("A:modulate", keys), loop_mode=0))
    film = played(sprite("A", "grey.png"), fades, frames=4)
    expected = np.array([(200, 200, 200), (100, 50, 100), (0, 0, 0), (0, 0, 0)])
    assert largest_error(film[:, 0, 0], expected) <= 1


def test_a_player_that_nothing_starts_moves_nothing(poses):
    idle = player(animation(0.2, track("A:frame", {0: 1, 0.1: 2})), autoplay="")
    film = played(sprite("A", "strip.png", hframes=4), idle, frames=2)
    assert_array_equal(film, showing(poses, [0, 0]))


def test_godot_3_plays_sprites_and_players(poses):
    run = {"name": "default", "speed": 10, "frames": [texture("0.png"), texture("1.png")]}
    frames = resource("SpriteFrames", animations=[run])
    moves = animation(
        0.2, track("A:position", {0: (0, 0), 0.2: (8, 0)}), loop_mode=None, loop=False
    )
    film = played(
        node("A", "AnimatedSprite", frames=frames, playing=True, centered=False),
        node("Player", "AnimationPlayer", autoplay="go", anims__go=moves),
        frames=4,
        version=2,
    )
    assert_array_equal(film, [painted((poses[at % 2], min(4 * at, 8), 0)) for at in range(4)])


def panned(*nodes, **more):
    """The views whose left edges are at 0, 20, 40 and 60, a tenth of a second apart."""
    level = stage(*nodes, size=(400, HEIGHT), **more)
    return film(level, "start 0,0; right 80 speed 20", fps=10, view=(WIDTH, HEIGHT))[:4]


def row_of(picture, left, top, step):
    return [(picture, left + step * copy, top) for copy in range(-9, 9)]


def test_parallax_2d_replaces_its_position(strip):
    far = node("Far", "Parallax2D", scroll_scale=(0.5, 1), scroll_offset=(30, 5), position=(9, 9))
    views = panned(far, sprite("Far/A", "strip.png"))
    assert_array_equal(views, [painted((strip, 30 - 10 * at, 5)) for at in range(4)])


@pytest.mark.parametrize(("scale", "drift"), [(0.25, 0), (0.25, -30), (1, 70), (0, 20)])
@pytest.mark.parametrize("kind", ["sprite", "tiles"])
def test_parallax_2d_repeats_and_scrolls_by_itself(strip, kind, scale, drift):
    own = {"scroll_scale": (scale, 1), "repeat_size": (23, 0), "autoscroll": (drift, 0)}
    art = sprite("Far/A", "strip.png", position=(2, 7))
    if kind == "tiles":
        cells = [(at, 0, at) for at in range(4)]
        tiles = godot.tile_set("strip.png", 4, size=4)
        art = godot.tile_layer("Far/A", tiles, *cells, position=(2, 7))
    views = panned(node("Far", "Parallax2D", repeat_times=4, **own), art)
    step = round(drift / 10 - 20 * scale)
    assert_array_equal(views, [painted(*row_of(strip, 2 + step * at, 7, 23)) for at in range(4)])


@pytest.mark.parametrize(
    ("own", "step"),
    [
        ({"scroll_scale": (0.25, 1), "autoscroll": (70, 0)}, -5),
        ({"scroll_scale": (0.25, 1), "ignore_camera_scroll": True}, -20),
        ({"scroll_scale": (0.25, 0), "follow_viewport": False}, -25),
    ],
    ids=["autoscroll needs a repeat", "camera ignored", "viewport not followed"],
)
def test_parallax_2d_s_overrides(strip, own, step):
    views = panned(node("Far", "Parallax2D", **own), sprite("Far/A", "strip.png", position=(30, 5)))
    assert_array_equal(views, [painted((strip, 30 + step * at, 5)) for at in range(4)])


@pytest.mark.parametrize(("version", "kind"), [(3, "Sprite2D"), (2, "Sprite")])
def test_a_parallax_background_mirrors_behind_the_world(strip, poses, version, kind):
    motion = {"motion_scale": (0.5, 1), "motion_offset": (3, 1), "motion_mirroring": (70, 0)}
    views = panned(
        node("Near", kind, texture=texture("2.png"), centered=False, position=(5, 0)),
        node("Sky", "ParallaxBackground"),
        node("Sky/Far", "ParallaxLayer", **motion),
        node("Sky/Far/A", kind, texture=texture("strip.png"), centered=False),
        version=version,
    )
    expected = [
        painted(*row_of(strip, 3 - 10 * at, 1, 70), (poses[2], 5 - 20 * at, 0)) for at in range(4)
    ]
    assert_array_equal(views, expected)
