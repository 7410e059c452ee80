import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender.pixels.colours import to_hex
from scrollrender.shot.timeline import journey_offsets

from support.timelines import HERO, positions, timeline


@pytest.mark.parametrize(
    ("text", "xs"),
    [
        ("", [0]),
        ("right 10 speed 3", [0, 3, 6, 9, 10]),
        ("right 4", [0, 2, 4]),
        ("right 2 speed 0.5", [0, 1, 1, 2, 2]),
        ("start 9,0; left 5 in 2f", [9, 7, 4]),
        ("right 16 in 4f ease in", [0, 1, 4, 9, 16]),
        ("right 16 in 4f ease out", [0, 7, 12, 15, 16]),
        ("right 16 speed 4 ease in-out", [0, 2, 8, 14, 16]),
        ("wait 50ms", [0, 0, 0, 0]),
        ("jump 7,0; wait 1f", [0, 7, 7]),
        ("repeat 2; right 4; left 2; end", [0, 2, 4, 2, 4, 6, 4]),
        ("repeat 2; repeat 2; right 2; end; left 4 speed 4; end", [0, 2, 4, 0, 2, 4, 0]),
        ("repeat 0; right 4; end", [0]),
        ("RIGHT 4 Speed 4 # not; right 4\n\n  wait 1F;;", [0, 4, 4]),
    ],
)
def test_frames(text, xs):
    assert positions(text) == [(x, 0) for x in xs]


def test_speed_counts_along_the_longer_axis():
    assert positions("to 3,8 speed 4") == [(0, 0), (2, 4), (3, 8)]


def test_frame_n_shows_time_n_over_fps():
    assert timeline("wait 3f", fps=30).times_ms.tolist() == [0, 33, 66, 100]


def test_only_jumps_are_cuts():
    assert timeline("right 900 in 1f; jump 0,0").cuts.tolist() == [True, False, True]


def test_the_camera_stays_inside_with_one_warning(caplog):
    assert positions("jump 5000,-4; jump -1,5000") == [(0, 0), (1900, 0), (0, 920)]
    assert caplog.messages == [
        "path.scroll:1:1: a view at 5000,-4 would leave the level, so it is clamped to 1900,0."
    ]


@pytest.mark.parametrize(
    ("name", "corner"),
    [
        ("boss", (450, 260)),
        ("BOSS", (450, 260)),
        ('"Secret Room"', (850, 60)),
        ("cave", (850, 60)),
        ("moon", (750, 160)),  # Half as fast, so twice as far.
    ],
)
def test_a_name_is_centred(name, corner):
    assert positions(f"to {name} in 1f")[-1] == corner


def test_a_clamped_place_is_named(caplog):
    assert positions("to cave in 1f", view=(100, 300))[-1] == (850, 0)
    assert "a view of 'cave' would leave the level" in caplog.text


def test_follow_centres_along_the_route():
    path = [(150, 160), (153, 160), (156, 160), (156, 163), (156, 164)]
    assert positions("start 150,160; follow route speed 3") == path


def test_a_move_takes_no_frames_and_track_follows_it():
    made = timeline("wait 1f; move hero along route speed 3; track hero for 5f")
    offsets = [[0, 0], [0, 0], [3, 0], [6, 0], [6, 3], [6, 4], [6, 4]]
    assert journey_offsets(made.journeys[HERO], np.arange(7)).tolist() == offsets
    assert (made.camera[2:] - (158, 152)).tolist() == offsets[2:]


@pytest.mark.parametrize(
    ("text", "lights"),
    [
        ("fade out 2f", "#ffffff #808080 #000000"),
        ("fade in 2f", "#000000 #808080 #ffffff"),
        ("tint #4060ff in 1f; fade out 2f", "#ffffff #4060ff #203080 #000000"),
        ("tint navy; wait 1f # comment", "#000080 #000080"),
    ],
)
def test_light(text, lights):
    assert [to_hex(int(colour)) for colour in timeline(text).tint] == lights.split()


COMMANDS = ["right 7", "left 7", "down 3 speed 1", "wait 1f", "fade out 2f", "fade in 1f"]
COMMANDS += ["jump 5,5", "move hero along route", "track hero for 2f", "tint red"]


@given(st.lists(st.sampled_from(COMMANDS), max_size=4), st.integers(0, 6))
def test_repeat_equals_writing_it_out(commands, times):
    body = "".join(f"{command}\n" for command in commands)
    short, long = timeline(f"repeat {times}\n{body}end"), timeline(body * times)
    for column in ("camera", "tint", "cuts"):
        assert np.array_equal(getattr(short, column), getattr(long, column))
    frames = np.arange(len(long))
    for level_object, journey in long.journeys.items():
        assert np.array_equal(
            journey_offsets(short.journeys[level_object], frames), journey_offsets(journey, frames)
        )


@given(
    size=st.tuples(st.integers(100, 900), st.integers(80, 700)),
    pace=st.sampled_from(["", "speed 7", "speed 80", "in 9s", "in 9s ease in-out"]),
    start=st.sampled_from(["0,0", "9999,0", "300,9999"]),
)
def test_a_tour_shows_every_pixel(size, pace, start):
    seen = np.zeros(size[::-1], bool)
    for x, y in positions(f"start {start}; tour {pace}", size=size):
        seen[y : y + 80, x : x + 100] = True
    assert seen.all()


def test_how_long_a_tour_lasts(caplog):
    assert len(timeline("tour", size=(300, 80))) == 101
    assert len(timeline("tour", size=(100, 80))) == 101
    assert len(timeline("tour")) == 3000
    assert len(timeline("tour in 20s")) == 1001
    assert not caplog.messages
    timeline("tour in 1s")
    assert "too fast to show every pixel" in caplog.text


@pytest.mark.parametrize("before", ["", "wait 3f; "])
def test_a_repeat_follows_an_object_that_was_moving_before_it(before):
    # The first rounds end where they began, as the hero has yet to move by a whole pixel.
    start, body = f"start hero; move hero along route speed 0.05; {before}", "track hero for 2f\n"
    written_out = positions(start + body * 50)
    assert positions(f"{start}repeat 50; {body}end") == written_out
    assert written_out[-1][0] == written_out[0][0] + 5
