"""Frames come out of chip RAM, and do not depend on those before them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from scrollrender.encode.players import player_for
from scrollrender.film.opening import open_film
from scrollrender.scrollers.machine import Machine

from support.commands import run
from support.pictures import DUSK, film, load, noise, save
from support.tiled import (
    animation,
    object_layer,
    plain_level,
    points,
    random_cells,
    tile_layer,
    tiled_map,
    tileset,
    write,
)


def damage_before_display(monkeypatch, victim=None):
    """Inverts a machine's bitmap while it is fetched. Returns the machines as they are met."""
    machines, display = [], Machine.display

    def damaged_display(machine, lanes):
        if machine not in machines:
            machines.append(machine)
        bitmap = machine.context.chip[: machine.dimensions.bitmap_bytes // 2]
        flipped = 0xFFFF * (victim in (None, machines.index(machine)))
        bitmap ^= flipped
        display(machine, lanes)
        bitmap ^= flipped

    monkeypatch.setattr(Machine, "display", damaged_display)
    return machines


@pytest.mark.parametrize(
    "script",
    ["right 9", "tint #f0f0f0; right 9", "zoom 2; right 9", "set motion smooth; right 2 in 8f"],
)
def test_every_pixel_of_a_lone_playfield_comes_from_chip_ram(script, monkeypatch):
    plain_level()
    sound = film("level.tmx", script)
    damage_before_display(monkeypatch)
    assert (film("level.tmx", script) != sound).any(axis=3).all()


@pytest.mark.parametrize("victim", range(4))
def test_each_of_several_playfields_comes_from_chip_ram(victim, monkeypatch):
    sound = film(DUSK, "right 9")
    machines = damage_before_display(monkeypatch, victim)
    assert (film(DUSK, "right 9") != sound).any(axis=(1, 2, 3)).all()
    assert len(machines) == 4


def test_a_resampled_frame_comes_from_chip_ram(monkeypatch):
    sound = film(DUSK, "zoom 0.7; right 3")
    damage_before_display(monkeypatch)
    assert (film(DUSK, "zoom 0.7; right 3") != sound).any(axis=3)[:, 40:-40].mean() > 0.99


def test_a_poster_comes_from_chip_ram(monkeypatch):
    picture = plain_level()
    damage_before_display(monkeypatch)
    run("frame level.tmx --whole -o a.png")
    assert (load("a.png") != picture).any(axis=2).all()


@pytest.mark.parametrize("shading", ["exact", "palette"])
def test_a_played_frame_equals_that_frame_from_a_fresh_renderer(shading):
    sheet = noise(128, 16, holes=0.3)
    sheet[::3, ::2, 3] //= 2  # Clear, translucent and opaque pixels, which move with the playfield.
    save("tiles.png", sheet)
    route = {"name": "route", "x": 20, "y": 30, "polyline": points((0, 0), (90, 20))}
    lamp = {"type": "light", "ellipse": True, "x": 30, "y": 0, "width": 60, "height": 50}
    layers = [
        tile_layer(random_cells(12, 6), parallaxx=0.5),
        tile_layer(random_cells(12, 6, 1, least=0)),
        object_layer({"name": "hero", "gid": 1, "x": 20, "y": 30}, route, lamp),
    ]
    tiles = tileset("tiles.png", tiles=[animation(0, (0, 40), (4, 60))])
    write("map.tmx", tiled_map((12, 6), [tiles], *layers))
    script = "move hero along route speed 7; to 70,30 in 8f; left 23 in 3f; fade out 2f"
    played = film("map.tmx", script, view=(70, 50), shading=shading)
    for number, frame in enumerate(played):
        run(
            f"frame map.tmx -e '{script}' --view 70x50 --shading {shading} "
            f"-o a.png --frames {number}"
        )
        assert np.array_equal(load("a.png"), frame)


@pytest.mark.parametrize("xray", [False, True])
def test_a_frame_depends_on_its_number_alone(xray):
    script = "start 60,150; move hero along route speed 9; to 300,90 in 30f; fade out 10f"
    chosen = {"view": (96, 64), "xray": xray}
    played = film(DUSK, script, **chosen)

    @hypothesis_settings(max_examples=10)
    @given(st.lists(st.integers(0, 40), max_size=12))
    def in_any_order(numbers):
        player = player_for(open_film(DUSK, script, chosen))
        kept = [player.frame(number) for number in numbers]
        for number, frame in zip(numbers, kept, strict=True):
            assert np.array_equal(frame.rgb(), played[number])

    in_any_order()
