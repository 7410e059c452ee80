"""Exact sizes, presets, and the hints that lead to them."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scrollrender
from scrollrender.film.opening import open_film

from support import ldtk
from support.commands import refusal, run, statuses
from support.pictures import blank, decode_animation, decode_video, film, load, whole
from support.tiled import plain_level


def enlarged(picture, scale):
    return picture.repeat(scale, 0).repeat(scale, 1)


@pytest.mark.parametrize("motion", ["pixel", "smooth"])
@given(st.tuples(st.integers(1, 120), st.integers(1, 120)), st.integers(1, 7))
def test_a_part_of_a_pixel_is_cropped(motion, size, scale):
    picture = plain_level()
    frame = film("level.tmx", "start 3,2", size=size, scale=scale, motion=motion)[0]
    assert np.array_equal(frame, enlarged(picture[2:, 3:130], scale)[: size[1], : size[0]])


@pytest.mark.parametrize("motion", ["pixel", "smooth"])
def test_a_view_is_centred_at_the_largest_scale(motion):
    picture, expected = plain_level(), blank(200, 100, (255, 0, 0))
    expected[5:95, 40:160] = enlarged(picture[:30, :40], 3)
    frames = film("level.tmx", "", size="200x100", view="40x30", background="red", motion=motion)
    assert np.array_equal(frames[0], expected)


@pytest.mark.parametrize("motion", ["pixel", "smooth"])
def test_a_small_level_is_centred_and_so_is_its_parallax(motion, caplog):
    far = {"type": "imagelayer", "image": "tiles.png", "parallaxx": 0.5, "parallaxy": 0.5}
    plain_level("level.tmx", (4, 2), 0, far)
    expected = blank(400, 200)
    expected[68:132, 136:264] = enlarged(whole("level.tmx"), 2)
    assert np.array_equal(
        film("level.tmx", "start 0,0", size=(400, 200), scale=2, motion=motion)[0], expected
    )
    assert not caplog.messages


def test_every_output_has_the_size():
    picture = enlarged(plain_level(), 4)[:50, 4:94]
    outputs = " ".join(f"-o a.{kind}" for kind in ("mp4", "webm", "gif", "webp", "apng"))
    said = run(f"render level.tmx -e 'right 1' --size 90x50 --scale 4 {outputs} -o f%d.png").stderr
    assert said.count("90x50") == 6
    assert np.array_equal(load("f1.png"), picture)
    for kind in ("gif", "webp", "apng"):
        assert np.array_equal(decode_animation(f"a.{kind}")[0][1], picture)
    for kind in ("mp4", "webm"):
        assert abs(decode_video(f"a.{kind}", 90, 50)[1] - picture.astype(int)).mean() < 3


def test_the_whole_level_in_an_exact_size():
    picture = plain_level(size=(4, 2))
    run("frame level.tmx --whole --size 200x100 -o a.png")
    assert np.array_equal(load("a.png"), np.pad(enlarged(picture, 3), ((2, 2), (4, 4), (0, 0))))
    run("frame level.tmx --whole --size 32x20 -o a.png")
    means = picture.reshape(16, 2, 32, 2, 3).mean(axis=(1, 3))
    assert abs(load("a.png")[2:18] - means).max() <= 0.5


def path_of(more):
    facts = json.loads(run(f"info level.tmx --json {more}").stdout)
    return facts["path"] | (facts["picture"] or {})


def test_what_is_given_wins_over_a_preset():
    plain_level(size=(90, 40))
    trailer = path_of("--preset trailer")
    assert (trailer["size"], trailer["fps"]) == ([1920, 1080], 60)
    assert 6 <= trailer["seconds"] <= 15
    assert path_of("--preset short")["size"] == [1080, 1920]
    changed = path_of("--preset trailer --size 720P -e 'set fps 30; wait 1s'")
    assert (changed["size"], changed["frames"]) == ([1280, 720], 31)
    Path("level.scroll").write_text("set preset short")
    assert path_of("") == path_of("-e showcase --preset short")


@pytest.mark.parametrize("line", ["level.tmx --script", "--script level.tmx"])
def test_the_printed_script_gives_the_same_frames(line):
    plain_level(size=(40, 20))
    printed = run(f"info {line} --preset trailer --size 160x90 --fps 5").stdout
    assert "showcase" not in printed
    chosen = {"preset": "trailer", "size": "160x90", "fps": 5}
    assert np.array_equal(film("level.tmx", printed), film("level.tmx", None, **chosen))


def test_a_printed_script_keeps_what_surrounds_the_showcase():
    plain_level(size=(40, 20))
    printed = run("info level.tmx -e 'tint red; showcase in 2s; wait 1f # Done.' --script").stdout
    assert printed.startswith("tint red; start ")
    assert printed.endswith("; wait 1f # Done.\n")
    assert path_of("--script 'wait 4f'")["frames"] == 5  # With a value, it is still -e.


def test_a_still_is_where_the_showcase_opens():
    plain_level(size=(40, 20))
    run("frame level.tmx --preset trailer --size 160x90 -o a.png")
    first = next(scrollrender.frames("level.tmx", preset="trailer", size="160x90"))
    assert np.array_equal(load("a.png"), first)


def test_a_batch_takes_a_preset():
    plain_level("levels/a.tmx", (40, 20))
    line = "batch levels --out out --format gif,png --preset trailer --size 160x90 --fps 5"
    line += " --baseline looks"
    run(f"{line} --update")
    assert load("out/a.gif").shape == load("out/a.png").shape == (90, 160, 3)
    run(line)
    plain_level("levels/a.tmx", (40, 20), 1)
    run(line, 1)
    assert statuses() == {"a.tmx": "changed"}


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("render --size 0x5 -o a.gif", 2, "or one of 720p, 1080p, 4k"),
        ("render -e 'set size 9000x9' -o a.gif", 1, "script:1:10: 9,000 is past the limit"),
        ("render --size 100x100 --view 320x256 -o a.gif", 1, "does not fit in the size 100x100"),
        ("render --size 99x99 --view 40x40 --scale 3 -o a.gif", 1, "at scale 3 does not fit"),
        ("render -e 'set size 99x99; set view 100x9' -o a.gif", 1, "script:1:26: "),
        ("render -e 'repeat 2; showcase; end' -o a.gif", 1, "cannot be repeated"),
        ("render --xray -e 'zoom 2' -o a.gif", 1, "script:1:6: --xray shows one screen"),
        ("render --xray --preset trailer -o a.gif", 2, "--xray has a size of its own"),
        ("render --chipset ocs -e 'to 4,4 zoom 2' -o a.gif", 1, "script:1:13: --chipset ocs"),
        ("budget -e 'zoom fit'", 1, "script:1:6: a real Amiga cannot zoom"),
    ],
)
def test_what_cannot_work_says_why(line, status, words):
    plain_level()
    assert words in refusal(f"{line} level.tmx", status)


@pytest.mark.parametrize(
    ("more", "hint"),
    [
        ("-e 'wait 1f' --view 600x100 -o a.gif", "--size"),
        ("-e 'wait 1f' --view 384x60 -o a.mp4", "4608x720. For an exact size, use --size"),
        ("-e 'right 2' --size 161x91 -o a.mp4", "padded to 162x92"),
        ("-e 'right 2' -o a.mp4", None),
    ],
)
def test_hints(more, hint):
    plain_level(size=(24, 16))
    *hints, _ = (
        line for line in run(f"render level.tmx {more}").stderr.splitlines() if "compil" not in line
    )
    assert [hint in line for line in hints] == [True] * bool(hint)


def test_a_project_s_other_levels_are_mentioned():
    ldtk.write_project("game.ldtk", ldtk.level("A", (16, 16)), ldtk.level("B", (48, 32)))
    assert "the first of 2 levels" in run("render game.ldtk -e 'wait 1f' -o a.gif").stderr
    assert "Levels: A, B" in run("info game.ldtk").stdout
    assert "first of" not in run("render game.ldtk --level B -e 'wait 1f' -o a.gif").stderr


def test_a_fade_in_opens_on_the_showcase():
    plain_level(size=(40, 20))
    script, chosen = "fade in 3f; showcase in 2s", {"size": "160x90", "fps": 5}
    faded = film("level.tmx", script, **chosen)
    assert np.array_equal(faded[3:], film("level.tmx", "showcase in 2s", **chosen))
    printed = run(f"info level.tmx -e '{script}' --size 160x90 --fps 5 --script").stdout
    assert np.array_equal(film("level.tmx", printed), faded)


def test_a_printed_script_names_its_level():
    ldtk.write_project("game.ldtk", ldtk.level("A", (16, 16)), ldtk.level("B b", (48, 32)))
    printed = run("info game.ldtk --level 'B b' --script").stdout
    assert open_film(Path("game.ldtk"), printed, {}).shot().level.size == (48, 32)


def test_a_still_keeps_the_script_s_zoom():
    picture = plain_level()
    run("frame level.tmx -e 'zoom 2' --view 40x20 --at 'centre 100,50' -o a.png")
    assert np.array_equal(load("a.png"), enlarged(picture[45:55, 90:110], 2))
