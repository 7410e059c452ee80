"""A picture as a level."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from support.commands import refusal, run, statuses
from support.pictures import film, load, noise, save
from support.tiled import plain_level


@pytest.mark.parametrize("name", ["map.png", "Map é.BMP", "map.tga"])
def test_a_picture_scrolls(name):
    save("source.png", noise(70, 45))
    Image.open("source.png").convert("RGB").save(name)
    frames = film(name, "start 3,5; right 2 speed 1", view="40x30")
    assert np.array_equal(frames, [load(name)[5:35, x : x + 40] for x in (3, 4, 5)])


def test_an_animated_picture_gets_a_notice(caplog):
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    first.save("card.gif", save_all=True, append_images=[second])
    assert (film("card.gif", "wait 1s") == (255, 0, 0)).all()
    assert "only its first frame" in caplog.text


def test_a_batch_takes_only_the_pictures_that_are_asked_for():
    plain_level("levels/a.tmx")
    save("levels/map.png", noise(40, 30))
    run("batch levels --out folder --format png")
    run("batch 'levels/m*.png' --out pattern --format png")
    run("batch levels/map.png --out named --format png")
    assert [list(statuses(out)) for out in ("folder", "pattern", "named")] == [
        ["a.tmx"],
        ["map.png"],
        ["map.png"],
    ]


@pytest.mark.parametrize(
    "line",
    [
        "frame map.png -o map.png",
        "frame film.scroll -o map.png",
        "diff map.png map.png -o map.png",
        "batch map.png --out . --format png",
    ],
)
def test_no_output_replaces_the_picture(line):
    save("map.png", noise(40, 30))
    Path("film.scroll").write_text("shot map.png; wait 1f")
    before = Path("map.png").read_bytes()
    assert "map.png" in refusal(line, 2)
    assert Path("map.png").read_bytes() == before


@pytest.mark.parametrize("opening", ["set size 80x40", "shot level.tmx; set view 80x40; wait 1f"])
def test_a_card_is_shown_whole(opening):
    plain_level()
    card = Image.new("RGB", (200, 200), "red")
    card.paste("blue", (100, 100, 200, 200))
    card.save("card.png")
    Path("film.scroll").write_text(f"{opening}\nshot card.png; fade in 2f from white; wait 1f")
    frames = film("film.scroll", None)
    expected = np.zeros((40, 80, 3))
    expected[:, 20:60] = card.resize((40, 40), Image.Resampling.NEAREST)
    assert np.array_equal(frames[-1], expected)
    assert (frames[-4] == 255).all()
    Path("film.scroll").write_text(f"{opening}\nshot card.png; right 1")
    assert (film("film.scroll", None)[-1] == (255, 0, 0)).all()
