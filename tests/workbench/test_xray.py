import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from scrollrender.pixels.colours import unpack
from scrollrender.settings.options import SCROLLERS
from scrollrender.workbench import bitmap_view
from scrollrender.workbench.xray import MARGIN, TOP

from support.commands import refusal, run
from support.pictures import film, load
from support.tiled import plain_level

BITMAP_X = 320 + 2 * MARGIN


@pytest.fixture
def picture():
    return plain_level(size=(60, 30))


def trace(script, more=""):
    run(f"render level.tmx -e '{script}' -o - --trace trace.jsonl {more}")
    return [json.loads(line) for line in Path("trace.jsonl").read_text().splitlines()]


def marked(pixels, colour):
    return (pixels == unpack(colour)[:3]).all(axis=-1)


@pytest.mark.parametrize(
    "settings", [{"scroller": name} for name in SCROLLERS] + [{"layout": "planes"}, {"fetch": 4}]
)
def test_the_screen_is_untouched_and_the_visible_area_is_outlined(picture, settings):
    way = "down" if settings.get("scroller") == "yunlimited2" else "right"
    frames = film("level.tmx", f"{way} 200 speed 67", xray=True, **settings)
    screens = frames[:, TOP : TOP + 256, MARGIN : MARGIN + 320]
    assert np.array_equal(screens, film("level.tmx", f"{way} 200 speed 67", **settings))
    outlines = marked(frames[:, TOP : TOP + 289, BITMAP_X:], bitmap_view.VISIBLE).sum(axis=(1, 2))
    assert (outlines > 2 * 256 + 320).all()


def test_the_visible_area_wraps_round_the_bitmap(picture):
    (frame,) = film("level.tmx", "start 200,0", xray=True)
    bitmap = frame[TOP : TOP + 256, BITMAP_X : BITMAP_X + 352]
    assert np.flatnonzero(marked(bitmap[100], bitmap_view.VISIBLE)).tolist() == [183, 216]


def test_a_still_shows_the_state_that_the_path_led_to(picture):
    script = "right 37 speed 1; left 2 speed 1"
    run(f"frame level.tmx -e '{script}' --frames 39 --xray -o a.png")
    still = load("a.png")
    assert np.array_equal(still, film("level.tmx", script, xray=True)[39])
    assert marked(still[TOP : TOP + 256, BITMAP_X:], bitmap_view.SAVED).sum() >= 2 * 16


def test_the_trace_follows_the_registers(picture):
    records = trace("right 400 speed 1; left 1")
    assert [record["frame"] for record in records] == list(range(402))
    assert [record["cut"] for record in records] == [True] + [False] * 401
    states = [record["playfields"][0] for record in records]
    for x, state in enumerate(states[:401]):
        assert 8 * state["pointers"][0] - (state["bplcon1"] & 15) == x
        assert [after - before for before, after in pairwise(state["pointers"])] == [44] * 3
    assert {(state["blit_count"], len(state["blits"])) for state in states[1:]} == {(1, 1)}
    assert [state["saved_word"]["direction"] for state in states[-2:]] == ["right", "left"]


def test_the_trace_has_the_video_split(picture):
    splits = [record["playfields"][0]["split"] for record in trace("down 100 speed 50")]
    assert [split and split["line"] for split in splits] == [None, 222, 172]


def test_without_a_playfield_there_is_no_x_ray(picture):
    assert "Drop --xray" in refusal("frame level.tmx --xray --hide-layer ground -o a.png")


def test_a_leap_costs_one_fill_however_far_it_is():
    picture = plain_level(size=(1000, 2))
    frames = film("level.tmx", "right 15000 in 1f; left 3")
    assert np.array_equal(frames, [picture[:, x : x + 320] for x in (0, 15000, 14998, 14997)])
    assert trace("right 15000 in 1f")[1]["playfields"][0]["blit_count"] < 2 * 22 * 2
