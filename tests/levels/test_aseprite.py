from pathlib import Path

import numpy as np
import pytest

from scrollrender import ScrollRenderError, load_level
from scrollrender.levels.images import Images
from scrollrender.levels.readers import is_level
from scrollrender.levels.sources import Sources
from scrollrender.pixels.rgba import channels

from support import aseprite as ase
from support import ldtk, tiled
from support.aseprite import ACROSS, DIAGONAL, DOWN, cel, layer
from support.pictures import blank, largest_error, noise, paint, solid, whole

RED, GREEN, BLUE = (solid(1, 1, *colour) for colour in np.eye(3, dtype=int) * 255)


def picture(size, *chunks, **more):
    return Images(Sources()).read(ase.write("a.aseprite", size, *chunks, **more), "test")


def flat(size, *chunks, **more):
    return channels(picture(size, *chunks, **more).colours())


def on_black(rgba):
    return paint(blank(*rgba.shape[1::-1]), rgba, 0, 0)


def test_layers_stack_with_opacity_and_are_cut_to_the_canvas():
    back, front = noise(12, 9), noise(8, 8, 1, holes=0.3)
    layers = (
        layer("back"),
        layer("front", opacity=128),
        layer("sketch", flags=ase.REFERENCE),
        layer("off", is_group=True, flags=ase.HIDDEN),
        layer("inside", depth=1),
    )
    cels = cel(0, back, x=-1, is_packed=False), cel(1, front, x=5, y=-2, opacity=128)
    found = flat((10, 8), *layers, *cels, cel(2, RED), cel(4, RED))
    expected = paint(paint(blank(10, 8), back, -1, 0), front, 5, -2, 0.25)
    assert largest_error(found[..., :3], expected) <= 1


def luminosity(rgb):
    return rgb @ (0.3, 0.59, 0.11)


def lit(rgb, model):
    grey = luminosity(model)
    away = rgb - luminosity(rgb)
    room = [(1 - grey if part > 0 else -grey) / part for part in away if abs(part) > 1e-9]
    return grey + away * min([1, *room])


def saturated(rgb, model):
    return (rgb - rgb.min()) * np.ptp(model) / (np.ptp(rgb) or 1)


def hard_light(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft_light(b, s):
    bright = np.where(b <= 0.25, 16 * b**3 - 12 * b**2 + 4 * b, b**0.5)
    return b + (2 * s - 1) * np.where(s <= 0.5, b - b * b, bright - b)


# The textbook formulas, in the order of the modes' numbers.
FORMULAS = (
    lambda b, s: s,
    lambda b, s: b * s,
    lambda b, s: b + s - b * s,
    lambda b, s: hard_light(s, b),
    np.minimum,
    np.maximum,
    lambda b, s: b / (1 - s + 1e-9),
    lambda b, s: 1 - (1 - b) / s,
    hard_light,
    soft_light,
    lambda b, s: abs(b - s),
    lambda b, s: b + s - 2 * b * s,
    lambda b, s: lit(saturated(s, b), b),
    lambda b, s: lit(saturated(b, s), b),
    lambda b, s: lit(s, b),
    lambda b, s: lit(b, s),
    lambda b, s: b + s,
    lambda b, s: b - s,
    lambda b, s: b / s,
)


@pytest.mark.parametrize("mode", range(19))
def test_blend_modes_mix_only_with_what_is_behind(mode):
    back, front = noise(99, 1, colours=99), noise(100, 1, 1, colours=99)
    layers = layer("back"), layer("front", mode=mode, opacity=204)
    (found,) = flat((100, 1), *layers, cel(0, back), cel(1, front))
    pairs = zip(back[0, :, :3] / 255, front[0, :99, :3] / 255, strict=True)
    expected = [0.2 * b + 0.8 * FORMULAS[mode](b, s).clip(0, 1) for b, s in pairs]
    assert largest_error(found[:99, :3], np.rint(np.array(expected) * 255)) <= 2
    assert found[99].tolist() == [*front[0, 99, :3], 204]


def test_grey():
    found = flat((1, 1), layer("a"), cel(0, np.uint8([[[70, 90]]])), depth=16)
    assert found.tolist() == [[[70, 70, 70, 90]]]


@pytest.mark.parametrize("flags", [1, ase.BACKGROUND])
@pytest.mark.parametrize("kind", ["new", "old", "six bits"])
def test_indexed_files_keep_their_palette(kind, flags):
    colours = np.array([[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]])
    palettes = {
        "new": (ase.palette(colours), ase.old_palette(colours[::-1])),
        "old": (ase.old_palette(colours),),
        "six bits": (ase.old_palette(colours // 4, 0x11),),
    }[kind]
    layers = layer("back", flags=flags), layer("front")
    cels = cel(0, np.uint8([[0, 0, 1]])), cel(1, np.uint8([[1, 2, 1]]))
    found = picture((3, 1), *palettes, *layers, *cels, depth=8, transparent=1)
    colours[1, 3] = 255 * (flags == ase.BACKGROUND)
    assert found.pixels.tolist() == [[0, 2, 1]]
    assert np.array_equal(channels(found.palette), colours)


@pytest.mark.parametrize(("flags", "alpha"), [(0, 255), (1, 255), (3, 100)])
def test_a_group_has_opacity_only_if_the_header_says_so(flags, alpha):
    layers = layer("g", is_group=True, opacity=100), layer("a", depth=1), layer("b", depth=1)
    found = flat((1, 1), *layers, cel(1, RED), cel(2, GREEN), flags=flags)
    assert found.tolist() == [[[0, 255, 0, alpha]]]


@pytest.mark.parametrize(
    ("z", "top"), [((1, 0, 0), BLUE), ((2, 0, 0), RED), ((0, 0, -1), GREEN), ((3, 2, 0), RED)]
)
def test_z_index(z, top):
    cels = (cel(n, pixels, z=z[n]) for n, pixels in enumerate((RED, GREEN, BLUE)))
    assert np.array_equal(flat((1, 1), *map(layer, "abc"), *cels), top)


def test_a_linked_cel_and_only_the_first_frame():
    first, later = ase.linked_cel(0, 2, x=1), [[cel(0, RED)], [cel(0, BLUE)]]
    found = flat((2, 1), layer("a"), first, later=later)
    assert found.tolist() == [[[0, 0, 0, 0], [0, 0, 255, 255]]]


def town(*more, **header):
    """Returns what its tilemap shows."""
    strip = noise(8, 24, holes=0.2)
    one, two = strip[8:16], strip[16:]
    cells = [[1, 2 | ACROSS, 0], [1 | DOWN, 2 | DIAGONAL, 1 | DIAGONAL | ACROSS]]
    chunks = ase.tileset(strip, 3), layer("ground", tileset=0), ase.tilemap(0, cells, x=-3, y=2)
    ase.write("town.ase", (20, 17), *chunks, *more, **header)
    rows = [one, two[:, ::-1], 0 * one], [one[::-1], two.swapaxes(0, 1), np.rot90(one, -1)]
    return paint(blank(20, 17), np.vstack([np.hstack(row) for row in rows]), -3, 2)


def town_as_picture():
    return on_black(channels(Images(Sources()).read(Path("town.ase"), "test").colours()))


def test_tilemaps_with_flips_as_a_picture_and_as_a_level():
    expected = town()
    assert np.array_equal(town_as_picture(), expected)
    assert np.array_equal(whole("town.ase"), expected)
    assert load_level("town.ase").notices == ()


@pytest.mark.parametrize("mode", [0, 1, 12, 17])
def test_a_level_looks_like_its_picture_and_hides_layers(mode):
    group = layer("g", is_group=True, opacity=150), layer("a", depth=1), layer("b", depth=1)
    cels = (cel(n, noise(9, 9, n), x=3 * n, y=n) for n in (2, 3, 4))
    ground = town(*group, layer("top", mode=mode, opacity=200), *cels, flags=3, later=[[]])
    assert largest_error(whole("town.ase"), town_as_picture()) <= 3
    assert np.array_equal(whole("town.ase", hide_layer=["g", "top"]), ground)
    assert "only the first of 2 frames" in load_level("town.ase").notices[0]


@pytest.mark.parametrize(("flags", "text"), [(1, "in another file"), (6, "its tileset lacks")])
def test_tiles_that_are_not_there_get_a_notice(flags, text):
    tiles = ase.tileset(noise(4, 8), 2, flags=flags)
    ase.write("a.ase", (8, 4), tiles, layer("a", tileset=0), ase.tilemap(0, [[1, 7]]))
    assert text in load_level("a.ase").notices[0]


def test_a_sheet_for_both_editors_is_no_level():
    sheet = noise(64, 16)
    file = ase.write("a.aseprite", (64, 16), layer("a"), cel(0, sheet))
    ground = tiled.tile_layer(np.array([[2]]))
    tiled.write("map.tmx", tiled.tiled_map((1, 1), [tiled.tileset(file.name)], ground))
    one = ldtk.level("One", (16, 16), ldtk.tile_layer(ldtk.tile(0, 0, 1)))
    ldtk.write_project("game.ldtk", one, sheet=file.name)
    for name in ("map.tmx", "game.ldtk"):
        assert np.array_equal(whole(name), sheet[:, 16:32, :3])
    town()
    assert is_level(Path("town.ase"), Sources())
    assert not is_level(file, Sources())
    assert np.array_equal(whole(file), sheet[..., :3])


HUGE, TILEMAP = (60000, 60000), layer("a", tileset=0)


@pytest.mark.parametrize(
    ("size", "chunks", "text"),
    [
        (HUGE, [], "past the limit"),
        ((1, 1), [layer("a"), cel(0, RED, size=HUGE)], "past the limit"),
        (
            (1, 1),
            [ase.tileset(RED, 1), TILEMAP, ase.tilemap(0, [[0]], size=HUGE)],
            "past the limit",
        ),
        ((1, 1), [ase.tileset(RED, 2**31), TILEMAP, ase.tilemap(0, [[0]])], "past the limit"),
        ((1, 1), [layer("a"), cel(0, noise(9, 9), size=(1, 1))], "inflates past"),
        ((1, 1), [layer("a"), cel(0, RED, size=(2, 2))], "layer 'a' is cut short"),
        ((1, 1), [layer("a"), ase.linked_cel(0, 0)], "links to a cel that is missing"),
        ((1, 1), [TILEMAP, ase.tilemap(0, [[0]])], "tileset of layer 'a' is missing"),
    ],
    ids=range(8),
)
def test_refusals(size, chunks, text):
    with pytest.raises(ScrollRenderError, match=text):
        picture(size, *chunks)
