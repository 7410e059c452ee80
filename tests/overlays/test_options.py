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
from scrollrender.pixels.rgba import channels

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


def test_an_overlay_that_is_always_on_may_come_before_the_first_shot():
    Path("film.scroll").write_text(f"image logo.png always\nshot '{DUSK.as_posix()}'\nwait 3f")
    (overlay,) = open_film(Path("film.scroll"), None, {}).overlays
    assert overlay.frames == range(4)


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


def animation(file, blues, durations_ms):
    first, *others = (Image.new("RGB", (6, 4), (255, 0, blue)) for blue in blues)
    first.save(file, save_all=True, append_images=others, duration=durations_ms, lossless=True)


def blues(film):
    return [int(picture[60, 80, 2]) for picture in pictures(film)]


@pytest.mark.parametrize("file", ["spin.gif", "spin.png", "spin.webp"])
def test_an_animated_image_plays_from_when_it_appears(file):
    animation(file, (1, 2, 3), [40, 20, 60])
    shown = blues(film(f"wait 2f; image {file} for 8f fade 0; wait 8f"))
    assert shown[3:] == [1, 1, 2, 3, 3, 3, 1, 1]


def test_an_animation_that_is_always_on_runs_whole_cycles_in_a_loop():
    animation("spin.gif", (1, 2), [80, 80])
    assert blues(film("image spin.gif always; wait 6f", loop=True)) == [1, 1, 1, 2, 2, 2]


@pytest.mark.parametrize(
    ("colours", "durations_ms"), [((1, 2, 9), [40] * 3), ((1, 2, 3), [60] * 3)]
)
def test_a_comparison_notices_a_change_in_an_animation(colours, durations_ms):
    animation("spin.gif", (1, 2, 3), [40] * 3)
    old = film("image spin.gif always; wait 6f")
    animation("spin.gif", colours, durations_ms)
    assert Comparison(old, film("image spin.gif always; wait 6f")).differs


def test_an_animation_keeps_its_transparency_over_a_transparent_background():
    frames = np.zeros((2, 4, 6, 4), np.uint8)
    frames[0, :, :3] = frames[1, :, 3:] = (*MARK, 128)
    first, second = map(Image.fromarray, frames)
    first.save("spin.png", save_all=True, append_images=[second], duration=20)
    script = "set background transparent; image spin.png always at top-left; wait 1f"
    player = play_film(open_film(empty_level(), script, {"size": (160, 120), "scale": 1}))
    for number, expected in enumerate(frames):
        picture = channels(player.frame(number).enlarged().colours())
        assert np.array_equal(picture[6:10, 6:12, 3], expected[..., 3])
        assert picture[..., 3].sum() == expected[..., 3].sum()


def test_a_title_that_is_cut_short_on_a_transparent_background():
    script = "set background transparent; title W always; wait 1f"
    player = play_film(open_film(empty_level(), script, {"size": (4, 4), "scale": 1}))
    assert player.frame(0).enlarged().colours().any()


def empty_level():
    Path("empty.tmx").write_text(
        '<map orientation="orthogonal" width="1" height="1" tilewidth="160" tileheight="120">'
        '<imagelayer name="clear"><image source="clear.png"/></imagelayer></map>'
    )
    Image.new("RGBA", (160, 120)).save("clear.png")
    return Path("empty.tmx")


@pytest.mark.parametrize(("options", "width"), [("at top-left", 40), ("at top-left size 1", 160)])
def test_a_large_logo_in_a_corner_leaves_the_film_in_view(options, width):
    Image.new("RGB", (160, 90), MARK).save("logo.png")
    left, _, right, _ = box(pictures(film(f"image logo.png always {options}; wait 1f"))[0])
    assert right - left == width


def test_a_card_with_only_titles_lasts_as_long_as_they_do():
    Path("film.scroll").write_text("shot logo.png; title A for 3f; title B for 7f at top")
    assert len(open_film(Path("film.scroll"), None, {"size": (160, 120)})) == 8
