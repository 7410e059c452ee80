"""Moving objects, as BOBs and as quads, and lights."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender import render

from support.pictures import blank, film, noise, paint, save, solid, whole
from support.tiled import (
    ACROSS,
    animation,
    object_layer,
    paint_cells,
    points,
    properties,
    random_cells,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

ROUTE = {"name": "route", "x": 30, "y": 50, "polyline": points((0, 0), (300, 150), (-60, -30))}
SCRIPT = "move hero along route speed 6; to 270,120 in 45f; to 0,0 in 45f"
VIEW = (90, 70)


def stage(*objects, above=(), **layer):
    """Returns the ground's picture and the hero's two frames."""
    sheet, cells = save("tiles.png", noise(128, 16)), random_cells(24, 14)
    hero = save("hero.png", noise(42, 27, 1, holes=0.4))
    sprites = tileset("hero.png", (21, 27), firstgid=9, tiles=[animation(0, (0, 40), (1, 20))])
    layers = [tile_layer(cells), object_layer(*objects, ROUTE, **layer), *above]
    write("map.tmx", tiled_map((24, 14), [tileset("tiles.png"), sprites], *layers))
    return paint_cells(blank(384, 224), sheet, cells), np.split(hero, 2, axis=1)


def hero(**more):
    return {"name": "hero", "gid": 9, "x": 30, "y": 50, **more}


def frames_with_bobs(script=SCRIPT):
    render("map.tmx", "unused.gif", script, view=VIEW, trace="trace.jsonl")
    records = map(json.loads, Path("trace.jsonl").read_text().splitlines())
    return sum(any(field["bobs"] for field in record["playfields"]) for record in records)


def hero_position(number):
    along = min(6 * number, 660)
    x = along if along <= 300 else 600 - along
    return 30 + x, 50 + x // 2


@pytest.mark.parametrize("flip", [0, ACROSS])
def test_a_bob_is_cut_into_the_bitmap_and_leaves_no_trail(flip):
    ground, poses = stage(hero(gid=9 | flip))
    for number, frame in enumerate(film("map.tmx", SCRIPT, view=VIEW)):
        x, y = hero_position(number)
        pose = poses[number % 3 // 2][:, :: -1 if flip else 1]
        step = min(number, 90 - number)
        left, top = 6 * step, int(120 * step / 45 + 0.5)
        assert np.array_equal(frame, paint(ground.copy(), pose, x, y - 27)[top:, left:][:70, :90])
    assert frames_with_bobs() > 40


@pytest.mark.parametrize(
    ("changes", "layer"),
    [({"width": 42}, {}), ({"rotation": 90}, {}), ({}, {"opacity": 0.5}), ({}, {"parallaxx": 0.9})],
)
def test_other_moving_objects_are_quads(changes, layer):
    ground, _ = stage(hero(**changes), **layer)
    assert not np.array_equal(film("map.tmx", SCRIPT, view=VIEW)[0], ground[:70, :90])
    assert frames_with_bobs() == 0


@given(st.integers(0, 999), st.sampled_from(["topdown", "index"]))
def test_bobs_and_quads_give_the_same_pixels(seed, order):
    rng = np.random.default_rng(seed)
    crowd = [
        {"name": f"n{n}", "gid": int(rng.integers(1, 11)), "x": 30 + 2 * at, "y": 50 + at}
        for n, at in enumerate(rng.integers(0, 100, 8).tolist())
    ]
    script = "move n2 along route speed 5; move n5 along route speed 9; " + SCRIPT
    above = [tile_layer(random_cells(24, 14, seed, least=-30).clip(0))]
    stage(*crowd[:4], hero(), *crowd[4:], above=above, draworder=order)
    with_bobs = film("map.tmx", script, view=VIEW)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("scrollrender.bake.sprites.bob_pictures", lambda *_: [])
        assert np.array_equal(film("map.tmx", script, view=VIEW), with_bobs)


def test_a_moving_object_passes_behind_and_before_others_by_its_y():
    save("tiles.png", np.hstack([solid(16, 16, red, 0, 0) for red in (1, 2, 3)]))
    route = {"name": "down", "x": 0, "y": 20, "polyline": points((0, 0), (0, 8))}
    objects = object_layer(
        {"gid": 2, "x": 0, "y": 24}, {"name": "a", "gid": 3, "x": 0, "y": 20}, route
    )
    write("map.tmx", tiled_map((1, 2), [tileset("tiles.png")], tile_layer([[1], [1]]), objects))
    assert film("map.tmx", "move a along down speed 8; wait 1f")[:, 16, 0, 0].tolist() == [2, 3]


def lit(*shapes):
    document = tiled_map((4, 4), [], object_layer(*shapes), backgroundcolor="#646464")
    picture = whole(write("map.tmx", document))
    assert np.array_equal(whole(write("map.tmj", document)), picture)
    return picture.astype(int)


def test_an_ellipse_shines_from_its_centre():
    lamp = {"type": "light", "ellipse": True, "x": 2, "y": 12, "width": 60, "height": 40}
    picture = lit(lamp | {"properties": properties(colour="#ffff8000", strength=0.4)})
    y, x = np.mgrid[:64, :64] + 0.5
    glow = 0.4 * (1 - np.hypot((x - 32) / 30, (y - 32) / 20)).clip(0)
    assert abs(picture - 100 - glow[..., None] * (255, 128, 0)).max() <= 1.5


def test_shadows_multiply_where_they_overlap():
    square = points((0, 0), (30, 0), (30, 30), (0, 30))
    picture = lit(*({"type": "Shadow", "x": at, "y": at, "polygon": square} for at in (0, 20)))
    assert picture.diagonal()[0, [10, 25, 40, 55]].tolist() == [50, 25, 50, 100]


def test_fades_and_tints_multiply_the_picture():
    ground, _ = stage()
    frames = film("map.tmx", "tint #ff8000 in 1f; fade out 1f", view=VIEW)
    assert np.array_equal(frames[1], (ground[:70, :90] * (1, 128 / 255, 0)).round())
    assert not frames[2].any()
