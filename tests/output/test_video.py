"""Videos are decoded again, and compared with the frames that went in."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender import render
from scrollrender.output import video
from scrollrender.output.encoder import Encoder
from scrollrender.output.yuv import YuvConverter
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import from_channels

from support.pictures import DUSK, LAGOON, decode_video, ffmpeg, film, noise
from support.tiled import plain_level


def psnr(file, frames, scale):
    length, rows, columns, _ = frames.shape
    decoded = decode_video(file, columns * scale, rows * scale)
    assert len(decoded) == length
    squares = 0
    for shown, frame in zip(decoded, frames, strict=True):  # One frame fits the CPU's cache.
        wanted = frame.repeat(scale, axis=1).astype(np.float32).reshape(rows, 1, -1)
        errors = shown.reshape(rows, scale, -1) - wanted
        squares += float(np.vdot(errors, errors))
    return 10 * np.log10(255**2 * decoded.size / squares)


def description(file):
    return ffmpeg("-i", f"file:{file}").stderr.decode()


def test_an_mp4_plays_anywhere():
    plain_level(size=(30, 16))
    render("level.tmx", "out.mp4", "right 48", fps=30)
    stream = description("out.mp4")
    for fact in ("h264", "yuv420p(tv, bt709, progressive)", "1280x1024", "30 fps", "00:00:00.83"):
        assert fact in stream
    data = Path("out.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize("ending", ["mp4", "webm"])
@pytest.mark.parametrize("level", [DUSK, LAGOON, "level.tmx"], ids=["dusk", "lagoon", "noise"])
def test_the_default_quality_reaches_45_db(level, ending):
    plain_level(size=(30, 16))
    script = "right 60 speed 5; fade out 3f"
    render(level, f"out.{ending}", script)
    assert psnr(f"out.{ending}", film(level, script), 4) >= 45


@pytest.mark.parametrize("ending", ["mp4", "webm"])
def test_qualities(ending):
    frames, found = film(DUSK, "right 20", view="96x64"), []
    for quality in ("draft", "good", "best", "lossless"):
        render(DUSK, f"{quality}.{ending}", "right 20", view="96x64", scale=2, quality=quality)
        if quality != "lossless":
            found.append(psnr(f"{quality}.{ending}", frames, 2))
    assert found == sorted(found)
    lossless = decode_video(f"lossless.{ending}", 192, 128)
    assert np.array_equal(lossless, frames.repeat(2, axis=1).repeat(2, axis=2))


@pytest.mark.parametrize(
    ("view", "scale", "size"),
    [("320x200", None, "1280x800"), ("480x270", None, "1920x1080"), ("33x21", 3, "100x64")],
)
def test_sizes_are_padded_and_never_resampled(view, scale, size):
    plain_level()
    render("level.tmx", "out.mp4", "", view=view, scale=scale)
    assert f" {size}," in description("out.mp4").replace(" [", ",")


@pytest.mark.parametrize("name", ["-y.mp4", "http:x.mp4", "a b'c;d %d é.mp4", "UPPER.MP4"])
def test_a_file_name_is_only_a_name(name):
    plain_level()
    assert render("level.tmx", name, "right 4", view="32x32", scale=1) == [Path(name)]
    assert len(decode_video(name, 32, 32)) == 3


@given(st.integers(1, 70), st.integers(1, 9), st.integers(1, 9), st.booleans())
def test_yuv_equals_the_bt709_formulas(width, height, scale, is_indexed):
    rng = np.random.default_rng(width)
    palette, indices = rng.integers(0, 256, (99, 3)), rng.integers(0, 99, (height, width), np.uint8)
    frame = (
        Frame(indices, from_channels(palette))
        if is_indexed
        else Frame(from_channels(palette[indices]))
    )
    rgb = palette[indices].repeat(scale, axis=0).repeat(scale, axis=1) / 255
    rgb = np.pad(rgb, [(0, side % 2) for side in rgb.shape[:2]] + [(0, 0)], "edge")
    luma = rgb @ (0.2126, 0.7152, 0.0722)
    blue, red = (
        (128 + 224 * (rgb[..., part] - luma) / reach).reshape(len(rgb) // 2, 2, -1, 2).mean((1, 3))
        for part, reach in ((2, 1.8556), (0, 1.5748))
    )
    expected = np.concatenate([16 + 219 * luma, blue, red], axis=None)
    assert (
        abs(
            YuvConverter((width * scale, height * scale)).convert(frame._replace(scale=scale))
            - expected
        ).max()
        <= 1
    )


@given(st.integers(1, 30), st.integers(1, 30), st.integers(1, 6))
def test_a_frame_s_own_scale_and_crop_give_what_its_picture_does(half_width, half_height, scale):
    size = 2 * half_width, 2 * half_height
    pixels = from_channels(noise(-(-size[0] // scale), -(-size[1] // scale), colours=99))
    frame = Frame(pixels, None, scale, size)
    converted = YuvConverter(size).convert(frame)
    assert np.array_equal(converted, YuvConverter(size).convert(frame.enlarged()))


@pytest.mark.parametrize(
    ("level", "settings"),
    [(DUSK, {"view": "33x21", "scale": 6}), ("level.tmx", {"size": "200x96", "scale": 4})],
)
def test_frames_that_ffmpeg_enlarges_give_the_same_file(level, settings, monkeypatch):
    plain_level()
    piped, start = [], Encoder.start
    monkeypatch.setattr(Encoder, "start", lambda *given: piped.append(given[2]) or start(*given))
    render(level, "small.mp4", "start 90,80; right 6; wait 2f; fade out 2f", **settings)
    monkeypatch.setattr(video, "LEAST_PIPED_SCALE", 99)
    render(level, "plain.mp4", "start 90,80; right 6; wait 2f; fade out 2f", **settings)
    assert piped == ["yuv444p", "yuv420p"]
    assert Path("small.mp4").read_bytes() == Path("plain.mp4").read_bytes()


def test_a_scale_at_which_ffmpeg_would_drift_keeps_its_pixels_square(monkeypatch):
    render(DUSK, "usual.mp4", "start 90,200; right 2", view="128x2", scale=30)
    monkeypatch.setattr(video, "LEAST_PIPED_SCALE", 99)
    render(DUSK, "plain.mp4", "start 90,200; right 2", view="128x2", scale=30)
    assert Path("usual.mp4").read_bytes() == Path("plain.mp4").read_bytes()
