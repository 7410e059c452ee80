"""Pictures that have moved or gone, and markers."""

import json
from pathlib import Path

import numpy as np
import pytest

import scrollrender
from scrollrender.messages.errors import ScrollRenderError

from support.commands import batch, run
from support.pictures import colours_in, load, paint, save, solid, whole
from support.tiled import object_layer, plain_level, points, tiled_map, write


def level_with_logo(image="old/logo.png", **more):
    return plain_level(
        "levels/a.tmx", (4, 2), 0, {"type": "imagelayer", "name": "logo", "image": image, **more}
    )


def shown(more, status=0):
    said = run(f"frame levels/a.tmx -o a.png {more}", status).stderr
    return said if status else (load("a.png"), said)


@pytest.mark.parametrize(
    "image", ["old/logo.png", "C:/Users/Zoë/old/LOGO.png", "D:\\old\\logo.png"]
)
def test_a_picture_that_has_moved(image):
    picture = level_with_logo(image)
    said = shown("", 1)
    assert "--missing skip" in said
    assert "--art" in said
    assert "levels/C:" not in said
    skipped, said = shown("--missing skip")
    assert np.array_equal(skipped, picture)
    assert "left out" in said
    logo = save("art/deep/old/logo.png", solid(9, 9, 1, 2, 3))
    save("art/other/logo.png", solid(9, 9, 9, 9, 9))
    Path("empty").mkdir()
    assert np.array_equal(shown("--art empty --art art")[0], paint(picture, logo, 0, 0))
    level = scrollrender.load_level("levels/a.tmx", art="art")
    assert np.array_equal(whole(level), picture)


def test_two_namesakes_are_a_question():
    level_with_logo()
    for folder in "ab":
        save(f"art/{folder}/logo.png", solid(9, 9, 1, 2, 3))
    assert "could be art/a/logo.png or art/b/logo.png" in shown("--art art --missing skip", 1)


def test_a_layer_that_is_not_shown_needs_no_picture():
    picture = level_with_logo()
    assert np.array_equal(shown("--hide-layer logo")[0], picture)
    level_with_logo(visible=False)
    level = scrollrender.load_level("levels/a.tmx")
    assert np.array_equal(whole(level), picture)
    with pytest.raises(ScrollRenderError, match="--missing skip"):
        whole(level, show_layer="logo")


def test_a_batch_sees_a_missing_picture_arrive():
    level_with_logo()
    batch("--missing skip --baseline looks --update")
    save("levels/old/logo.png", solid(9, 9, 1, 2, 3))
    assert batch("--missing skip --baseline looks", 1) == {"a.tmx": "changed"}


def test_a_baseline_keeps_art_that_was_found_elsewhere():
    level_with_logo()
    save("art/logo.png", solid(9, 9, 1, 2, 3))
    batch("--art art --baseline looks --update")
    save("art/logo.png", solid(9, 8, 1, 2, 3))
    batch("--art art --baseline looks", 1)
    assert json.loads(Path("out/report.json").read_text())["levels"][0]["difference"]["pixels"] == 9


def test_markers(caplog):
    shapes = object_layer(
        {"x": 10, "y": 40, "width": 30, "height": 20},
        {"x": 60, "y": 40, "polyline": points((0, 0), (20, 20))},
        {"name": "door", "x": 120, "y": 50, "point": True},
        {
            "x": 10,
            "y": 80,
            "width": 90,
            "height": 20,
            "text": {"text": "Hello", "color": "#ff0000"},
        },
        color="#00ff00",
    )
    write("map.tmj", tiled_map((10, 7), [], shapes))
    assert not whole("map.tmj").any()
    assert "--markers" in caplog.text
    caplog.clear()
    picture = whole("map.tmj", markers=True)
    green = (picture == (0, 255, 0)).all(axis=2)
    ring = np.pad(np.zeros((18, 28), bool), 1, constant_values=True)
    assert np.array_equal(green[39:61, 9:41], np.pad(ring, 1))
    assert np.array_equal(green[40:61, 60:81], np.eye(21))
    assert green[50, 120]
    assert green[30:46, 100:140].sum() > 40
    assert (255, 0, 0) in colours_in(picture[80:100, 10:100])
    assert not caplog.messages
