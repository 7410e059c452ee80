"""Whole levels of any size and shape, and pictures that show nothing."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from scrollrender.film.opening import open_film
from scrollrender.film.player import play_film
from scrollrender.messages.notices import collected_notices
from scrollrender.pixels.rgba import channels
from scrollrender.stills import poster

from support.commands import refusal, run


def tiles(name, cells, **more):
    rows, columns = cells.shape
    layer = {"type": "tilelayer", "name": name, "width": columns, "height": rows}
    return layer | {"data": cells.ravel().tolist(), "visible": True, "opacity": 1} | more


def level(size, *layers, **more):
    """Write a level whose tile 1 is noise, and whose tile 2 is plain blue."""
    sheet = np.random.default_rng(1).integers(100, 256, (16, 32, 3), np.uint8)
    sheet[:, 16:] = 0, 0, 200
    Image.fromarray(sheet).save("sheet.png")
    grid = {"tilewidth": 16, "tileheight": 16}
    tileset = grid | {"firstgid": 1, "name": "s", "image": "sheet.png", "columns": 2}
    tileset |= {"tilecount": 2, "imagewidth": 32, "imageheight": 16}
    data = grid | {"type": "map", "orientation": "orthogonal", "width": size[0], "height": size[1]}
    Path("a.tmj").write_text(json.dumps(data | {"tilesets": [tileset], "layers": layers} | more))
    return Path("a.tmj")


def some(columns, rows, share=0.5):
    return (np.random.default_rng(2).random((rows, columns)) < share).astype(int)


@pytest.mark.parametrize("settings", [{}, {"sky": "#000040,#ff8000"}])
def test_a_reduced_poster_is_the_whole_one_reduced(monkeypatch, settings):
    monkeypatch.setattr(poster, "POSTER_VIEW_PX", 32)
    file = level((21, 13), tiles("a", some(21, 13, 0.05), offsetx=7.5, offsety=-3))
    shot = open_film(file, "", settings).shot()
    whole = Image.fromarray(channels(poster.render_poster(shot)[0].colours()))
    reduced = channels(poster.reduced_poster(shot, 4).colours())
    assert abs(reduced.astype(int) - np.asarray(whole.reduce(4))).max() <= 1


def test_a_vast_sparse_world_is_shrunk():
    level((128, 64), tiles("a", some(128, 64, 1)))
    maps = [{"fileName": "a.tmj", "x": at, "y": at} for at in (0, 997_000)]
    Path("w.world").write_text(json.dumps({"type": "world", "maps": maps}))
    assert "--size" in refusal("frame w.world --whole -o x.png")
    run("frame w.world --whole --size 1920x1080 -o x.png")
    rows, columns = np.nonzero(np.asarray(Image.open("x.png").convert("RGBA").convert("L")))
    assert (rows.min(), rows.max()) == (0, 1079)
    assert abs(columns.min() - 420) <= 1
    assert abs(columns.max() - 1499) <= 1


def test_a_bare_frame_shrinks_a_level_past_the_limit():
    level((8, 8), tiles("a", some(8, 8)))
    maps = [{"fileName": "a.tmj", "x": x, "y": y} for x, y in ((0, 0), (409_472, 372))]
    Path("w.world").write_text(json.dumps({"type": "world", "maps": maps}))
    run("frame w.world")
    assert Image.open("w.png").size == (4096, 5)


@pytest.mark.parametrize("cells", [(150, 150), (2500, 12), (12, 2500)])
def test_an_animated_whole_level_is_not_cropped(cells):
    file = level(cells, tiles("a", some(*cells)))
    with collected_notices() as notices:
        film = open_film(file, None, {"whole": True, "size": "960x270"})
    shot = film.shot()
    still = poster.fitted_poster(shot, poster.render_poster(shot)[0], (960, 270))
    frame = play_film(film).frame(0).enlarged()
    assert abs(frame.rgb().astype(int) - still.enlarged().rgb()).max() <= 2
    assert not notices


GROUND, COIN = some(40, 30), np.pad([[1]], ((9, 20), (9, 30)))
SPOT = {"type": "objectgroup", "name": "o", "objects": [{"id": 1, "x": 9, "y": 9, "point": True}]}


@pytest.mark.parametrize("command", ["frame a.tmj -o x.png", "render a.tmj -o x.gif"])
@pytest.mark.parametrize(
    ("layers", "flags", "cause"),
    [
        ([tiles("land", GROUND, visible=False)], "", "'land'. Name the layers to draw with --show"),
        ([tiles("land", GROUND, visible=False), tiles("coin", COIN)], "", "hidden layers: 'land'"),
        ([tiles("land", GROUND)], "--hide-layer land", "--hide-layer leaves out 'land'"),
        ([tiles("land", GROUND, offsetx=5000)], "", "outside the map"),
        ([tiles("land", GROUND * 0)], "--sky #000000,#ffffff", "level is empty"),
        ([tiles("sky", GROUND * 0 + 2)], "", "plain colour"),
        ([SPOT], "", "--markers"),
    ],
)
def test_a_blank_picture_that_the_tool_chose_is_refused(command, layers, flags, cause):
    level((40, 30), *layers, backgroundcolor="#336699")
    assert cause in refusal(f"{command} {flags}")
    assert not list(Path().glob("x.*"))


@pytest.mark.parametrize("flags", ["--whole", "--at 0,0", "-e 'wait 1f'"])
def test_a_blank_picture_that_was_asked_for_gets_a_notice(flags):
    level((40, 30), tiles("land", GROUND, visible=False))
    assert "blank" in run(f"frame a.tmj {flags} -o x.png").stderr


@pytest.mark.parametrize("flags", ["", "--size 320x180", "-e 'fade in 1s'"])
def test_a_sparse_level_is_not_blank(flags):
    level((40, 30), tiles("stars", some(40, 30, 0.01)), tiles("old", COIN, visible=False))
    assert "blank" not in run(f"frame a.tmj {flags} -o x.png").stderr


def test_a_batch_shrinks_a_large_level_and_only_mentions_a_blank_one():
    level((8, 8), tiles("land", some(8, 8), visible=False))
    maps = [{"fileName": "a.tmj", "x": x, "y": y} for x, y in ((0, 0), (409_472, 372))]
    Path("w.world").write_text(json.dumps({"type": "world", "maps": maps}))
    said = run("batch w.world --world --format png --out out -j 1").output
    assert "blank" in said
    assert [Image.open(one).size for one in Path("out").glob("*.png")] == [(4096, 5)]


def test_hidden_terrain_before_a_backdrop_is_mentioned():
    hills = tiles("hills", some(40, 30, 0.5), parallaxx=0.5)
    level((40, 30), hills, tiles("land", some(40, 30, 0.3), visible=False))
    assert "terrain is hidden, in 'land'" in run("frame a.tmj").stderr
    level((40, 30), tiles("land", some(40, 30, 0.5)), tiles("old", COIN, visible=False))
    assert "Notice" not in run("frame a.tmj").stderr
