"""Zoom and exact positions in the timeline. The level is 2000×1000, and the view 100×80."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender.messages.errors import ScrollRenderError

from support.timelines import timeline


def zoomed(text):
    made = timeline(text, smooth=True, zooms=True)
    return np.column_stack([made.exact_camera, made.zoom]).round(6).tolist()


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        ("zoom 2", [[0, 0, 2]]),
        ("ZOOM 2x; zoom 1", [[0, 0, 1]]),
        ("zoom 4 in 2f", [[0, 0, 1], [0, 0, 2], [0, 0, 4]]),
        ("wait 1f; zoom 2; wait 1f", [[0, 0, 1], [0, 0, 1], [0, 0, 2]]),
        ("start -25,-20 zoom 2", [[-25, -20, 2]]),
        ("zoom 0.5", [[50, 40, 0.5]]),
        ("zoom fit", [[950, 460, 0.05]]),
        ("jump boss zoom 3", [[0, 0, 1], [450, 260, 3]]),
        ("to centre 60,50 zoom 4 in 2f", [[0, 0, 1], [5, 5, 2], [10, 10, 4]]),
        ("to center 54,40 speed 2 zoom 4", [[0, 0, 1], [2, 0, 2], [4, 0, 4]]),
        ("to 0,0 zoom 2", [[0, 0, 2]]),
        ("start 150,160; follow route zoom 4 in 2f", [[150, 160, 1], [155, 160, 2], [156, 164, 4]]),
        ("right 1 in 4f", [[n / 4, 0, 1] for n in range(5)]),
        ("repeat 2; zoom 2 in 1f; zoom 1 in 1f; end", [[0, 0, z] for z in (1, 2, 1, 2, 1)]),
    ],
)
def test_frames(text, frames, caplog):
    assert zoomed(text) == frames
    assert not caplog.messages


@given(st.sampled_from(["0.02", "0.3", "fit", "7"]), st.sampled_from(["0,0", "boss", "1900,920"]))
def test_the_zoomed_view_stays_inside_or_is_centred(zoom, start):
    frames = np.array(
        zoomed(f"start {start}; zoom {zoom} in 9f; tour in 30f; to 0,900 zoom 2 in 9f")
    )
    centres, halves = frames[:, :2] + (50, 40), (50, 40) / frames[:, 2:]
    slack = np.maximum((1000, 500) - halves, 0)
    assert (abs(centres - (1000, 500)) <= slack + 0.05).all()


def test_a_fit_stops_at_the_widest_view(caplog):
    made = timeline("zoom fit in 5f", size=(20000, 100), smooth=True, zooms=True)
    assert 100 / made.zoom[-1] == 8192
    assert made.exact_camera[-1].tolist() == [9950, 10]
    assert "stops at a view of 8,192" in caplog.text


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("zoom 0", 6, "must be above 0"),
        ("to boss zoom -1", 14, "must be above 0"),
        ("zoom 0.01", 6, "limit of 8,192"),
        ("zoom 1001", 6, "limit of 1,000"),
        ("zoom in", 6, "'in' is not a zoom"),
        ("to boss zoom 2 zoom 3", 16, "at most one 'zoom'"),
        ("to centre 5", 11, "two numbers"),
        ("zoom 2 in 1s; start 0,0", 15, "Use 'jump'"),
    ],
)
def test_mistakes(text, column, words):
    with pytest.raises(ScrollRenderError, match=f"path.scroll:1:{column}: .*{words}"):
        zoomed(text)


@pytest.mark.parametrize("ease", ["linear", "in-out"])
def test_zoom_fit_keeps_one_point_of_the_level_still_on_the_screen(ease):
    frames = np.array(zoomed(f"start 600,460; zoom fit in 20f ease {ease}"))
    centre_x, zoom = frames[:, 0] + 50, frames[:, 2]
    still = (centre_x[0] * zoom[0] - centre_x[-1] * zoom[-1]) / (zoom[0] - zoom[-1])
    on_screen = (still - centre_x) * zoom
    assert (centre_x[0], centre_x[-1]) == (650, 1000)
    assert on_screen == pytest.approx(on_screen[0], abs=0.01)
