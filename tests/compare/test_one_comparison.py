"""A baseline, a commit and `diff` give one verdict, and miss nothing that a camera can see."""

import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrollrender.compare import suspects
from scrollrender.compare.films import Comparison
from scrollrender.film.opening import open_film
from scrollrender.pixels.geometry import Rect

from support.commands import run, statuses
from support.pictures import load, noise, save, solid
from support.random_levels import edited, frames_differ, random_level, save_level
from support.repositories import commit
from support.tiled import (
    animation,
    object_layer,
    plain_level,
    properties,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

BATCH = "batch levels --out out --format png -j 1"
SEEDS = st.integers(0, 2**32).map(random.Random)


def compared(old, new):
    return Comparison(*(open_film(Path(file), "tour", {}) for file in (old, new)))


def remember():
    """Keeps levels/ in all three ways."""
    shutil.rmtree("before", ignore_errors=True)
    shutil.copytree("levels", "before")
    run(f"{BATCH} --baseline looks --update")
    commit({".gitignore": "out\nlooks\nbefore\n"})


def verdicts(level="a.tmx"):
    found = [run(f"diff before/{level} levels/{level}", None).exit_code]
    for other in ("--baseline looks", "--against HEAD"):
        run(f"{BATCH} {other}", None)
        found.append({"changed": 1, "rendered": 0, "cached": 0}[statuses()[level]])
    return found


def result():
    return json.loads(Path("out/report.json").read_text())["levels"][0]


CHANGED, SAME = [1, 1, 1], [0, 0, 0]


@settings(max_examples=5)
@given(SEEDS)
def test_all_three_ways_agree_with_a_brute_force_search(rng):
    draft = random_level(rng)
    save_level(draft, "levels/a.tmx")
    remember()
    save_level(draft, "levels/a.tmx", other_way=True)
    assert verdicts() == SAME
    save_level(edited(draft, rng), "levels/a.tmx")
    found = verdicts()
    assert found == CHANGED or (found == SAME and not frames_differ("before/a.tmx", "levels/a.tmx"))


@settings(max_examples=80)
@given(SEEDS)
def test_no_edit_that_a_camera_can_see_is_missed(rng):
    draft = random_level(rng)
    old, new = save_level(draft, "old/a.tmx"), save_level(edited(draft, rng), "new/a.tmx")
    assert compared(old, new).differs or not frames_differ(old, new)
    assert not compared(old, save_level(draft, "again/a.tmj", other_way=True)).differs


def level(name, *layers, size=(4, 1), tiles=(), **more):
    save(Path(name).with_name("tiles.png"), noise(128, 16))
    return write(name, tiled_map(size, [tileset("tiles.png", tiles=list(tiles))], *layers, **more))


@pytest.mark.parametrize(
    "layers",
    [
        lambda tile: [tile_layer([[1] * 29 + [tile]]), tile_layer([[3] * 30], parallaxx=1.5)],
        lambda tile: [tile_layer([[1] * 29 + [tile]], offsetx=100, parallaxx=2)],
    ],
    ids=["covered with parallax off", "outside with parallax off"],
)
def test_what_only_parallax_shows(layers):
    level("levels/a.tmx", *layers(1), size=(30, 1))
    Path("levels/a.scroll").write_text("wait 1f")
    remember()
    level("levels/a.tmx", *layers(2), size=(30, 1))
    assert verdicts() == CHANGED
    [region] = result()["difference"]["regions"]
    before, after = (load(Path("out", region[side])) for side in ("before", "after"))
    assert (before != after).any(axis=2).sum() == region["pixels"] > 200


def test_a_commit_is_compared_off_the_path_too():
    level("levels/a.tmx", tile_layer([[1] * 30]), size=(30, 1))
    commit({".gitignore": "out\n", "levels/a.scroll": "set view 16x16; wait 1f"})
    level("levels/a.tmx", tile_layer([[1] * 29 + [2]]), size=(30, 1))
    run(f"{BATCH} --against HEAD")
    assert statuses() == {"a.tmx": "changed"}
    assert result()["difference"]["frames"] == 0
    assert "within 16x16 at 464,0" in result()["message"]


def test_the_last_frame_of_the_slowest_of_many_animations():
    sheet = save("levels/tiles.png", noise(16 * 80, 16))
    tiles = [animation(8 * n, *((8 * n + f, 53 + 47 * n) for f in range(8))) for n in range(10)]
    cells = tile_layer([[8 * n + 1 for n in range(10)]])
    write("levels/a.tmx", tiled_map((10, 1), [tileset("tiles.png", tiles=tiles)], cells))
    remember()
    sheet[3, -2] = (1, 2, 3, 255)
    save("levels/tiles.png", sheet)
    assert verdicts() == CHANGED
    assert "1 pixel, within 1x1 at 158,3" in result()["message"]


def test_an_animation_that_shows_only_when_two_clocks_meet():
    def scene(name, last):
        under = animation(0, (0, 100), (last, 200))  # Its last frame first shows while covered.
        cover = animation(2, (2, 300), (7, 10), (2, 90))
        file = level(name, tile_layer([[1]]), tile_layer([[3]]), size=(1, 1), tiles=[under, cover])
        sheet = noise(128, 16)
        sheet[:, 112:] = 0
        save(file.with_name("tiles.png"), sheet)
        return file

    comparison = compared(scene("old/a.tmx", 1), scene("new/a.tmx", 4))
    assert comparison.differs
    assert "near 0,0 was edited" in comparison.remarks()[0]


@pytest.mark.parametrize(
    ("script", "expected", "words"),
    [
        ("set fps 25\nright 2", CHANGED, "The frame rate was 50 and is now 25."),
        ("right 3", CHANGED, "The script changed. The path had 2 frames and now has 3."),
        ("title Hi for 1f; right 2", CHANGED, "The script changed."),
        ("set sky red blue; right 2", CHANGED, "The setting 'sky' changed."),
        ("# A remark.\r\nset quality best; RIGHT 2", SAME, None),
    ],
)
def test_scripts_and_their_settings(script, expected, words):
    plain_level("levels/a.tmx", (24, 4))
    Path("levels/a.scroll").write_text("right 2")
    remember()
    Path("levels/a.scroll").write_text(script)
    assert verdicts() == expected
    assert not words or words in result()["message"]


def test_a_moved_place_counts_only_if_a_script_goes_there():
    for folder, x in (("old", 200), ("new", 900)):
        plain_level(
            f"{folder}/a.tmx", (70, 24), 0, object_layer({"name": "player", "x": x, "y": 99})
        )

    def along(script, **flags):
        films = (open_film(Path(side, "a.tmx"), script, flags) for side in ("old", "new"))
        return Comparison(*films)

    assert not along(None, preset="gif").differs
    assert not along("showcase in 1s").differs
    assert along("to player in 2f").remarks() == ["The place 'player' moved."]


GROUND = tile_layer([[1, 2, 3, 4]])
BLINK = animation(0, (0, 100), (1, 100))


def sprite(**more):
    return object_layer({"gid": 2, "x": 9, "y": 16, "width": 16, "height": 16} | more)


def light(**more):
    shape = {"x": 9, "y": 2, "width": 30, "height": 9, "type": "light", "ellipse": True}
    return object_layer(shape | {"properties": properties(**more)})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([GROUND], [tile_layer([[1, 0, 3, 0]]), tile_layer([[0, 2, 0, 4]])]),
        ([GROUND], [{"type": "imagelayer", "image": "tiles.png"}]),
        ([GROUND], [GROUND, tile_layer([[0] * 4], parallaxx=2), object_layer({"x": 1, "y": 1})]),
        ([GROUND], [GROUND, tile_layer([[5] * 4], visible=False)]),
        ([GROUND, sprite()], [GROUND, sprite(x=9.2, name="bob")]),
        (
            [GROUND, sprite(rotation=20, x=10.3333, opacity=0.5)],
            [GROUND, sprite(rotation=20, x=10.33333333333, opacity=0.5)],
        ),
    ],
)
def test_the_same_picture_made_another_way_is_no_change(old, new):
    assert not compared(level("old/a.tmx", *old), level("new/a.tmx", *new)).differs


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ({"tiles": [BLINK]}, {"tiles": [animation(0, (0, 100), (1, 150))]}, "timing"),
        ({}, {"backgroundcolor": "#102030"}, "background was #000000 and is now #102030"),
        ({}, {"size": (5, 1)}, "was 64x16 and is now 80x16"),
    ],
)
def test_changes_that_are_told_in_words(old, new, words):
    comparison = compared(level("old/a.tmx", GROUND, **old), level("new/a.tmx", GROUND, **new))
    assert comparison.differs
    assert words in comparison.remarks()[0]
    assert not comparison.level.regions


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([light(strength=0.5)], [light(strength=0.6)]),
        ([tile_layer([[5] * 4], mode="overlay")], [tile_layer([[6] * 4], mode="overlay")]),
        ([tile_layer([[5] * 4], mode="add")], [tile_layer([[5] * 4], mode="screen")]),
        ([sprite(rotation=20)], [sprite(rotation=20, x=9.3)]),
    ],
)
def test_lights_blends_and_small_moves_are_changes(old, new):
    files = level("old/a.tmx", GROUND, *old), level("new/a.tmx", GROUND, *new)
    assert compared(*files).level.regions


def test_a_tile_of_the_background_s_colour_differs_from_no_tile():
    far = tile_layer([[1] * 4], parallaxx=0.5, offsetx=64)
    save("new/dot.png", solid(2, 2, 0, 0, 0))
    dot = {"type": "imagelayer", "image": "dot.png"}
    [region] = compared(level("old/a.tmx", far), level("new/a.tmx", far, dot)).level.regions
    assert region.area == Rect(0, 0, 2, 2)


def test_a_new_speed_is_told_and_other_edits_are_still_marked():
    far = tile_layer([[5] * 4], name="far", parallaxx=0.5)
    old = level("old/a.tmx", far, GROUND)
    changes = compared(
        old, level("new/a.tmx", far | {"parallaxx": 0.25}, tile_layer([[1, 0, 3, 4]]))
    ).level
    assert changes.remarks == ["The parallax speed of layer 'far' was 0.5,1 and is now 0.25,1."]
    assert [one.area for one in changes.regions] == [Rect(16, 0, 32, 16)]
    assert "another order" in compared(old, level("new/a.tmx", GROUND, far)).level.remarks[0]


def test_every_level_of_a_film_is_compared():
    for folder, last in (("old", 1), ("new", 2)):
        level(f"{folder}/a.tmx", GROUND)
        level(f"{folder}/b.tmx", tile_layer([[1, 1, 1, last]]))
        Path(folder, "film.scroll").write_text(
            "set view 16x16; shot a.tmx; wait 1f; shot b.tmx; wait 1f"
        )
    assert run("diff old/film.scroll new/film.scroll", 1).stdout.endswith("at 48,0\n")


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 199), st.integers(0, 99)), max_size=6, unique=True))
def test_regions_hold_exactly_the_changed_pixels(spots):
    picture = noise(208, 112)
    for name in ("old", "new"):
        save(f"{name}.png", picture)
        write(f"{name}.tmx", tiled_map((13, 7), [], {"type": "imagelayer", "image": f"{name}.png"}))
        for x, y in spots:
            picture[y, x] = (0, 0, 0, 255)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(suspects, "WINDOW_BLOCKS", 4)
        regions = compared("old.tmx", "new.tmx").level.regions
    assert sum(region.pixels for region in regions) == len(spots)
    assert all(any(Rect.at(x, y, 1, 1).overlaps(one.area) for one in regions) for x, y in spots)


@pytest.mark.parametrize("orientation", ["isometric", "staggered", "hexagonal"])
def test_every_corner_of_a_slanted_parallax_layer_is_compared(orientation):
    shape = {"size": (3, 4), "orientation": orientation, "hexsidelength": 4}
    old = level("old/a.tmx", tile_layer(np.ones((4, 3), int), parallaxx=0.5), **shape)
    for corner in [(0, 0), (0, 2), (3, 0), (3, 2), (1, 2)]:
        cells = np.ones((4, 3), int)
        cells[corner] = 2
        assert compared(
            old, level("new/a.tmx", tile_layer(cells, parallaxx=0.5), **shape)
        ).level.regions
