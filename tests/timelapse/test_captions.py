"""Cutting a caption to the picture's width."""

import pytest

from scrollrender.levels.sources import Sources
from scrollrender.overlays.fonts import read_font
from scrollrender.timelapse.frames import _shortened


@pytest.mark.parametrize(
    ("room", "shown"),
    [
        (0, "..."),
        (31, "..."),
        (32, "A..."),
        (56, "Add..."),
        (79, "Add a..."),
        (80, "Add a cave"),
    ],
)
def test_a_caption_keeps_all_the_letters_that_fit(room, shown):
    assert _shortened("Add a cave", read_font(None, Sources()), room) == shown  # Each is 8 wide.
