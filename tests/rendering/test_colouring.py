"""Palette shading and chipsets."""

import re

import numpy as np
import pytest

from scrollrender import ScrollRenderError, frames

from support.pictures import DUSK, LAGOON, colours_in, film, noise, save, whole
from support.tiled import object_layer, random_cells, tile_layer, tiled_map, tileset, write

FADE = "fade in 6f; right 40 in 3f; tint #4060ff in 3f"


def playfields(count, colours=300, **top):
    layers, tilesets = [], []
    for n in range(count):
        save(f"{n}.png", noise(128, 16, n, colours=colours, holes=0.5 * (n > 0)))
        tilesets.append(tileset(f"{n}.png", firstgid=1 + 8 * n))
        layers.append(tile_layer(random_cells(12, 4) + 8 * n, parallaxx=1 / (count - n)))
    layers[-1] |= top
    return write("map.tmx", tiled_map((12, 4), tilesets, *layers))


@pytest.mark.parametrize("level", [DUSK, LAGOON])
def test_palette_shading_leaves_unlit_frames_alone(level):
    assert np.array_equal(
        film(level, "right 8", shading="palette")[:, :99, :99], film(level, "right 8")[:, :99, :99]
    )


def test_fades_lights_and_translucent_layers_add_no_colours():
    sheet = save("tiles.png", noise(128, 16, colours=40))
    lamp = {"type": "light", "ellipse": True, "x": 0, "y": 0, "width": 90, "height": 60}
    veil = tile_layer(random_cells(12, 4, 1, least=-8).clip(0), opacity=0.5)
    objects = object_layer(lamp, {"gid": 2, "x": 20, "y": 40, "opacity": 0.6})
    write(
        "map.tmx",
        tiled_map((12, 4), [tileset("tiles.png")], tile_layer(random_cells(12, 4)), veil, objects),
    )
    exact, shaded = (
        film("map.tmx", FADE, view="96x64", shading=how) for how in ("exact", "palette")
    )
    assert colours_in(shaded) <= colours_in(sheet[..., :3])
    assert len(colours_in(exact)) > 1000
    palette = np.array(list(colours_in(sheet[..., :3])))
    least = np.linalg.norm(exact[6][..., np.newaxis, :] - palette, axis=3).min(axis=2)
    # Snapping to the palette is the only large error, though a lit pixel may snap twice.
    assert np.linalg.norm(shaded[6].astype(int) - exact[6], axis=2).mean() < 1.5 * least.mean()


@pytest.mark.parametrize(
    ("chipset", "count", "most"), [("ocs", 1, 32), ("ocs", 2, 15), ("aga", 1, 256), ("aga", 2, 31)]
)
def test_a_chipset_keeps_to_its_colours_and_says_what_that_cost(chipset, count, most, caplog):
    frames = film(playfields(count), FADE, view="96x64", chipset=chipset)
    assert most // 2 < len(colours_in(frames)) <= most
    assert (frames % 17 == 0).all() == (chipset == "ocs")
    assert len(re.findall(f" for {chipset.upper()}. They moved by", caplog.text)) == count


def test_the_reported_move_is_the_real_one(caplog):
    level = playfields(1)
    moved = np.linalg.norm(whole(level, chipset="ocs").astype(int) - whole(level), axis=2)
    average, most = map(float, re.search(r"by ([\d.]+) on average and (\d+)", caplog.text).groups())
    assert most == round(moved.max())
    assert average == pytest.approx(moved.mean(), abs=1)


def test_a_level_that_fits_is_left_alone(caplog):
    level = playfields(1, colours=200)
    assert np.array_equal(whole(level, chipset="aga"), whole(level))
    assert not caplog.messages


@pytest.mark.parametrize(
    ("count", "top", "settings", "message"),
    [
        (3, {}, {}, "3 scroll speeds need 3 playfields, and OCS has two"),
        (1, {}, {"fetch": 4}, "OCS has no 4x fetch"),
        (1, {}, {"view": "480x270"}, "480×270 view is larger"),
        (2, {"mode": "add"}, {}, "OCS has no add blending"),
    ],
)
def test_what_a_chipset_cannot_do(count, top, settings, message):
    with pytest.raises(ScrollRenderError, match=message):
        film(playfields(count, **top), "", chipset="ocs", **settings)


def test_a_palette_does_not_depend_on_the_path():
    paths = ("", "right 900 speed 60; wait 2s", "move hero along route; wait 1f")
    settings = {"chipset": "ocs", "hide_layer": ["sky", "mountains"]}
    still, *others = (next(frames(DUSK, path, **settings)) for path in paths)
    assert all(np.array_equal(still, other) for other in others)
