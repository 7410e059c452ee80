"""Smooth motion and zoom, against the plain reference."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from scrollrender.encode.players import player_for
from scrollrender.film.opening import open_film
from scrollrender.rendering import renderer

from support.camera import Plane, photographed
from support.commands import run
from support.pictures import DUSK, LAGOON, decode_animation, film, load, noise, save, solid
from support.tiled import object_layer, plain_level, points, tiled_map, tileset, write

SIZE = (96, 64)
SPEEDS = [(0.3, 0.6), (1, 1), (1, 1), (1.25, 1)]


def enlarged(picture, scale):
    return picture.repeat(scale, 0).repeat(scale, 1)


@pytest.fixture
def layers():
    """A far image, the ground, a hero and a near layer. Returns their pictures and corners."""
    far, hero = save("far.png", noise(120, 90, 1)), save("hero.png", noise(9, 7, 2, holes=0.3))
    ground, near = noise(96, 64, 3, holes=0.5), noise(130, 64, 4, holes=0.8)
    near[::2, :, 3] //= 2
    images = []
    for name, picture, (x, y) in (
        ("far", far, SPEEDS[0]),
        ("ground", ground, SPEEDS[1]),
        ("near", near, SPEEDS[3]),
    ):
        save(f"{name}.png", picture)
        images.append(
            {"type": "imagelayer", "image": f"{name}.png", "parallaxx": x, "parallaxy": y}
        )
    route = {"name": "route", "x": 40, "y": 35, "polyline": points((0, 0), (10, 5))}
    objects = object_layer({"name": "hero", "gid": 1, "x": 40, "y": 35}, route)
    write(
        "map.tmx", tiled_map((6, 4), [tileset("hero.png", (9, 7))], *images[:2], objects, images[2])
    )
    return [(far, (0, 0)), (ground, (0, 0)), (hero, (40, 28)), (near, (0, 0))]


def expected(layers, corner, view, scale, zoom, moved):
    view, size, enlargement = np.array(view), np.multiply(view, scale), scale * zoom
    half = view / zoom / 2
    centre = np.where(
        2 * half > SIZE, np.divide(SIZE, 2), (corner + view / 2).clip(half, SIZE - half)
    )

    def on_screen(point):
        exact = (point - (centre - half)) * enlargement
        if enlargement != round(enlargement):
            return exact
        step = 2 if enlargement % 2 == 0 and enlargement >= 4 else 1
        return -np.floor(-exact / step + 0.5 + 1e-7) * step

    planes = [
        Plane(picture, on_screen(at + (1 - np.array(speed)) * centre + moved * (number == 2)))
        for number, ((picture, at), speed) in enumerate(zip(layers, SPEEDS, strict=True))
    ]
    return photographed(planes, enlargement, size, [on_screen(0), on_screen(np.array(SIZE))])


fractions = st.tuples(st.integers(0, 4000), st.integers(0, 3000)).map(lambda at: np.divide(at, 100))
RIDE = "move hero along route speed 0.37"
MOVED = np.array([0.37, 0.185])


def test_the_example_of_the_manual():
    picture = enlarged(plain_level(), 4)
    frames = film("level.tmx", "right 10 in 20f", view=(40, 30), scale=4, motion="smooth")
    assert np.array_equal(frames, [picture[:120, 2 * n : 2 * n + 160] for n in range(21)])


@given(st.integers(1, 8), fractions)
def test_each_layer_has_its_own_fraction(layers, scale, corner):
    script = "{}; start 3,3; to {},{} in 1f".format(RIDE, *corner)
    frame = film("map.tmx", script, view=(50, 30), scale=scale, motion="smooth")[1]
    assert np.array_equal(frame, expected(layers, corner, (50, 30), scale, 1, MOVED).round())


@given(st.integers(1, 5), st.integers(60, 400), fractions, st.sampled_from([200, 1 << 21]))
def test_a_zoomed_pixel_is_the_mean_of_what_it_covers(layers, scale, percent, corner, strip):
    zoom = percent / 100
    assume(scale * zoom != round(scale * zoom))
    script = "{}; to {},{} zoom {} in 1f".format(RIDE, *corner, zoom)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(renderer, "STRIP_ENTRIES", strip)
        frame = film("map.tmx", script, view=(50, 30), scale=scale)[1]
    assert abs(frame - expected(layers, corner, (50, 30), scale, zoom, MOVED)).max() < 1.3


@given(st.sampled_from([(1, 2), (2, 2), (2, 1.5), (4, 0.75), (3, 4), (2, 3)]), fractions)
def test_pixels_are_exact_squares_at_a_whole_enlargement(layers, choice, corner):
    scale, zoom = choice
    script = "{}; to {},{} zoom {} in 1f".format(RIDE, *corner, zoom)
    frame = film("map.tmx", script, view=(50, 30), scale=scale)[1]
    assert np.array_equal(frame, expected(layers, corner, (50, 30), scale, zoom, MOVED).round())


@pytest.mark.parametrize(("scale", "zoom"), [(3, 0.3), (2, 0.45), (4, 0.41)])
def test_a_view_larger_than_the_level_is_centred(layers, scale, zoom):
    frame = film("map.tmx", f"zoom {zoom}", view=(50, 30), scale=scale)
    assert abs(frame[0] - expected(layers, np.zeros(2), (50, 30), scale, zoom, 0)).max() < 1.3


@given(st.integers(5, 300), st.integers(1, 3))
def test_a_lone_playfield_at_any_zoom(percent, scale):
    picture, zoom = plain_level(size=(12, 9)), percent / 100
    assume(scale * zoom != round(scale * zoom))
    frame = film("level.tmx", f"start centre 96,72 zoom {zoom}", view=(40, 30), scale=scale)[0]
    size = np.array([40, 30]) * scale
    corner = size / 2 - np.array([96, 72]) * scale * zoom
    plane = Plane(np.dstack([picture, np.full(picture.shape[:2], 255, np.uint8)]), corner)
    assert (
        abs(frame - photographed([plane], scale * zoom, size, [corner, size - corner])).max() < 1.3
    )


def test_many_fractions_are_rounded_but_little():
    save("dot.png", solid(2, 2, 255, 255, 255))
    speeds = 1 - np.arange(20) / 47
    layers = [
        {
            "type": "imagelayer",
            "image": "dot.png",
            "parallaxx": speed,
            "offsetx": 20,
            "offsety": 3 * n,
        }
        for n, speed in enumerate(speeds)
    ]
    write("map.tmx", tiled_map((6, 4), [], *layers))
    frame = film("map.tmx", "start centre 37.3,32 zoom 1.1", view=(70, 70), scale=3)[0][..., 0]
    for n, speed in enumerate(speeds):
        row = frame[int(105 + (3 * n + 1 - 32) * 3.3)]
        middle = np.average(np.arange(210) + 0.5, weights=row)
        assert middle == pytest.approx(105 + (21 - speed * 37.3) * 3.3, abs=3.3 / 24 + 0.02)


@pytest.mark.parametrize(
    "more", [{}, {"shading": "palette"}, {"sky": "red blue", "hide_layer": "sky"}]
)
def test_at_whole_positions_smooth_frames_are_the_usual_ones(more):
    script = "start 300,160; fade in 3f; right 40 speed 20; tint #80f0ff; down 12 speed 4"
    for level in [DUSK] if "hide_layer" in more else [LAGOON, DUSK]:
        usual = film(level, script, view=(120, 80), scale=4, **more)
        assert np.array_equal(
            film(level, script, view=(120, 80), scale=4, motion="smooth", **more), usual
        )


def test_lights_animation_and_fades_go_on_under_a_zoom():
    script = "start centre 376,216{}; wait 300ms; fade out 5f"
    usual = film(LAGOON, script.format(""), view=(100, 60), scale=4)
    assert np.array_equal(film(LAGOON, script.format(" zoom 2"), view=(200, 120), scale=2), usual)


def test_the_sky_spans_the_picture_at_any_zoom():
    write("map.tmx", tiled_map((40, 40), []))
    frames = film(
        "map.tmx",
        "start 300,300; zoom 2.7 in 3f; zoom 0.4 in 3f",
        view=(20, 100),
        scale=2,
        sky="#000 #00f",
    )
    assert abs(frames[:, :, 0, 2] - np.linspace(0, 255, 200)).max() < 6


def test_bars_fade_with_the_level():
    plain_level()
    frames = film("level.tmx", "zoom fit; tint #808080 in 1f", background="#c86400")
    assert frames[:, 0, 0].tolist() == [[200, 100, 0], [100, 50, 0]]


@pytest.mark.parametrize("script", ["right 3 in 4f", "zoom 1.3 in 4f"])
def test_a_played_frame_is_that_of_a_fresh_renderer(script):
    script = (
        f"start 60,150; move hero along route speed 2.3; {script}; zoom 0.2 in 5f; zoom 3 in 4f"
    )
    chosen = {"view": (96, 64), "scale": 2}
    for number, frame in enumerate(film(DUSK, script, **chosen)):
        fresh = player_for(open_film(DUSK, script, chosen)).frame(number)
        assert np.array_equal(fresh.enlarged().rgb(), frame)


def test_each_output_is_smooth_at_its_own_scale():
    picture = plain_level()
    run("render level.tmx --view 40x30 --motion smooth -e 'right 1 in 2f' -o a.apng -o f%d.png")
    assert np.array_equal(decode_animation("a.apng")[0][1], enlarged(picture, 2)[:60, 1:81])
    assert np.array_equal(load("f1.png"), picture[:30, 1:41])
