"""The disk on an independent emulator, against the renderer. `make test-amiga` runs these."""

import json
import math
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

import scrollrender
from scrollrender.film.opening import open_film

from support.commands import run
from support.emulator import booted, write_disk
from support.pictures import film, noise, save
from support.tiled import animation, random_cells, tile_layer, tiled_map, tileset, write

pytestmark = pytest.mark.emulator


def noise_level(size, colours, holes=0.0, **more):
    """Noise shows any wrong word. Its colours are the hardware's own."""
    sheet = noise(128, 16, colours=colours, holes=holes)
    sheet[..., :3] = sheet[..., :3] // 17 * 17
    save("tiles.png", sheet)
    cells = tile_layer(random_cells(*size))
    return write("level.tmx", tiled_map(size, [tileset("tiles.png", **more)], cells))


def walk(reach, legs, seed=0):
    """With many reversals, at speeds that the machine can keep."""
    rng, at = np.random.default_rng(seed), np.array(reach) // 2
    lines = ["start {},{}".format(*at)]
    for leg in range(legs):
        step = rng.choice([-37, -17, -16, -2, -1, 1, 2, 7, 16, 23, 40], 2) * (
            9 if leg % 15 == 14 else 1
        )
        at = (at + step).clip(0, reach)
        lines.append("to {},{} speed {}".format(*at, rng.integers(3, 20)))
    return "\n".join(lines)


def compare(level, script, every, may_be_late=(), then=None, **settings):
    frames = list(scrollrender.frames(level, script, chipset="ocs", view="320x256", **settings))
    held = sorted({*range(0, len(frames), every), len(frames) - 1})
    with booted(write_disk(level, script, held, **settings)) as amiga:
        for last, number in pairwise([None, *held]):
            late = amiga.late_frames()
            assert amiga.wrong_pixels(frames[number]) == 0, f"frame {number}"
            assert last is None or late == 0 or any(last < one <= number for one in may_be_late), (
                number
            )
            amiga.go_on()
        if then:
            then(amiga)


def test_xlimited_and_then_the_joystick():
    level = noise_level((60, 16), 16)

    def steer(amiga):
        for key, x in (("Right", 640), ("Left", 0)):
            with amiga.pushing(key, "Down"):
                assert amiga.wrong_pixels(film(level, f"start {x},0", chipset="ocs")[0]) == 0

    compare(level, walk((640, 0), 60), 7, then=steer)


def test_xylimited_in_five_planes_with_sky_fades_animation_and_a_cut():
    animations = [animation(0, (0, 100), (1, 60)), animation(2, (3, 140), (4, 140), (2, 40))]
    level = noise_level((45, 60), 31, 0.3, tiles=animations)
    script = f"{walk((400, 704), 80)}; jump 23,99; tint #8040ff in 9f; down 9; fade out 9f"
    cut = len(open_film(level, walk((400, 704), 80), {}))
    compare(level, script, 5, [cut], sky="#024 #f80 #fff")


def test_the_split_on_every_line_and_the_joystick_both_ways():
    level = noise_level((24, 36), 2, 0.0)

    def steer(amiga):
        for keys, corner in ((("Right", "Down"), "64,320"), (("Left", "Up"), "0,0")):
            with amiga.pushing(*keys):
                assert amiga.wrong_pixels(film(level, f"start {corner}", chipset="ocs")[0]) == 0

    compare(level, "start 5,0; down 290 speed 1", 1, then=steer)


def test_the_starter_level():
    run("new first")
    level = Path("first/level.tmx")
    level.write_text(level.read_text().replace(' parallaxx="0.5"', ""))  # As the disk flattens it.
    # The disk leaves the hero out, so the camera goes alone.
    compare(level, "right 240 speed 2; left 80 in 1s ease in-out; to goal in 3s ease in-out", 13)


@pytest.mark.parametrize(("planes", "diagonal"), [(3, False), (4, False), (5, False), (4, True)])
def test_the_budgets_top_speed_is_within_five_percent(planes, diagonal):
    level, frames = noise_level((150, 150) if diagonal else (400, 16), 1 << planes), 30
    facts = run(f"budget {level} --json -e 'to 9,{9 * diagonal}'").stdout
    top = json.loads(facts)["max_speed"]
    there_and_back = [
        f"to {reach},{reach * diagonal} in {frames}f; to 0,0 in {frames}f"
        for reach in (frames * math.ceil(0.95 * top), frames * math.ceil(1.05 * top))
    ]
    disk = write_disk(level, ";".join(there_and_back), [0, 2 * frames, 4 * frames])
    with booted(disk, warp_mode=1) as amiga:
        late = []
        for _ in range(3):
            late.append(amiga.late_frames())
            amiga.go_on()
    assert late[1] == 0
    assert late[2] > 0
