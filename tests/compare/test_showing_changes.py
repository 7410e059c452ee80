"""What a comparison says first, what its pictures show, and `diff` against a commit."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scrollrender.compare import wipe
from scrollrender.compare.films import Comparison
from scrollrender.compare.panels import busiest_window, region_crops
from scrollrender.film.opening import open_film
from scrollrender.pixels.colours import unpack
from scrollrender.pixels.geometry import Rect
from scrollrender.stills.canvas import INK

from support.commands import refusal, run
from support.pictures import load, noise, save, solid
from support.repositories import commit
from support.tiled import tile_layer, tiled_map, tileset, write

BATCH = "batch levels --out out --format png -j 1 --baseline looks"
RED, BLUE = (200, 0, 0), (0, 0, 200)


def painted(name, *boxes, size=(640, 64), colour=RED):
    """Saves a grey level with these boxes painted in."""
    picture = solid(*size, 90, 90, 90)
    for left, top, right, bottom in boxes:
        picture[top:bottom, left:right, :3] = colour
    save(Path(name).with_name("art.png"), picture)
    layer = {"type": "imagelayer", "image": "art.png"}
    return write(name, tiled_map((size[0] // 16, size[1] // 16), [], layer))


def compared(old, new):
    return Comparison(*(open_film(Path(one), "wait 1f", {}) for one in (old, new)))


def difference():
    run(BATCH, 1)
    return json.loads(Path("out/report.json").read_text())["levels"][0]["difference"]


def count(picture, colour):
    return int((picture[..., :3] == colour).all(axis=2).sum())


def test_a_new_speed_is_told_and_only_the_hole_is_marked():
    def level(speed, ground):
        far = tile_layer([[5, 6, 7] * 10], name="far", parallaxx=speed)
        write("levels/a.tmx", tiled_map((30, 1), [tileset("tiles.png")], far, tile_layer([ground])))

    save("levels/tiles.png", noise(128, 16))
    level(0.5, [1] * 30)
    run(f"{BATCH} --update")
    level(0.25, [1] * 20 + [0] + [1] * 9)
    found = difference()
    assert found["message"].startswith(
        "The parallax speed of layer 'far' was 0.5,1 and is now 0.25"
    )
    [hole] = found["regions"]
    assert [hole[key] for key in ("x", "y", "width", "height")] == [320, 0, 16, 16]
    assert (found["x"], found["width"]) == (320, 16)


def test_the_first_words_and_the_picture_show_the_largest_change():
    painted("levels/a.tmx")
    Path("levels/a.scroll").write_text("set view 64x64; right 500 in 10f")
    run(f"{BATCH} --update")
    painted("levels/a.tmx", (10, 10, 12, 12), (400, 10, 440, 40))
    found = difference()
    assert found["message"].startswith(
        "The level differs most in 1,200 pixels, within 40x30 at 400"
    )
    assert found["frame"] == 0
    assert count(load(Path("out", found["picture"])), RED) == 1200 * 4


def test_without_a_region_the_frame_that_differs_most_is_shown():
    painted("levels/a.tmx", (64, 0, 200, 64))
    Path("levels/a.scroll").write_text("set view 64x64; wait 3f")
    run(f"{BATCH} --update")
    Path("levels/a.scroll").write_text("set view 64x64; right 60 in 3f")
    found = difference()
    assert found["frame"] == 1
    assert "Frame 3 differs in 3,840 pixels" in found["message"]


def test_a_large_picture_is_cut_to_where_it_differs_most():
    changed = np.zeros((900, 2000), bool)
    changed[0, 0] = changed[800:850, 1500:1600] = True
    left, top, right, bottom = busiest_window(changed)
    assert changed[top:bottom, left:right].sum() == 5000


def test_the_close_up_of_a_huge_hollow_region_shows_a_change():
    size = 1200, 1200
    old = painted("old/a.tmx", size=size)
    new = painted("new/a.tmx", (0, 0, 1200, 4), (0, 0, 4, 1200), size=size)
    [region] = compared(old, new).level.regions
    _, before, after = region_crops(region)
    assert (before != after).any()


def test_the_wipe_goes_back_and_forth_over_each_region_with_the_old_side_on_the_left():
    boxes = Rect(20, 20, 30, 30), Rect(400, 10, 440, 40)
    old, new = painted("old/a.tmx", *boxes), painted("new/a.tmx", *boxes, colour=BLUE)
    frames = np.array(list(wipe.wipe_frames(compared(old, new))))
    for turn, pixels in zip(np.split(frames, 2), (1200, 100), strict=True):
        moments = turn[0], turn[len(turn) // 2], turn[-1]
        assert [count(one, RED) for one in moments] == [pixels, 0, pixels]
        assert [count(one, BLUE) for one in moments] == [0, pixels, 0]
        labels = [[half.max() > 200 for half in np.split(one[:16], 2, axis=1)] for one in moments]
        assert labels == [[True, False], [False, True], [True, False]]
    split = next(one for one in frames if count(one, RED) and count(one, BLUE))
    red, blue = (np.flatnonzero((split == one).all(axis=2).any(axis=0)) for one in (RED, BLUE))
    assert red.max() < blue.min()


@pytest.mark.parametrize(
    ("boxes", "script", "status"),
    [([(9, 9, 20, 20)], "wait 1f", 1), ([], "wait 2f", 1), ([], "wait 1f", 0)],
)
def test_diff_writes_an_animation(boxes, script, status):
    painted("old/a.tmx")
    painted("new/a.tmx", *boxes)
    Path("old/a.scroll").write_text("wait 1f")
    Path("new/a.scroll").write_text(script)
    run("diff old/a.tmx new/a.tmx -o change.gif", status)
    with Image.open("change.gif") as animation:
        assert animation.n_frames > wipe.SWEEP_FRAMES


def test_the_picture_has_the_words_for_a_change_without_a_region():
    for side, script in (("old", "wait 1f"), ("new", "wait 2f")):
        painted(f"{side}/a.tmx").with_suffix(".scroll").write_text(script)
    run("diff old/a.tmx old/a.tmx -o same.png")
    run("diff old/a.tmx new/a.tmx -o other.png", 1)
    ink = unpack(INK)[:3]
    assert count(load("same.png"), ink) == 0 < count(load("other.png"), ink)


def test_diff_against_a_branch_uses_the_merge_base_with_its_art_and_script():
    painted("a.tmx")
    commit({"a.scroll": "wait 1f"})
    subprocess.run(["git", "checkout", "-qb", "other"], check=True)
    painted("a.tmx", (0, 0, 50, 50))
    commit({})
    subprocess.run(["git", "checkout", "-q", "-"], check=True)
    assert run("diff a.tmx --against other").stdout == ""
    painted("a.tmx", (400, 9, 403, 11))
    assert run("diff a.tmx --against other -o d.png", 1).stdout == "6 pixels, within 3x2 at 400,9\n"
    assert count(load("d.png"), RED)
    Path("a.scroll").unlink()
    assert "The script changed." in run("diff a.tmx --against other", 1).stdout
    painted("b.tmx")
    assert "it is not in other" in refusal("diff b.tmx --against other", 2)
    assert "not a commit" in refusal("diff a.tmx --against nothing", 2)


@pytest.mark.parametrize(
    ("words", "message"),
    [("", "two levels"), ("b.tmx --against main", "two levels"), ("b.tmx -o d.jpg", ".gif")],
)
def test_diff_refuses_what_it_cannot_do(words, message):
    assert message in refusal(f"diff a.tmx {words}", 2)
