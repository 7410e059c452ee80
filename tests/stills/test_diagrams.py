"""frame --show-path and --sheet."""

from pathlib import Path

import numpy as np
import pytest

from support.commands import refusal, run
from support.pictures import film, load, whole
from support.tiled import object_layer, plain_level, sheet_tileset, tile_layer, tiled_map, write

PINK, YELLOW, WHITE = (255, 64, 160), (255, 214, 64), (255, 255, 255)
PATH = "set view 160x96; start 0,0; right 200 in 2s; wait 2s"


def test_the_map_shows_the_views_centre_its_seconds_and_the_places():
    plain_level(
        "a.tmx", (30, 8), 0, object_layer({"name": "gate", "point": True, "x": 400, "y": 100})
    )
    run(f"frame a.tmx --whole --show-path -e '{PATH}' -o map.png")
    picture, level = load("map.png"), whole("a.tmx").repeat(2, 0).repeat(2, 1)
    assert picture.shape == level.shape
    assert (picture[96, 170:350] == PINK).all()
    assert [tuple(picture[96, x]) for x in (160, 360, 560)] == [WHITE] * 3
    assert tuple(picture[200, 800]) == YELLOW
    assert np.array_equal(picture[110:, :700], level[110:, :700])


def test_a_cut_draws_no_line_and_shots_stand_below_each_other():
    plain_level("a.tmx")
    Path("film.scroll").write_text(
        "set view 160x96\nshot a.tmx\nwait 1s\njump 300,0\nwait 1s\nshot a.tmx\nright 300 in 1s\n"
    )
    run("frame film.scroll --show-path -o map.png")
    picture = load("map.png")
    assert picture.shape == (2 * 256 + 8, 960, 3)
    assert not (picture[:256] == PINK).all(axis=2)[:, 200:700].any()
    assert (picture[264 + 96, 200:700] == PINK).all()


def test_a_sheet_holds_the_middle_frame_of_each_part():
    plain_level("a.tmx")
    script = "set view 160x96; right 59 speed 1"
    run(f"frame a.tmx --sheet 6 -e '{script}' -o sheet.png")
    sheet, frames = load("sheet.png"), film("a.tmx", script)
    assert sheet.shape == (8 + 2 * 120, 8 + 3 * 168, 3)
    for place, number in enumerate(range(5, 60, 10)):
        x, y = 8 + place % 3 * 168, 8 + place // 3 * 120
        assert np.array_equal(sheet[y : y + 96, x : x + 160], frames[number])


def test_a_sheet_shows_no_frame_twice():
    plain_level("a.tmx")
    run("frame a.tmx --sheet 12 -e 'set view 160x96; right 1 speed 1' -o sheet.png")
    assert load("sheet.png").shape == (128, 8 + 2 * 168, 3)


@pytest.mark.parametrize(
    "flags", ["--sheet 4 --whole", "--sheet 4 --show-path", "--show-path --at 0,0"]
)
def test_diagrams_refuse_other_choices_of_frame(flags):
    plain_level("a.tmx")
    assert "do not go together" in refusal(f"frame a.tmx {flags} -o a.png", 2)


@pytest.mark.parametrize("flags", ["--background '#123'", "--sky '#f00 #123 #0f0'"])
def test_the_map_has_the_films_backdrop(flags):
    write("a.tmx", tiled_map((30, 16), [sheet_tileset()], tile_layer(np.eye(16, 30, dtype=int))))
    run(f"frame a.tmx --show-path {flags} -e 'wait 1f' -o map.png")
    assert tuple(load("map.png")[0, -1]) == (0x11, 0x22, 0x33)


def test_the_map_shows_an_actors_way_with_a_dark_edge():
    plain_level("a.tmx")
    script = "actor a tiles.png grid 16x16 at 40,100; walk a to 140,100; wait for a"
    run(f"frame a.tmx --show-path -e '{script}' -o map.png")
    column = load("map.png")[198:203, 200].tolist()
    assert column == [[0, 0, 0], *[[64, 255, 240]] * 3, [0, 0, 0]]


def test_the_names_of_markers_do_not_overprint():
    def yellow(*layers):
        point = {"point": True, "x": 100, "y": 60}
        objects = [object_layer(*(point | {"name": name} for name in names)) for names in layers]
        write("a.tmx", tiled_map((30, 8), [], *objects))
        return (whole("a.tmx", markers=True) == YELLOW).all(axis=2).sum()

    pin, names = yellow([""]), ["gate", "chest", "key"]
    alone = sum(yellow([name]) - pin for name in names)
    assert yellow(names) == yellow(names[:1], names[1:]) == alone + pin
