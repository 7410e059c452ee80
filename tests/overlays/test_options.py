"""The options of `title` and `image`, from the script to the frames."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scrollrender.compare.films import Comparison
from scrollrender.film.opening import open_film
from scrollrender.film.player import play_film
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import collected_notices

from support.pictures import DUSK

MARK = (255, 0, 254)  # The level has no such colour.


@pytest.fixture(autouse=True)
def logo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (6, 4), MARK).save("logo.png")


def film(script, **flags):
    return open_film(DUSK, script, {"size": (160, 120), "scale": 1, **flags})


def pictures(film):
    player = play_film(film)
    return [player.frame(number).enlarged().rgb() for number in range(len(film))]


def box(picture):
    rows, columns = np.nonzero((picture == MARK).all(axis=2))
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


def opaque_frames(film):
    return [number for number, one in enumerate(pictures(film)) if box(one)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("at top-left", (6, 6, 12, 10)),
        ("at top-right", (148, 6, 154, 10)),
        ("at Bottom-Left", (6, 110, 12, 114)),
        ("size 2 at bottom-right", (142, 106, 154, 114)),
        ("size 10", (50, 40, 110, 80)),
    ],
)
def test_places_and_sizes(options, expected):
    assert box(pictures(film(f"image logo.png always {options}; wait 1f"))[0]) == expected


def test_a_size_that_does_not_fit_is_reduced_with_a_notice():
    with collected_notices() as notices:
        left, _, right, _ = box(pictures(film("image logo.png always size 99; wait 1f"))[0])
    assert right - left == 6 * 26
    assert any("at size 99, and is drawn at size 26" in one for one in notices)


@pytest.mark.parametrize(("corner", "side"), [("top-left", 0), ("top-right", 2)])
def test_the_lines_of_a_title_in_a_corner_keep_to_its_side(corner, side):
    script = f'title "HHHHHHHHHHHHHHHH HH" always size 1 colour #ff00fe at {corner}; wait 1f'
    picture = pictures(film(script))[0]
    first, second = box(picture[:16]), box(picture[16:])
    assert first[side] == second[side] and first[2 - side] != second[2 - side]


@pytest.mark.parametrize(
    ("before", "options", "opaque"),
    [
        ("", "for 6f fade 0", range(7)),
        ("start 8,0", "fade 0 s for 6f", range(7)),
        ("wait 2f", "for 6f fade 0ms", range(3, 9)),
        ("", "for 0f fade 0", []),
        ("", "for 6f", range(3, 5)),
        ("", "for 6f fade 1f", range(2, 6)),
        ("", "for 7f fade 9s", [4]),
        ("wait 2f", "always", range(13)),
        ("wait 2f", "always fade 2f", range(2, 11)),
    ],
)
def test_times_and_fades(before, options, opaque):
    assert opaque_frames(film(f"{before}\nimage logo.png {options}\nwait 10f")) == list(opaque)


@pytest.mark.parametrize("shots", [1, 2])
def test_always_lasts_through_shots_and_loops(shots):
    shot = f'shot "{DUSK.as_posix()}"\nright 4 in 4f\n'
    Path("film.scroll").write_text(f"set loop on\n{shot * shots}image logo.png always")
    with collected_notices() as notices:
        looping = open_film(Path("film.scroll"), None, {"size": (160, 120)})
    assert opaque_frames(looping) == list(range(len(looping))) and len(looping) > 5 * shots
    assert not any("ends before" in one for one in notices)


def test_a_repeat_shows_an_overlay_that_is_always_on_once():
    assert len(film("repeat 3\nimage logo.png always\nwait 1f\nend").overlays) == 1


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("", "expected 'for' or 'always'"),
        ("for 1s always", "'for' or 'always', not both"),
        ("always fade 2", "not a duration"),
        ("always fade 0,5s", "decimals with a point"),
        ("always size 1.5", "whole number"),
        ("always at topleft", "top-left"),
    ],
)
def test_mistakes(options, complaint):
    with pytest.raises(ScrollRenderError, match=complaint):
        film(f"image logo.png {options}")


@pytest.mark.parametrize(
    "options", ["for 4f at top-left", "for 4f size 2", "for 4f fade 0", "always"]
)
def test_a_comparison_notices_each_option(options):
    old, new = (film(f"image logo.png {one}; wait 4f") for one in ("for 4f", options))
    assert Comparison(old, new).differs and not Comparison(new, new).differs
