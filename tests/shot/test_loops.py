"""Seamless loops, and the whole level animated."""

import json
from fractions import Fraction
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender.shot.loops import looped
from scrollrender.shot.timeline import still_timeline

from support.commands import run
from support.pictures import DUSK, decode_animation, film, load, save, solid
from support.tiled import animation, plain_level, tile_layer, tiled_map, tileset, write


def camera_xs(script, **more):
    picture = plain_level()
    frames = film("level.tmx", script, view="40x30", loop=True, **more)
    return [
        next(x for x in range(99) if np.array_equal(one, picture[:30, x : x + 40]))
        for one in frames
    ]


@pytest.mark.parametrize(
    ("script", "xs"),
    [
        ("right 6", [0, 2, 4, 6, 4, 2]),
        ("right 4; left 4", [0, 2, 4, 2]),
        ("right 2; jump 50,0; right 2", [0, 2, 50, 52, 50, 2]),
        ("wait 3f", [0, 0, 0]),
        ("right 2", [0, 2]),
        ("", [0]),
    ],
)
def test_no_frame_is_doubled(script, xs):
    assert camera_xs(script) == xs


def test_objects_and_tints_come_back_too():
    script = "start 80,170; move hero along route; tint red in 5f"
    frames = film(DUSK, script, view="60x40", loop=True, show_layer="actors")
    assert len(frames) == 10
    lit = (frames[..., 0] != frames[:, :1, :1, 0]).any(axis=1)
    lefts = lit.argmax(axis=1)
    assert abs(lefts[1:5] - lefts[:5:-1]).max() <= 2
    assert lefts[5] - lefts[0] >= 8
    assert np.array_equal(frames[1:5, 0, 0], frames[:5:-1, 0, 0])


def blinkers(*periods_ms, **more):
    """A row of tiles that each show red 1 to 4 in a period."""
    save(
        "tiles.png", np.hstack([solid(16, 16, n % 4 + 1, 0, 0) for n in range(4 + len(periods_ms))])
    )
    tiles = [
        animation(4 + n, *((tile, period // 4) for tile in range(4)))
        for n, period in enumerate(periods_ms)
    ]
    cells = tile_layer([[5 + n for n in range(len(periods_ms))]], **more)
    write("map.tmx", tiled_map((len(periods_ms), 1), [tileset("tiles.png", tiles=tiles)], cells))


@given(st.integers(40, 200), st.sampled_from([400, 520, 700]), st.sampled_from([25, 50, 60]))
def test_animations_complete_whole_cycles(count, period, fps):
    blinkers(period)
    reds = film("map.tmx", f"wait {count}f", loop=True, fps=fps)[:, 0, 0, 0]
    runs = [(red, len(list(run))) for red, run in groupby(reds)]
    cycles = int(round(1000 * count / fps) / period + 0.5)
    assert [red for red, _ in runs] == [1, 2, 3, 4] * cycles
    assert np.ptp([length for _, length in runs]) <= 2


def test_a_large_retiming_gets_a_notice(caplog):
    blinkers(1000, 60_000)
    reds = film("map.tmx", "wait 2s", loop=True)[:, 0, 16, 0]
    assert set(reds) == {1}
    assert "an animation of 60 s stands still" in caplog.text


def test_the_whole_level_for_one_common_period(caplog):
    blinkers(400, 560, parallaxx=0.5)
    frames = film("map.tmx", "right 4", whole=True)
    times = np.arange(140) * 20
    assert frames.shape == (140, 16, 32, 3)
    assert np.array_equal(frames[:, 0, ::16, 0].T, [times // 100 % 4 + 1, times // 140 % 4 + 1])
    assert not caplog.messages


def test_a_long_period_is_retimed_to_ten_seconds():
    blinkers(1004, 996)
    assert len(film("map.tmx", None, whole=True)) == 500


def test_the_whole_level_is_the_poster_at_scale_1():
    run(f"render '{DUSK}' --whole --fps 1 -o a.apng")
    run(f"frame '{DUSK}' --whole -o a.png")
    frames, _ = decode_animation("a.apng")
    assert np.array_equal(frames[0], load("a.png"))
    assert not np.array_equal(frames[0], frames[1])


@pytest.mark.parametrize(("size", "bars"), [("1000x400", 72), ("240x100", 18)])
def test_the_whole_level_in_an_exact_size(size, bars):
    plain_level()
    (frame,) = film("level.tmx", None, whole=True, size=size)
    assert np.flatnonzero(frame.any(axis=(1, 2)))[0] == bars


def test_the_gif_preset_loops_unless_told_not_to():
    plain_level(size=(60, 30))
    lengths = [
        json.loads(run(f"info level.tmx --json --preset gif -e 'right 20' {more}").stdout)["path"][
            "frames"
        ]
        for more in ("", "--no-loop")
    ]
    assert lengths == [20, 11]


def test_a_film_goes_there_and_back():
    plain_level()
    Path("film.scroll").write_text("set view 9x9; shot level.tmx; right 4; shot level.tmx; down 4")
    once = film("film.scroll", None)
    assert np.array_equal(film("film.scroll", None, loop=True), [*once, *once[-2:0:-1]])


def test_the_way_back_cuts_where_the_way_out_did():
    corners = np.array([[0, 0], [0, 0], [50, 0], [50, 0], [50, 0]])
    timeline = looped(still_timeline(corners, np.arange(5)), Fraction(50))
    assert timeline.camera[:, 0].tolist() == [0, 0, 50, 50, 50, 50, 50, 0]
    assert np.flatnonzero(timeline.cuts).tolist() == [0, 2, 7]
