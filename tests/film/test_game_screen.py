"""What a game's own screen and its player decide about the bare video and the whole picture."""

import numpy as np
import pytest
from PIL import Image

import scrollrender

from support import godot
from support.commands import run
from support.pictures import SAMPLES

RED, BLUE = (255, 0, 0), (0, 0, 255)


def level(*nodes, viewport=(80, 45), version=5):
    """Write a level of 640x320 pixels, with a post in every fourth cell."""
    godot.project(viewport=viewport, version=version)
    Image.new("RGB", (16, 16), "white").save("tiles.png")
    cells = [(x, y) for x in range(0, 40, 3) for y in (0, 4, 8, 12, 16, 19)]
    posts = godot.tile_layer("Posts", godot.tile_set("tiles.png", 1), *cells)
    return godot.scene("level.tscn", godot.node("Level"), *nodes, posts)


def sky(height=45, **properties):
    picture = Image.new("RGB", (40, height), RED)
    picture.paste(BLUE, (0, height * 2 // 3, 40, height))
    picture.putpixel((0, 1), (0, 255, 0))
    picture.save("sky.png")
    own = {"scroll_scale": (0, 0), "repeat_size": (40, 0)} | properties
    return godot.node("Sky", "Parallax2D", **own), godot.sprite("Sky/Picture", "sky.png")


def opening(file, size="320x180"):
    return next(scrollrender.frames(file, "showcase", preset="gif", size=size, details=True)).view


@pytest.mark.parametrize(
    ("viewport", "zoom", "version", "size", "width"),
    [
        ((80, 45), 1, 5, "320x180", 80),
        ((320, 180), 1, 5, "320x180", 320),
        ((320, 180), 2, 5, "320x180", 160),
        ((80, 45), 2, 4, "320x180", 160),
        ((320, 180), 1, 5, "80x46", 320),
    ],
)
def test_the_showcase_shows_as_much_as_the_game(viewport, zoom, version, size, width):
    camera = godot.node("Camera", "Camera2D", zoom=(zoom, zoom))
    assert opening(level(camera, viewport=viewport, version=version), size)[2] == width


@pytest.mark.parametrize(("height", "width"), [(40, 320 / 6), (45, 80)])
def test_the_showcase_comes_closer_if_the_sky_would_end_in_view(height, width):
    assert opening(level(*sky(height), viewport=(72, 40)))[2] == pytest.approx(width, abs=1)


@pytest.mark.parametrize("position", [(530, 200), (100, 70)])
def test_the_showcase_opens_on_the_player(position):
    left, top, width, height = opening(level(godot.node("Player", position=position)))
    assert (left + width / 2, top + height / 2) == pytest.approx(position, abs=1)


@pytest.mark.parametrize("flags", ["", "--whole"])
@pytest.mark.parametrize("repeat", [(40, 0), (0, 0)])
def test_a_sky_that_is_fixed_on_the_screen_covers_a_whole_picture(flags, repeat):
    run(f"frame {level(*sky(repeat_size=repeat), viewport=(40, 45))} {flags} -o whole.png")
    pixels = np.array(Image.open("whole.png").convert("RGB"))
    assert pixels.shape == (320, 640, 3)
    assert pixels.any(axis=2).all()
    assert (tuple(pixels[30, 620]), tuple(pixels[295, 620])) == (RED, BLUE)


@pytest.mark.parametrize("speed", [7, 30, -50])
def test_autoscroll_does_not_jump_where_a_loop_closes(speed):
    file = level(*sky(autoscroll=(speed, 0)))
    frames = scrollrender.frames(file, "start 16,16; wait 2s", view=(40, 8), fps=20, loop=True)
    marks = np.array([(one[1, :, 0] == 0).argmax() for one in frames])
    steps = (np.diff(marks, append=marks[0]) + 20) % 40 - 20
    assert 0 < abs(steps).max() <= abs(speed) / 20 + 1.5
    assert np.sign(steps[:5].sum()) == np.sign(speed)


def test_a_tile_is_as_large_as_its_scaled_world_makes_it():
    level()
    floor = godot.tile_layer("Floor", godot.tile_set("tiles.png", 1), (0, 0))
    file = godot.scene("big.tscn", godot.node("Level", scale=(5, 5)), floor)
    assert scrollrender.load_level(file).tile_size == (80, 80)


def test_the_sample_player_runs_to_the_goal_without_a_notice(caplog):
    script = (SAMPLES / "godot/valley.scroll").read_text()
    frames = scrollrender.frames(SAMPLES / "godot/valley.tscn", script, fps=2, details=True)
    lefts = [one.view[0] for one in frames]
    assert (lefts[0], lefts[-1]) == pytest.approx((0, 1008 - 320), abs=1)
    assert not caplog.records


def test_a_level_that_is_little_larger_than_the_screen_opens_whole():
    assert opening(level(viewport=(440, 220)), "1280x640")[2] == 640


def test_a_sky_stays_at_the_top_of_the_screen_when_the_camera_zooms_out():
    script = "start centre 320,160 zoom 0.5"
    (frame,) = scrollrender.frames(level(*sky()), script, view=(80, 46), scale=2)
    assert (frame[2:25] == RED).all(axis=2).mean() > 0.5
