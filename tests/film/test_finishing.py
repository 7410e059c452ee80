"""Wipes, coloured fades, shakes and chosen speeds."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender.film.opening import open_film

from support.commands import refusal, run
from support.pictures import colours_in, film, noise, save
from support.tiled import plain_level, random_cells, tile_layer

SMALL = "set view 40x30\n"
ORANGE = np.array([255, 128, 0])


@pytest.fixture(autouse=True)
def _levels(_isolated):
    plain_level("a.tmx")
    plain_level("b.tmx", seed=1)
    save("holes.png", noise(60, 40, holes=0.5))


def play(text, **settings):
    Path("film.scroll").write_text(SMALL + text)
    return film("film.scroll", None, **settings)


def cameras(script):
    return open_film(Path("a.tmx"), SMALL + script, {}).shots[0].timeline.exact_camera


@pytest.mark.parametrize(
    "more", ["", "set scale 3", "set scale 2; set motion smooth", "set background transparent"]
)
def test_a_wipe_brings_the_new_shot_in_from_the_left(more):
    old, new = (film(name, f"{SMALL}{more}; right 3 in 5f") for name in ("a.tmx", "holes.png"))
    frames = play(f"{more}\nshot a.tmx; right 3 in 5f\nwipe 4f\nshot holes.png; right 3 in 5f")
    expected = np.concatenate([old, new[4:]])
    for number in range(4):
        edge = old.shape[2] * (number + 1) // 5
        expected[2 + number, :, :edge] = new[number, :, :edge]
    assert np.array_equal(frames, expected)


def test_a_title_fades_with_the_shot_on_each_side_of_a_wipe():
    frames = play(
        "shot a.tmx; title WWWW for 12f size 1; fade out 0s to red; wait 12f\nwipe 3f\n"
        "shot b.tmx; wait 3f"
    )
    assert (frames[11, :, 20:] == (255, 0, 0)).all()
    assert (frames[11, :, :20] != film("b.tmx", SMALL + "wait 1f")[0, :, :20]).any()


@pytest.mark.parametrize("more", ["", "title Hi for 6f", "zoom 1.5", "tint navy"])
def test_a_fade_mixes_the_picture_with_its_colour(more):
    plain = film("a.tmx", f"{SMALL}{more}; wait 8f")
    shares = np.array([0, 1, 2, 3, 4, 3, 2, 1, 0]).reshape(-1, 1, 1, 1) / 4
    frames = film("a.tmx", f"{SMALL}{more}; fade out 4f to #ff8000; fade in 4f")
    assert abs(frames - (plain * (1 - shares) + ORANGE * shares)).max() <= 2
    assert (frames[4] == ORANGE).all()


def test_a_fade_comes_from_its_colour_and_a_later_one_from_black():
    frames = film("a.tmx", f"{SMALL}fade in 2f from white ease in; fade out 1f")
    assert (frames[0] == 255).all()
    assert not frames[-1].any()


def test_a_coloured_fade_over_nothing_can_be_laid_on_any_colour():
    script = f"{SMALL}title Hi for 4f; fade out 4f ease out to #ff8000"
    clear = film("holes.png", script, background="transparent")
    alpha = clear[..., 3:] / 255
    laid = clear[..., :3] * alpha + np.array([0, 0, 128]) * (1 - alpha)
    assert abs(laid - film("holes.png", script, background="navy")).max() <= 2


def test_a_loop_returns_to_the_colour_that_it_starts_with():
    frames = film("a.tmx", f"{SMALL}fade in 2f from white; fade out 2f to red", loop=True)
    assert np.array_equal(frames[5:], frames[3:0:-1])
    assert len(frames) == 8


def test_a_coloured_fade_keeps_to_a_palette():
    frames = film("a.tmx", f"{SMALL}fade out 4f to white", shading="palette")
    level = film("a.tmx", "wait 1f", view="480x128", shading="palette")
    assert colours_in(frames) <= colours_in(level) | {(0, 0, 0)}
    assert frames[-1].mean() > frames[0].mean()


@given(
    st.sampled_from(["0,0", "440,98", "200,50", "1,97"]),
    st.integers(1, 200),
    st.sampled_from(["", "set motion smooth"]),
)
def test_a_shake_is_felt_stays_inside_and_leaves_the_path_alone(start, strength, more):
    path = "wait 10f; to 100,40 in 5f"
    steady = cameras(f"{more}; start {start}; {path}")
    shaken = cameras(f"{more}; start {start}; shake {strength} for 10f; {path}")
    jolts = abs(shaken - steady).max(axis=1)
    assert jolts[1:10].all()
    assert not jolts[[0, *range(10, 16)]].any()
    assert (jolts[1:11] <= np.ceil(np.linspace(strength, 0, 10) + 1e-9)).all()
    assert np.array_equal(shaken, shaken.clip(0, (440, 98)))


def test_a_repeated_shake_shakes_each_time_and_shows_the_level_there():
    script = "start 100,50; repeat 3; shake 4 for 3f; wait 5f; end"
    places = cameras(script).astype(int)
    assert np.flatnonzero((places != (100, 50)).any(axis=1)).tolist() == [1, 2, 6, 7, 11, 12]
    level = film("a.tmx", "wait 1f", view="480x128")[0]
    assert np.array_equal(
        film("a.tmx", SMALL + script), [level[y : y + 30, x : x + 40] for x, y in places]
    )


def test_a_shake_that_cannot_be_seen_gets_a_notice(caplog):
    cameras("wait 1f; shake 4 for 1s")
    cameras("set view 480x128; shake 4 for 1s; wait 1s")
    assert "the shot ends before" in caplog.messages[0]
    assert "no room to shake" in caplog.messages[1]


def test_chosen_parallax_is_as_the_editor_would_set_it():
    cells, path = random_cells(30, 8, 3, least=0), f"{SMALL}to 50,40 in 4f"
    plain_level("own.tmx", (30, 8), 0, tile_layer(cells, name="Far", parallaxx=0.5, parallaxy=2))
    plain_level("bare.tmx", (30, 8), 0, tile_layer(cells, name="Far"))
    expected = film("own.tmx", path)
    assert not np.array_equal(film("bare.tmx", path), expected)
    assert np.array_equal(film("bare.tmx", f"set parallax far 0.5,2; {path}"), expected)
    assert np.array_equal(film("bare.tmx", path, parallax="Far=.5,2"), expected)
    assert np.array_equal(film("bare.tmx", path, parallax={"Far": (0.5, 2)}), expected)
    assert np.array_equal(film("own.tmx", path, parallax={"Far": 1}), film("bare.tmx", path))


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        ("set parallax Nope 0.5", "1:14: there is no layer 'Nope'"),
        ("set parallax Far fast", "is not a layer and its speed"),
        ("wipe 1s", "a 'wipe' stands once between two shots"),
        ("fade out 1s to whit", "1:16: 'whit' is not a colour"),
        ("shake 4", "expected 'for'"),
        ("sound none.wav; wait 1s", "1:7: none.wav: cannot read the sound"),
    ],
)
def test_mistakes_are_located(script, problem):
    assert problem in refusal(f"render a.tmx -e '{script}' -o out.mp4")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("dissolve 2f", "wipe 2f"),
        ("to white", "to red"),
        ("shake 2", "shake 3"),
        ("picture 1", "picture 0.5"),
    ],
)
def test_a_comparison_notices(old, new):
    text = (
        f"{SMALL}shot a.tmx; shake 2 for 3f; wait 3f\ndissolve 2f\n"
        "shot holes.png; set parallax picture 1; fade out 3f to white"
    )
    Path("old.scroll").write_text(text)
    Path("new.scroll").write_text(text.replace(old, new))
    run("diff old.scroll new.scroll", 1)
