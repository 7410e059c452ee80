"""Shots, dissolves, and where titles fall."""

import json
import re
import tracemalloc
from collections import deque
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scrollrender
from scrollrender.film import assembly
from scrollrender.messages.errors import ScrollRenderError

from support import ldtk
from support.commands import refusal, run, statuses
from support.pictures import (
    DUSK,
    colours_in,
    decode_animation,
    film,
    load,
    noise,
    save,
    solid,
    whole,
)
from support.tiled import plain_level, tiled_map
from support.tiled import write as write_map

SMALL = "set view 40x30\n"


def play(text, name="film.scroll", **settings):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return film(name, None, **settings)


def mistakes(text):
    with pytest.raises(ScrollRenderError) as caught:
        play(text)
    return re.findall(r"^film.scroll:(\d+):\d+: (.*)", str(caught.value), re.MULTILINE)


@pytest.fixture(autouse=True)
def _levels(_isolated):
    plain_level("a.tmx")
    plain_level("deep/b c.tmx", seed=1)


def test_shots_follow_one_another_each_with_its_own_clock():
    frames = play(
        f"{SMALL}shot '{DUSK}'; start 600,160; wait 9f\nshot a.tmx; right 4\n"
        f"SHOT '{DUSK}'; start 600,160; wait 9f"
    )
    dusk = film(DUSK, "start 600,160; wait 9f", view="40x30")
    assert np.array_equal(frames, [*dusk, *film("a.tmx", "right 4", view="40x30"), *dusk])


@given(st.integers(0, 6), st.sampled_from(["", "set scale 3", "set scale 4; set motion smooth"]))
def test_a_dissolve_takes_its_share(count, more):
    old, new = (film(name, f"{SMALL}{more}; right 3 in 5f") for name in ("a.tmx", "deep/b c.tmx"))
    frames = play(
        f"{SMALL}{more}\nshot ../a.tmx; right 3 in 5f\n"
        f"dissolve {count}f\nshot 'b c.tmx'; right 3 in 5f",
        "deep/f.scroll",
    )
    shares = np.arange(1, count + 1).reshape(-1, 1, 1, 1) / (count + 1)
    mixed = old[6 - count :] * (1 - shares) + new[:count] * shares
    assert abs(frames - np.concatenate([old[: 6 - count], mixed, new[count:]])).max() <= 0.51


def test_a_shot_s_settings_are_its_own_and_flags_win():
    text = f"{SMALL}set background red\nshot a.tmx; set hide-layer ground; wait 0f\n"
    text += "shot a.tmx; wait 0f\nshot a.tmx; set hide-layer ground; set background blue; wait 0f"
    bare, ground, blue = play(text)
    assert (colours_in(bare), colours_in(blue)) == ({(255, 0, 0)}, {(0, 0, 255)})
    assert np.array_equal(ground, film("a.tmx", SMALL)[0])
    assert colours_in(play(text, background="lime")[[0, 2]]) == {(0, 255, 0)}


def test_the_first_shot_gives_the_size():
    ldtk.write_project(
        "game.ldtk", ldtk.level("A", (16, 16)), ldtk.level("B", (20, 10), __bgColor="#ff0000")
    )
    text = "shot a.tmx; set view 40x30; wait 1f\nshot game.ldtk level B; wait 0f\n"
    text += "shot a.tmx; set view 20x15; wait 0f"
    frames = play(text)
    assert frames.shape == (4, 30, 40, 3)
    assert colours_in(frames[2]) == {(255, 0, 0)}
    assert np.array_equal(frames[3], film("a.tmx", "", view="20x15", scale=2)[0])
    run("render film.scroll -o a.apng -o f%d.png")
    assert np.array_equal(load("f3.png"), frames[3])
    assert np.array_equal(decode_animation("a.apng")[0][-1], frames[3].repeat(2, 0).repeat(2, 1))


def test_a_shot_without_commands_is_a_showcase():
    text = "set size 96x54; set fps 4\nshot a.tmx # Here.\nshot a.tmx; wait 1f"
    frames = play(text)
    assert np.array_equal(frames[:-2], film("a.tmx", "showcase", size="96x54", fps=4))
    assert np.array_equal(play(run("info film.scroll --script").stdout), frames)


def test_all_mistakes_come_at_once():
    found = mistakes(
        "set music none.ogg\nwait 1s\nshot gone.tmx\nrihgt 4\nshot a.tmx\nset fps 9\nto nowhere\n"
        "image lost.png for 1s\nshot a.tmx; wait 2f\ndissolve 1s\nshot a.tmx; wait 2f\n"
        "shot a.tmx; set scroller xlimited; set view 9x9; down 4\ndissolve 1f"
    )
    words = ["none.ogg", "before the first", "gone.tmx", "'right'", "whole film", "'nowhere'"]
    words += ["lost.png", "room for 3", "cannot scroll", "needs a 'shot'"]
    assert [int(line) for line, _ in found] == [1, 2, 3, 4, 6, 7, 8, 10, 12, 13]
    assert all(word in text for word, (_, text) in zip(words, found, strict=True))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("title Squirrel Run for 1s", "in quotes"),
        ("title 'a'", "expected 'for'"),
        ("title 'a' for 1s at middle", "Choose from top"),
        ("title 'a' for 1s size 1.5", "whole number"),
        ("title 'a' for 1s colour #12", "not a colour"),
        ("shot deep/b c.tmx", "in quotes"),
        ("repeat 2; shot a.tmx", "needs an 'end'"),
    ],
)
def test_mistyped_lines(line, words):
    ((_, text),) = mistakes(f"shot a.tmx; wait 1f\n{line}")
    assert words in text


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("render a.tmx -p film.scroll -o a.gif", 1, "in the place of the level"),
        ("render film.scroll -e tour -o a.gif", 2, "its own script"),
        ("render plain.scroll -o a.gif", 1, "names no level"),
        ("render film.scroll --xray -o a.gif", 2, "is for one level"),
        ("budget film.scroll", 2, "is for one level"),
        ("render film.scroll -o tiles.png", 2, "one PNG cannot"),
        ("frame film.scroll -o deep/tiles.png", 2, "uses this file"),
    ],
)
def test_refusals(line, status, words):
    Path("film.scroll").write_text("shot a.tmx; wait 1f\nshot 'deep/b c.tmx'; wait 1f")
    Path("plain.scroll").write_text("wait 1f")
    assert words in refusal(line, status)


def test_frame_info_and_batch_take_a_film():
    frames = play(f"{SMALL}shot a.tmx; right 8\ndissolve 2f\nshot 'deep/b c.tmx'; down 8")
    run("frame film.scroll --time 4f -o a.png")
    assert np.array_equal(load("a.png"), frames[4])
    facts = json.loads(run("info film.scroll --json").stdout)
    assert facts["path"]["frames"] == len(frames) == 8
    assert [(one["name"], one["first_frame"]) for one in facts["shots"]] == [("a", 0), ("b c", 3)]
    line = "batch film.scroll --out out --format apng --baseline looks"
    run(f"{line} --update")
    assert len(decode_animation("out/film.apng")[0]) == 8
    run(line)
    plain_level("deep/b c.tmx", seed=2)
    run(line, 1)
    assert statuses() == {"film.scroll": "changed"}


def test_a_level_is_loaded_once_however_far_apart_its_shots(monkeypatch):
    loaded, read_level = [], assembly.read_level
    monkeypatch.setattr(
        assembly, "read_level", lambda file, *more: loaded.append(file) or read_level(file, *more)
    )
    ride = "start 80,170; move hero along route; wait 5f"
    others = "shot a.tmx; wait 0f\nshot 'deep/b c.tmx'; wait 0f\nshot deep/../a.tmx; wait 0f"
    frames = play(f"{SMALL}shot '{DUSK}'; {ride}\n{others}\nshot '{DUSK}'; {ride}")
    assert len(loaded) == 3
    assert np.array_equal(frames[:6], film(DUSK, ride, view="40x30"))
    assert np.array_equal(frames[-6:], frames[:6])


def test_many_shots_need_the_memory_of_about_two():
    save("big.png", noise(512, 512))
    for number in range(20):
        write_map(
            f"{number}.tmx", tiled_map((32, 32), [], {"type": "imagelayer", "image": "big.png"})
        )

    def peak(count):
        shots = (f"shot {number}.tmx; wait 4f" for number in range(count))
        Path("film.scroll").write_text("\ndissolve 2f\n".join(shots))
        tracemalloc.start()
        deque(scrollrender.frames("film.scroll"), maxlen=0)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    peak(2)  # Kernels load.
    assert peak(20) < 1.5 * peak(2)


def test_captions_take_no_frames_and_lie_above_dissolves_but_below_fades():
    save("logo.png", solid(8, 8, 255, 0, 255))
    path = "shot a.tmx; wait 4f; {}wait 20f\ndissolve 9f\nshot a.tmx; wait 20f; tint #808080; "
    path += "wait 5f; fade out 2f; fade in 2f; wait 31f"
    plain, shown = (play(SMALL + path.format(more)) for more in ("", "image logo.png for 1s; "))
    differ = np.flatnonzero((plain != shown).any(axis=(1, 2, 3)))
    assert (differ[0], differ[-1], len(differ)) == (5, 54, 49)
    assert shown[[20, 40, 42], 15, 20].tolist() == [[255, 0, 255], [255, 0, 255], [128, 0, 128]]


def test_a_title_in_a_level_s_own_script(caplog):
    script = "title '50% #1; {n}' for 1s colour #f00 at top; wait 40f"
    plain, shown = (film("a.tmx", text, view="200x100") for text in ("wait 40f", script))
    rows = np.flatnonzero((plain[20] != shown[20]).any(axis=(1, 2)))
    assert rows[-1] < 50
    assert (255, 0, 0) in colours_in(shown[20])
    assert "the film ends before" in caplog.text


def test_a_whole_level_in_a_film_lasts_as_long_as_its_commands():
    frames = play(
        "set size 480x128\nshot a.tmx; set whole; wait 4f; fade out 2f\nshot a.tmx; wait 0f"
    )
    assert len(frames) == 8
    assert np.array_equal(frames[4], whole("a.tmx"))
    assert not frames[6].any()


def test_a_missing_font_is_one_mistake_and_hides_no_other():
    found = mistakes(
        "set font no.ttf\nshot a.tmx\ntitle a for 1s; title b for 1s\nimage no.png for 1s"
    )
    assert [line for line, _ in found] == ["1", "4"]
    assert not any("film.scroll" in text for _, text in found)
