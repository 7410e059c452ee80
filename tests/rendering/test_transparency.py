"""A transparent picture, laid over a colour, is the picture with that colour as its background."""

import numpy as np
import pytest
from PIL import Image

from support.commands import refusal, run
from support.pictures import film, largest_error, load, noise, save, solid
from support.tiled import object_layer, tile_layer, tiled_map, tileset, write

COLOURS = [(255, 255, 255), (200, 10, 90)]


@pytest.fixture
def sheet():
    sheet = noise(64, 16, holes=0.4)
    sheet[:, 32:48, 3] //= 3
    save("tiles.png", sheet)
    cells = [[1, 0, 3, 2, 0, 3], [0, 3, 0, 0, 4, 1], [2, 0, 3, 1, 0, 0]]
    sprite = object_layer({"gid": 3, "x": 20, "y": 30, "width": 24, "height": 20, "rotation": 20})
    layers = tile_layer(cells, parallaxx=0.5, opacity=0.8), sprite, tile_layer(cells[::-1])
    write("level.tmx", tiled_map((6, 3), [tileset("tiles.png")], *layers))
    write("plain.tmx", tiled_map((3, 1), [tileset("tiles.png")], tile_layer([[1, 0, 3]])))
    return sheet


def laid_over(pictures, colour):
    alpha = pictures[..., 3:] / 255
    return (pictures[..., :3] * alpha + np.multiply(colour, 1 - alpha)).round().astype(np.uint8)


@pytest.mark.parametrize(
    ("script", "settings"),
    [
        ("right 9", {"view": "40x30"}),
        ("right 3 in 5f", {"view": "40x30", "scale": 4, "motion": "smooth"}),
        ("zoom 1.7 in 4f; zoom 0.6 in 4f", {"view": "64x40"}),
        ("wait 1f", {"size": "200x120", "scale": 1}),
        ("fade in 4f; title Hi for 9f; wait 6f; fade out 4f", {"view": "64x40", "fps": 10}),
        ("right 2", {"view": "40x30", "sky": "red blue"}),
    ],
)
def test_over_a_colour_it_equals_that_background(sheet, script, settings):
    clear = film("level.tmx", script, background="transparent", **settings)
    assert "sky" in settings or (clear[..., 3] == 0).any()
    for colour in COLOURS:
        opaque = film("level.tmx", script, background=colour, **settings)
        assert largest_error(laid_over(clear, colour), opaque) <= 2


def test_a_dissolve_has_no_dark_fringe(sheet, tmp_path):
    script = tmp_path / "film.scroll"
    script.write_text(
        "set size 48x16; shot level.tmx; wait 5f; dissolve 4f; shot plain.tmx; wait 5f"
    )
    clear = film(script, None, background="transparent")
    for colour in COLOURS:
        assert largest_error(laid_over(clear, colour), film(script, None, background=colour)) <= 2


def test_a_poster_is_exact_and_transparent_unless_the_level_has_a_background(sheet):
    expected = np.hstack([sheet[:, :16], np.zeros((16, 16, 4), np.uint8), sheet[:, 32:48]])
    expected[expected[..., 3] == 0] = 0
    run("frame plain.tmx")
    assert np.array_equal(load("plain.png", "RGBA"), expected)
    run("frame plain.tmx --size 96x40 -o fitted.png")
    run("frame plain.tmx --whole --size 24x20 -o small.png")
    assert load("small.png", "RGBA")[0, 0, 3] == 0
    layer = tile_layer([[1, 0, 3]])
    write("blue.tmx", tiled_map((3, 1), [tileset("tiles.png")], layer, backgroundcolor="#0000ff"))
    run("frame blue.tmx")
    for opaque in ("blue.png", "fitted.png"):
        assert load(opaque, "RGBA")[..., 3].min() == 255
    run("frame blue.tmx --background Transparent -o clear.png")
    assert np.array_equal(load("clear.png", "RGBA"), expected)


def test_an_indexed_sheet_keeps_its_order():
    image = Image.fromarray(np.arange(256, dtype=np.uint8).reshape(16, 16) % 4)
    image.putpalette([9, 9, 9, 200, 0, 0, 0, 200, 0, 0, 0, 200])
    image.save("tiles.png", transparency=0)
    write("level.tmx", tiled_map((2, 1), [tileset("tiles.png")], tile_layer([[1, 0]])))
    run("frame level.tmx")
    with Image.open("level.png") as poster:
        assert np.array_equal(np.asarray(poster)[:, :16], np.asarray(image))
    assert not load("level.png", "RGBA")[:, 16:].any()


def test_over_nothing_a_blend_mode_shows_its_own_colour_and_a_tint_shows_nothing():
    save("tiles.png", np.hstack([solid(16, 16, 100, 100, 100), solid(16, 16, 200, 60, 0, 128)]))
    layers = tile_layer([[1, 0, 0]]), tile_layer([[2, 2, 0]], mode="multiply")
    write("level.tmx", tiled_map((3, 1), [tileset("tiles.png")], *layers))
    (plain,), (tinted,) = (
        film("level.tmx", one, background="transparent") for one in ("", "tint red")
    )
    assert plain[0, ::16].tolist() == [[89, 62, 50, 255], [200, 60, 0, 128], [0, 0, 0, 0]]
    assert tinted[0, ::16].tolist() == [[89, 0, 0, 255], [200, 0, 0, 128], [0, 0, 0, 0]]


def test_raw_frames_have_alpha_only_when_asked(sheet):
    line = "render plain.tmx -e '' -o -"
    assert len(run(line).stdout_bytes) == 48 * 16 * 3
    assert len(run(f"{line} --background transparent").stdout_bytes) == 48 * 16 * 4


@pytest.mark.parametrize(
    ("more", "words"), [("-o a.mp4", ".webm"), ("-o a.gif --chipset ocs", "no transparency")]
)
def test_refusals(sheet, more, words):
    assert words in refusal(f"render plain.tmx -e 'wait 1f' --background transparent {more}", 2)
