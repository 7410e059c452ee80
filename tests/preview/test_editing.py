"""What clicks, drags and switches make of a script's text."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.preview.editing import MapPoint, with_move, with_stop_moved, with_walk
from scrollrender.preview.script_lines import name_words, parsed, without
from scrollrender.preview.switches import check_switched, with_layer_switched

from support.pictures import noise, save
from support.preview import session_of
from support.tiled import plain_level, random_cells, tile_layer, tiled_map, tileset, write

MOVE = "to centre 90,60 in 2s ease in-out"
POINT = MapPoint(90, 60)
FILM = "film.scroll"


def opened(text, **flags):
    Path(FILM).touch()
    return session_of(text, FILM if "shot " in text else "level.tmx", **flags)


def clicked(session, shot=0):
    text = session.text
    return session.rewrite(text, lambda film: with_move(text, film, shot, POINT), lambda _: None)


@pytest.mark.parametrize(
    ("before", "shot", "after"),
    [
        ("", 0, "MOVE\n"),
        ("wait 1s # Hm.\n\n", 0, "wait 1s # Hm.\nMOVE\n\n"),
        ("repeat 2\n  left 1\nend\nfade out 1s", 0, "repeat 2\n  left 1\nend\nMOVE\nfade out 1s"),
        ("left 1; fade out 1s", 0, "left 1; MOVE; fade out 1s"),
        (
            "tint #888; wait 1f; fade out 1s to #fff",
            0,
            "tint #888; wait 1f; MOVE; fade out 1s to #fff",
        ),
        (
            "A\n  wait 9f\n\n# Two\ndissolve 1f\nB",
            0,
            "A\n  wait 9f\n  MOVE\n\n# Two\ndissolve 1f\nB",
        ),
        ("A\n\twait 9f\n# Two\n# More\nB", 0, "A\n\twait 9f\n\tMOVE\n# Two\n# More\nB"),
        ("A; wait 1f; wipe 1f; B", 0, "A; wait 1f; MOVE; wipe 1f; B"),
        ("B\nA\n  fade out 1f\n", 1, "B\nA\n  MOVE\n  fade out 1f\n"),
    ],
)
def test_a_move_is_added_to_its_shot(before, shot, after):
    def spelt(text):
        return text.replace("A", "shot level.tmx").replace("B", "shot level.tmx; wait 9f")

    plain_level()
    assert clicked(opened(spelt(before), view="40x30"), shot) == spelt(after).replace("MOVE", MOVE)


@pytest.mark.parametrize(
    "text",
    [
        "set view 64x48\nshot level.tmx\n\n# Two\nshot level.tmx\n  wait 1f",
        "set preset review\nshot level.tmx\n  title Hi for 1s\nshot level.tmx\n  wait 1f",
        "set preset review\n",
        "set preset review\nshowcase\n",
        "set view 64x48\ntitle Hi for 1s\n",
        "shot tiles.png\n  title Hi for 1s\n",
    ],
)
def test_a_move_is_added_to_the_path_that_the_tool_chose(text):
    plain_level(size=(30, 12))
    session = opened(text)
    before, titles = session.film.shots[0], [one.frames for one in session.film.overlays]
    clicked(session)
    after, count = session.film.shots[0], len(before.timeline)
    assert count > 25
    assert len(after.timeline) == count + 2 * session.film.settings.fps
    assert np.array_equal(after.timeline.exact_camera[:count], before.timeline.exact_camera)
    assert after.framing.scale == before.framing.scale
    assert [one.frames for one in session.film.overlays] == titles


def test_the_map_changes_nothing_while_it_shows_an_earlier_script():
    plain_level()
    session = opened("shot level.tmx; wait 1f\nshot level.tmx; wait 1f\nshot level.tmx; wait 1f")
    session.show(session.text.replace("shot", "shto", 1))
    with pytest.raises(ScrollRenderError, match="Mend the mistakes"):
        clicked(session, 1)


def test_a_click_that_would_be_a_mistake_is_refused():
    plain_level()
    session = opened("wait 1f")
    state = session.state
    with pytest.raises(ScrollRenderError, match=r"Nothing was changed.*there is no place 'man'"):
        session.rewrite("wait 1f", lambda _: with_walk("wait 1f", 0, "man", POINT), lambda _: None)
    assert (session.text, session.state) == ("wait 1f", state)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("wait 1s\nfade out 1s", "wait 1s\nWALK\ntrack man\nfade out 1s"),
        ("walk man to a\ntrack Man\n", "walk man to a\nWALK\ntrack Man\n"),
        ("walk man to a; wait for man", "walk man to a; WALK; wait for man"),
        ("track man for 1s", "track man for 1s\nWALK\ntrack man"),
    ],
)
def test_a_walk_is_added_where_it_is_seen(before, after):
    assert with_walk(before, 0, "man", POINT) == after.replace("WALK", "walk man to 90,60")


@pytest.mark.parametrize(
    ("before", "column", "after"),
    [
        ("start 'a b' zoom 2 # Hm.", 1, "start centre 90,60 zoom 2 # Hm."),
        ("wait 1s; right 40 speed 3; up 2", 10, "wait 1s; to centre 90,60 speed 3; up 2"),
        ("  TO centre 4 , 5 in 1s", 3, "  TO centre 90,60 in 1s"),
        ("leap man to gate height 9", 1, "leap man to 90,60 height 9"),
        ("actor at a.png at 1,2 facing left", 1, "actor at a.png at 90,60 facing left"),
    ],
)
def test_a_dragged_stop_keeps_the_rest_of_its_line(before, column, after):
    assert with_stop_moved(f"# Top\n{before}", 2, column, POINT) == f"# Top\n{after}"


@given(st.text(min_size=1, max_size=8))
def test_any_name_that_is_added_reads_back(name):
    if name_words(name):
        (command,) = parsed(with_stop_moved("to a", 1, 1, MapPoint(0, 0, name))).commands
        assert command.target.text == name


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("X\nup 1", "up 1"),
        ("  X # Why", "  # Why"),
        ("X; up 1; X; X", "up 1"),
        ("up 1; X # Hm", "up 1 # Hm"),
    ],
)
def test_a_removed_command_leaves_its_neighbours(before, after):
    script = parsed(before.replace("X", "set loop"))
    assert without(script, [one for one in script.statements if one.keyword == "set"]) == after


@pytest.fixture
def layered():
    def layer(name, **more):
        return tile_layer(random_cells(4, 4), name=name, **more)

    save("tiles.png", noise(128, 16))
    group = {"type": "group", "name": "far", "layers": [layer("trees"), layer("blue sky")]}
    layers = group, layer("ground"), layer("notes", visible=False)
    write("level.tmx", tiled_map((4, 4), [tileset("tiles.png")], *layers))


def switched(session, name, is_on, shot=0):
    text = session.text
    return session.rewrite(
        text,
        lambda film: with_layer_switched(text, film, shot, name, is_on=is_on),
        lambda film: check_switched(film, shot, name, is_on=is_on),
    )


def switches(session, shot=0):
    rows = session.state["film"]["shots"][shot]["layers"]
    return {one["name"]: one["is_on"] for one in rows if one["name"] != "far"}


@pytest.mark.parametrize("head", ["", "set hide-layer FAR\n", "set show-layer far # Mine\n"])
def test_each_switch_changes_its_layer_alone(layered, head):
    session = opened(f"{head}wait 1f\n")
    expected = switches(session)
    assert list(expected) == ["notes", "ground", "blue sky", "trees"]
    for name in ["trees", "notes", "blue sky", "ground", "trees", "notes"]:
        expected[name] = not expected[name]
        text = switched(session, name, expected[name])
        assert switches(session) == expected
    assert ("# Mine" in text) == ("# Mine" in head)


def test_a_switch_writes_in_its_shot_and_takes_that_back(layered):
    text = "set hide-layer trees\nshot level.tmx\n  wait 1f\nshot level.tmx\n  wait 1f\n"
    session = opened(text)
    assert switched(session, "blue sky", False, 1).endswith(
        'wait 1f\nshot level.tmx\n  set hide-layer "blue sky"\n  wait 1f\n'
    )
    assert switched(session, "blue sky", True, 1) == text
    with pytest.raises(ScrollRenderError, match="before the first shot"):
        switched(session, "trees", True)
    assert session.text == text


def test_a_group_has_a_switch_and_is_hidden_by_its_name(layered):
    session = opened("wait 1f")
    rows = [
        (one["name"], one["is_in_group"]) for one in session.state["film"]["shots"][0]["layers"]
    ]
    assert rows[2:] == [("far", False), ("blue sky", True), ("trees", True)]
    assert switched(session, "far", False) == "set hide-layer far\nwait 1f"
    assert switched(session, "trees", True) == 'set hide-layer "blue sky"\nwait 1f'
    assert switched(session, "far", True) == "wait 1f"
