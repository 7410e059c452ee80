"""Shorter showcases, transparency while fitting, and presets for sites."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from scrollrender import render
from scrollrender.cli import outputs
from scrollrender.encode.fitting.ladders import Rung, animation_ladder, size_at
from scrollrender.encode.fitting.reducing import reduced
from scrollrender.film.opening import open_film
from scrollrender.film.shortening import shortened, shorter_lengths, top_speed
from scrollrender.output.formats import parse_outputs
from scrollrender.output.sink import OutputSpec, StreamInfo
from scrollrender.pixels.frame import Frame

from support.commands import run
from support.pictures import DUSK, decode_animation
from support.tiled import plain_level

SMALL = {"preset": "gif", "size": "96x64"}


def spec_for(name, stream):
    return OutputSpec(parse_outputs([name])[0], Path(name), stream, "good", 0)


def test_a_showcase_gets_shorter_before_anything_else(caplog):
    most = render(DUSK, "a.gif", "showcase", **SMALL)[0].stat().st_size // 2
    assert render(DUSK, "b.gif", "showcase", **SMALL, max_size=most)[0].stat().st_size <= most
    (_, before), (_, after) = map(decode_animation, ("a.gif", "b.gif"))
    assert 2000 <= sum(after) < 0.7 * sum(before)
    assert min(after) == 40
    assert "gave up length (12 to" in caplog.text
    assert " s). It takes" in caplog.text


@pytest.mark.parametrize("size", ["96x64", "640x360"])
def test_the_shortest_showcase_is_a_seamless_loop_and_no_hastier(size):
    film = open_film(DUSK, "showcase", SMALL | {"size": size})
    short = shortened(film, shorter_lengths(film)[-1])
    camera = short.shots[0].timeline.exact_camera
    assert len(short) == 50
    assert 0 < top_speed(short.shots[0]) <= top_speed(film.shots[0]) + 1e-6
    assert np.array_equal(camera[1:], camera[:0:-1])


@pytest.mark.parametrize("script", ["showcase in 5s", "right 400"])
def test_a_length_that_was_asked_for_stays(script):
    assert shorter_lengths(open_film(DUSK, script, SMALL)) == []


def test_an_opening_title_keeps_its_time():
    film = open_film(DUSK, 'title "Hi" for 3s', SMALL)
    short = shortened(film, shorter_lengths(film)[-1])
    assert short.overlays[0].frames.stop <= len(short) < len(film) / 2


@pytest.mark.parametrize(
    "rung", [Rung(Fraction(1, 2)), Rung(Fraction(1, 2), colours=8), Rung(Fraction(1), colours=8)]
)
def test_transparency_stays_with_no_dark_fringe(rung):
    pixels = np.zeros((8, 8), np.uint32)
    pixels[:, :3] = 0xFFFFFFFF
    frame = Frame(pixels, scale=2, has_alpha=True)
    spec = spec_for("a.webp", StreamInfo((16, 16), 2, scale=2, has_alpha=True))
    result = reduced(spec, rung, lambda _: frame).reduce(frame)
    rgba = result.enlarged().rgba()
    assert result.has_alpha
    assert rgba[..., 3].mean() == pytest.approx(255 * 3 / 8, abs=1)
    assert (rgba[rgba[..., 3] > 0, :3] == 255).all()


def test_no_rung_is_smaller_than_the_site_takes():
    spec = spec_for("a.gif", StreamInfo((630, 500), 50, scale=1))
    ladder = animation_ladder(spec, set(), 64, (315, 250), is_near_miss=False)
    assert size_at(spec, ladder[-1].scale) == (315, 250)


@pytest.mark.parametrize("words", ["--preset itch -e 'right 2'", "-e 'set preset itch; right 2'"])
def test_a_preset_for_an_animation_writes_a_gif(words):
    plain_level()
    run(f"render level.tmx {words}")
    assert decode_animation("level.gif")[0].shape[1:] == (500, 630, 3)
    assert not Path("level.mp4").exists()


def test_the_closing_line_says_where_a_video_is_too_large(monkeypatch):
    plain_level()
    command = "render level.tmx -e 'right 2' --scale 2 -o a.mp4"
    assert "too large" not in run(command).stderr
    monkeypatch.setattr(outputs, "GITHUB_BYTES", 100)
    monkeypatch.setattr(outputs, "DISCORD_BYTES", 100)
    closing = run(command).stderr.splitlines()[-1]
    assert closing.endswith("GitHub comment or Discord, a.mp4 is too large: use --max-size 10MB")
