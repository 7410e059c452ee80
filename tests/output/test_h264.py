"""An MP4 at the default quality keeps to what players and sites accept."""

import os
import re
from fractions import Fraction
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest

from scrollrender import render
from scrollrender.output import h264
from scrollrender.output.encoder import Encoder
from scrollrender.output.h264 import RateLimits, mp4_options
from scrollrender.output.rate_watch import RateWatch
from scrollrender.output.sink import StreamInfo

from support.commands import leftovers
from support.pictures import DUSK, ffmpeg


def packets(file):
    """List each frame's size, and whether it is a keyframe."""
    lines = ffmpeg("-i", file, "-c", "copy", "-f", "framecrc", "-").stdout.decode().splitlines()
    return [(int(line.split(",")[4]), "F=" not in line) for line in lines if line[0] != "#"]


def test_it_is_high_profile_with_a_keyframe_every_five_seconds():
    render(DUSK, "a.mp4", "right 110 speed 1", view="64x48", scale=2, fps=10)
    assert b"h264 (High)" in ffmpeg("-i", "a.mp4").stderr
    assert [at for at, (_, is_key) in enumerate(packets("a.mp4")) if is_key] == [0, 50, 100]


def test_noise_keeps_to_the_peak_rate_and_to_its_level():
    np.random.default_rng(1).integers(0, 256, 90 * 320 * 360, np.uint8).tofile("noise.yuv")
    # The settings are those for 1080p, but small noise is enough to pass the cap.
    stream = StreamInfo((1920, 1080), 90, Fraction(60), layers_slide=True)
    source = "-f", "rawvideo", "-s", "320x240", "-r", "60", "-i", "noise.yuv"
    log = ffmpeg(*source, *mp4_options("good", stream), "a.mp4").stderr.decode()
    sizes = [size for size, _ in packets("a.mp4")]
    assert 15e6 < 8 * np.convolve(sizes, np.ones(60)).max() <= 25e6
    assert "profile High, level 3.1" in log  # It is the lowest that allows 16 Mbit/s.
    p4x4 = 0x20
    assert not int(re.search(r"analyse=\w+:(\w+)", log)[1], 16) & p4x4


@pytest.mark.parametrize("frames", [4, 90], ids=["at its end", "on the way"])
@pytest.mark.parametrize(("cap", "passes"), [((90_000, 9000), 1), ((9000, 2), 2)])
def test_a_pan_is_encoded_again_with_the_cap_only_if_it_needs_that(
    cap, passes, frames, monkeypatch
):
    starts, start = [], Encoder.start
    monkeypatch.setattr(Encoder, "start", lambda *given: starts.append(given) or start(*given))
    monkeypatch.setattr(h264, "FULL_HD_PIXELS", 128 * 96)
    monkeypatch.setattr(h264, "USUAL_CAP", cap)
    render(DUSK, ["a.mp4", "a.webm"], f"right {frames} speed 1", view="64x48", scale=2, fps=60)
    assert len(packets("a.mp4")) == len(packets("a.webm")) == frames + 1
    assert len(starts) == 1 + passes
    assert (b"vbv_maxrate" in Path("a.mp4").read_bytes()) == (passes == 2)
    assert not leftovers()


def test_the_rate_is_logged_by_a_name_that_ffmpeg_can_open_on_windows(monkeypatch):
    starts, start = [], Encoder.start
    monkeypatch.setattr(Encoder, "start", lambda *given: starts.append(given) or start(*given))
    monkeypatch.setattr(h264, "FULL_HD_PIXELS", 128 * 96)
    if os.name == "posix":  # The program's name may be relative, though it runs elsewhere.
        Path("own").symlink_to(imageio_ffmpeg.get_ffmpeg_exe())
        monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", "./own")
    Path("José 森").mkdir()
    render(DUSK, "José 森/a.mp4", "right 4 speed 1", view="64x48", scale=2)
    [(*_, options)] = starts  # With no log, it would be encoded again.
    assert options[options.index("-vstats_file") + 1].isascii()
    assert [file.name for file in Path("José 森").iterdir()] == ["a.mp4"]


def test_any_second_counts_towards_the_rate():
    watch = RateWatch(video := Path("a.mp4"), log := Path("log"), RateLimits(3, 100, 99))
    verdicts = []
    for text in ("f_size= 40\nf_size= 40\nf_size= 20\n", "f_size= 10\nf_size= 7", "1\n"):
        with log.open("a") as file:
            file.write(text)
        verdicts.append(watch.is_too_high())
    assert (verdicts, watch.frames_seen) == ([False, False, True], 5)
    video.write_bytes(bytes(101))
    assert [watch.is_far_too_high(frames) for frames in (3, 4)] == [True, False]
