"""GIF, WebP and APNG, read back by Pillow."""

import numpy as np
import pytest
from PIL import Image, ImageSequence

from scrollrender import render

from support.pictures import DUSK, colours_in, decode_animation, film, noise, save
from support.tiled import plain_level, tiled_map, write


@pytest.mark.parametrize("ending", ["gif", "webp", "apng"])
@pytest.mark.parametrize(
    ("level", "script", "settings"),
    [
        ("level.tmx", "right 9 speed 3", {}),
        (DUSK, "right 9 speed 3", {}),
        (DUSK, "right 4; fade out 2f; fade in 2f; right 4", {}),
        (DUSK, "right 4; tint red in 1f; tint white in 1f", {"shading": "palette"}),
    ],
    ids=["one playfield", "parallax", "a palette that returns", "palette shading"],
)
def test_frames_are_exact(ending, level, script, settings):
    plain_level()
    render(level, f"out.{ending}", script, view="101x75", **settings)
    frames, durations = decode_animation(f"out.{ending}")
    expected = film(level, script, view="101x75", scale=2, **settings)
    assert np.array_equal(frames.repeat(np.array(durations, int) // 20, axis=0), expected)


@pytest.mark.parametrize("fps", [7, 24, 30, "30000/1001", 50, 60, 144])
def test_a_gif_keeps_its_duration(fps, caplog):
    plain_level()
    render("level.tmx", "out.gif", "right 100 speed 1", view="32x16", fps=fps)
    _, durations = decode_animation("out.gif")
    rate = 30000 / 1001 if isinstance(fps, str) else fps
    assert abs(sum(durations) - 101_000 / rate) <= 5
    assert min(durations) >= 20
    assert ("frames are dropped" in caplog.text) == (rate > 50)


@pytest.mark.parametrize("ending", ["webp", "apng"])
@pytest.mark.parametrize("script", ["right 59 speed 1", "right 30 speed 1; wait 29f"])
def test_other_animations_keep_theirs(ending, script):
    plain_level()
    render("level.tmx", f"out.{ending}", script, view="32x16", fps=60)
    assert sum(decode_animation(f"out.{ending}")[1]) == pytest.approx(1000, abs=2)


def scroll_over(image, script):
    save("image.png", image)
    size = image.shape[1] // 16, image.shape[0] // 16
    write("map.tmx", tiled_map(size, [], {"type": "imagelayer", "image": "image.png"}))
    render("map.tmx", "out.gif", script, view="64x64", scale=1)
    return decode_animation("out.gif")[0], film("map.tmx", script, view="64x64")


def test_each_frame_may_have_its_own_256_colours(caplog):
    image = np.hstack([noise(64, 64, seed, colours=256) for seed in range(3)])
    frames, expected = scroll_over(image, "jump 64,0; jump 0,0; jump 128,0")
    assert np.array_equal(frames, expected)
    assert not caplog.messages


def test_crowded_frames_share_one_palette_with_a_notice(caplog):
    y, x = np.mgrid[:64, :128]
    frames, expected = scroll_over(
        np.dstack([2 * x, 4 * y, x + y]).astype(np.uint8), "right 64 speed 16"
    )
    assert len(colours_in(frames)) <= 256
    assert np.array_equal(frames[0, :, 16:], frames[1, :, :-16]), "nothing flickers"
    assert abs(frames.astype(int) - expected).mean() < 5
    assert caplog.text.count("quantised") == 1


@pytest.mark.parametrize("ending", ["webp", "apng"])
@pytest.mark.parametrize("fps", [90, 91, 120, 1000])
def test_no_delay_is_so_short_that_browsers_stretch_it(ending, fps, caplog):
    plain_level()
    render("level.tmx", f"out.{ending}", "right 299 speed 1", view="32x16", fps=fps)
    _, durations = decode_animation(f"out.{ending}")
    assert min(durations) > 10
    assert sum(durations) == pytest.approx(300_000 / fps, abs=10)
    assert ("frames are dropped" in caplog.text) == (fps > 90)


@pytest.mark.parametrize("ending", ["gif", "webp", "apng"])
def test_a_levels_holes_scroll_and_stay_clear(ending):
    image = np.dstack([noise(64, 64, 1, colours=20)[..., :3], np.full((64, 64), 255, np.uint8)])
    image[8:24, 20:30] = 0
    save("image.png", image)
    write("map.tmx", tiled_map((4, 4), [], {"type": "imagelayer", "image": "image.png"}))
    script = "start 0,0; right 12 speed 4"
    render("map.tmx", f"out.{ending}", script, view="32x64", scale=1, background="transparent")
    with Image.open(f"out.{ending}") as decoded:
        frames = np.array([one.convert("RGBA") for one in ImageSequence.Iterator(decoded)])
    frames[frames[..., 3] == 0] = 0
    assert np.array_equal(frames, [image[:, left : left + 32] for left in (0, 4, 8, 12)])
