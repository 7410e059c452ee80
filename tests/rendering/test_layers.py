"""Parallax, blend modes, the sky and padding."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scrollrender import ScrollRenderError
from scrollrender.levels.model import BLEND_MODES

from support.pictures import blank, film, largest_error, noise, paint, save, solid, whole
from support.tiled import (
    object_layer,
    paint_cells,
    plain_level,
    random_cells,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

factors = st.tuples(*[st.sampled_from([1, 0, 0.25, 0.5, 0.7, 1.5, -0.5])] * 2)


@given(st.lists(factors, min_size=3, max_size=3), st.tuples(*[st.integers(-50, 200)] * 2))
def test_parallax_follows_the_formula(speeds, origin):
    sheet, image = save("tiles.png", noise(128, 16, holes=0.3)), save("sky.png", noise(23, 37, 1))
    cells = random_cells(14, 10, least=0)
    layers = [
        {"type": "imagelayer", "image": "sky.png", "repeatx": True, "repeaty": True},
        tile_layer(cells),
        object_layer({"gid": 2, "x": 70, "y": 60}),
    ]
    layers = [
        one | {"parallaxx": x, "parallaxy": y} for one, (x, y) in zip(layers, speeds, strict=True)
    ]
    document = tiled_map((14, 10), [tileset("tiles.png")], *layers)
    write("map.tmx", document | {"parallaxoriginx": origin[0], "parallaxoriginy": origin[1]})
    corners = [(0, 0), (7, 3), (50, 41), (49, 42), (143, 100), (3, 99)]
    script = ";".join(f"to {x},{y} in 1f" for x, y in corners[1:])
    for frame, corner in zip(film("map.tmx", script, view=(81, 60)), corners, strict=True):
        back, ground, thing = (
            [
                math.floor(
                    (1 - speed[axis]) * (corner[axis] + (81, 60)[axis] / 2 - origin[axis]) + 0.5
                )
                - corner[axis]
                for axis in (0, 1)
            ]
            for speed in speeds
        )
        expected = paint(
            blank(81, 60), np.tile(image, (3, 5, 1)), back[0] % 23 - 23, back[1] % 37 - 37
        )
        paint_cells(expected, sheet, cells, at=ground)
        paint(expected, sheet[:, 16:32], thing[0] + 70, thing[1] + 44)
        assert np.array_equal(frame, expected)


def hard_light(front, back):
    return back * 2 * front if front <= 0.5 else back + (2 * front - 1) * (1 - back)


def soft_light(front, back):
    if front <= 0.5:
        return back - (1 - 2 * front) * back * (1 - back)
    lifted = 16 * back**3 - 12 * back**2 + 4 * back if back <= 0.25 else back**0.5
    return back + (2 * front - 1) * (lifted - back)


FORMULAS = {
    "normal": lambda front, back: front,
    "add": lambda front, back: min(front + back, 1),
    "multiply": lambda front, back: front * back,
    "screen": lambda front, back: 1 - (1 - front) * (1 - back),
    "overlay": lambda front, back: hard_light(back, front),
    "darken": min,
    "lighten": max,
    "color-dodge": lambda front, back: min(back / (1 - front), 1) if front < 1 else float(back > 0),
    "color-burn": lambda front, back: 1 - min((1 - back) / front, 1) if front else float(back == 1),
    "hard-light": hard_light,
    "soft-light": soft_light,
    "difference": lambda front, back: abs(front - back),
    "exclusion": lambda front, back: front + back - 2 * front * back,
}


@pytest.mark.parametrize("mode", BLEND_MODES)
@pytest.mark.parametrize("top", [tile_layer([[2]]), object_layer({"gid": 2, "x": 0, "y": 16})])
def test_blend_modes(mode, top):
    sheet = save("tiles.png", noise(32, 16, colours=200)).astype(float)[..., :3] / 255
    write(
        "map.tmx",
        tiled_map((1, 1), [tileset("tiles.png")], tile_layer([[1]]), top | {"mode": mode}),
    )
    expected = np.vectorize(FORMULAS[mode], otypes=[float])(sheet[:, 16:], sheet[:, :16])
    assert largest_error(whole("map.tmx"), (expected * 255).round()) <= 1


def test_the_sky_is_a_gradient_behind_the_level():
    save("tiles.png", solid(16, 16, 1, 2, 3))
    write("map.tmx", tiled_map((2, 1), [tileset("tiles.png")], tile_layer([[1, 0]])))
    frame = whole("map.tmx", "set sky #000000 #0000ff")
    assert (frame[:, :16] == (1, 2, 3)).all()
    assert frame[:, 31].tolist() == [[0, 0, 17 * line] for line in range(16)]


def test_the_view_shrinks_to_the_level_unless_it_is_given():
    picture = plain_level(size=(30, 3))
    assert np.array_equal(film("level.tmx", "")[0], picture[:, :320])
    expected = blank(500, 60, (255, 0, 0))
    expected[:48, :480] = picture
    assert np.array_equal(film("level.tmx", "", view=(500, 60), background="red")[0], expected)


@pytest.mark.parametrize(
    ("settings", "script", "message"),
    [
        ({"scroller": "xlimited"}, "right 4; down 2", "cannot scroll vertically.* frame 3"),
        ({"scroller": "yunlimited2"}, "right 4", "cannot scroll sideways"),
        ({"layout": "planes"}, "down 2", "leave out --layout planes"),
        ({"layout": "planes", "scroller": "xunlimited"}, "", "is for xlimited"),
    ],
)
def test_a_scroller_that_cannot_follow_the_path(settings, script, message):
    plain_level()
    with pytest.raises(ScrollRenderError, match=message):
        film("level.tmx", script, view=(64, 64), **settings)


def test_a_sideways_scroller_can_jump_down():
    picture = plain_level()
    frames = film("level.tmx", "right 2; jump 2,9; right 2", view=(32, 16), scroller="xlimited")
    assert np.array_equal(frames[-1], picture[9:25, 4:36])


@pytest.mark.parametrize("fetch", [1, 2, 4])
@pytest.mark.parametrize(
    ("settings", "step"),
    [
        ({"scroller": "xlimited"}, (7, 0)),
        ({"layout": "planes"}, (7, 0)),
        ({"scroller": "xunlimited"}, (7, 0)),
        ({"scroller": "yunlimited2"}, (0, 7)),
        ({"scroller": "xylimited"}, (7, 5)),
        ({"scroller": "xyunlimited2"}, (7, 5)),
    ],
)
def test_every_scroller_from_any_start(settings, step, fetch):
    picture, (dx, dy) = plain_level(size=(30, 30)), step
    script = f"start 21,13; to {21 + 50 * dx},{13 + 50 * dy} in 50f; to 21,13 in 50f"
    frames = film("level.tmx", script, view=(75, 41), fetch=fetch, **settings)
    for frame, n in zip(frames, [*range(50), *range(50, -1, -1)], strict=True):
        assert np.array_equal(frame, picture[13 + n * dy :, 21 + n * dx :][:41, :75])
