"""The trace: enough to replay its frames, with registers that the hardware takes."""

import json
from pathlib import Path

import numpy as np
import pytest

from scrollrender.amiga import copper
from scrollrender.amiga.chipsets import WIDEST_VIEWS
from scrollrender.scrollers import xylimited, yunlimited2
from scrollrender.scrollers.context import Screen
from scrollrender.scrollers.machine import Machine
from scrollrender.scrollers.screen import write_copper_list
from scrollrender.workbench import inspector
from scrollrender.workbench.snapshot import snapshot

from support.commands import refusal, run
from support.pictures import film, noise, save
from support.replayer import replayed, split_line
from support.tiled import (
    object_layer,
    plain_level,
    points,
    random_cells,
    tile_layer,
    tiled_map,
    tileset,
    write,
)

SIDEWAYS = "right 37 speed 5; left 20 speed 3; right 30 speed 7; jump 300,0; left 9; right 20"
UPRIGHT = "down 77 speed 7; up 20 speed 3; down 30 speed 9; jump 0,200; up 9"
BOTH = f"{SIDEWAYS}; to 350,90 in 9f; to 310,20 in 9f; to 860,60 in 9f; to 20,3 in 9f"


def traced(script, flags="", command="render -o -"):
    run(f"{command} level.tmx -e '{script}' --trace trace.jsonl {flags}")
    lines = Path("trace.jsonl").read_text().splitlines()
    return [json.loads(line)["playfields"][0] for line in lines]


def matches(states, frames):
    return np.array_equal(list(replayed(states)), frames)


def level_with_hero():
    save("hero.png", noise(21, 27, 1, holes=0.4))
    hero = {"name": "hero", "gid": 9, "x": 10, "y": 40}
    route = {"name": "route", "x": 10, "y": 40, "polyline": points((0, 0), (70, 25), (-20, -20))}
    sets = [tileset("tiles.png"), tileset("hero.png", (21, 27), firstgid=9)]
    save("tiles.png", noise(128, 16))
    layers = tile_layer(random_cells(60, 20)), object_layer(hero, route)
    write("level.tmx", tiled_map((60, 20), sets, *layers))


@pytest.mark.parametrize("fetch", [1, 2, 4])
@pytest.mark.parametrize(
    ("scroller", "layout", "path"),
    [
        ("xlimited", "interleaved", SIDEWAYS),
        ("xlimited", "planes", SIDEWAYS),
        ("xunlimited", "interleaved", SIDEWAYS),
        ("yunlimited2", "interleaved", UPRIGHT),
        ("xylimited", "interleaved", BOTH),
        ("xyunlimited2", "interleaved", BOTH),
    ],
    ids=lambda value: value.split()[0],
)
def test_the_trace_alone_gives_the_frames(scroller, layout, path, fetch):
    level_with_hero()
    script = f"move hero along route speed 5; {path}"
    states = traced(script, f"--view 70x50 --scroller {scroller} --layout {layout} --fetch {fetch}")
    assert sum(state["bobs"] for state in states) > 5
    assert not any(state["memory"] for state in states[1:])
    assert matches(states, film("level.tmx", script, view=(70, 50)))


def test_a_replay_needs_the_cpu_s_writes():
    plain_level(size=(30, 16))
    script = "right 2 speed 1; left 1; right 32 speed 8"
    states, frames = traced(script), film("level.tmx", script)
    assert matches(states, frames)
    assert not matches([state | {"cpu_writes": []} for state in states], frames)


def test_memory_stands_in_for_frames_and_blits_that_are_not_listed(monkeypatch):
    plain_level()
    script = "right 4 speed 1; right 90 in 1f; left 2 speed 1"
    frames = film("level.tmx", script, view=(70, 50))
    monkeypatch.setattr(inspector, "LOGGED_BLITS", 8)
    states = traced(script, "--view 70x50 --frames 1,3,4,5,6", "frame -o a%d.png")
    assert [bool(state["memory"]) for state in states] == [True, True, False, True, False]
    assert matches(states, frames[[1, 3, 4, 5, 6]])


def test_overscan_shows_the_same_pixels():
    picture = plain_level(size=(30, 24))
    states = traced("start 5,40; right 1", "--view 352x280")
    names = "ddfstrt", "ddfstop", "diwstrt", "diwstop"
    assert [states[0][name] for name in names] == [0x28, 0xD8, 0x2171, 0x39D1]
    assert matches(states, [picture[40:320, x : x + 352] for x in (5, 6)])


def machine_at(y, width=320, height=256, fetch=1, scroller=xylimited):
    screen, cells = Screen(width, height, 1, 30, fetch), np.zeros((30, 30), np.int32)
    machine = Machine(scroller.SCROLLER, screen, cells, np.zeros((16, 1, 1), np.uint16))
    machine.context.state.y = y
    write_copper_list(machine.dimensions, machine.context.state, machine.copper_list)
    return machine


@pytest.mark.parametrize("scroller", [xylimited, yunlimited2])
@pytest.mark.parametrize("fetch", WIDEST_VIEWS)
def test_every_view_that_a_chipset_takes_has_real_registers(fetch, scroller):
    for width in range(16 * fetch - 1, WIDEST_VIEWS[fetch] + 1):
        height = 1 + width % 287
        state = snapshot(machine_at(0, width, height, fetch, scroller))
        assert 0x18 <= state["ddfstrt"] <= state["ddfstop"] <= 0xE0 - 8 * fetch
        (top, left), (bottom, right) = (divmod(state[name], 256) for name in ("diwstrt", "diwstop"))
        bottom, right = bottom + 256 * (bottom < 128), right + 256
        assert (right - left, bottom - top) == (width, height)
        assert 0x61 <= left < right <= 0x1D1
        assert 26 <= top < bottom <= 313


@pytest.mark.parametrize(("fetch", "widest"), WIDEST_VIEWS.items())
def test_a_wider_view_is_refused_and_does_not_fit(fetch, widest):
    plain_level(size=(30, 16))
    flags = f"level.tmx --view {widest + 1}x256 --fetch {fetch}"
    message = f"larger than the {widest}×287"
    assert message in refusal(f"frame {flags} --chipset aga -o a.png")
    facts = json.loads(run(f"budget {flags} -e '' --machine a1200 --json", 1).stdout)
    assert message in facts["problems"][0]
    run(f"frame {flags} -o a.png")


@pytest.mark.parametrize("fetch", [1, 2, 4])
@pytest.mark.parametrize(
    ("line", "waits"), [(1, [0x29D9]), (214, [0xFED9]), (215, [0xFFD9]), (216, [0xFFDF, 0x00D9])]
)
def test_the_split_waits_for_the_end_of_the_line_before(line, waits, fetch):
    machine = machine_at(272 - line, fetch=fetch)
    state = snapshot(machine)
    assert (state["split"]["line"], split_line(state)) == (line, line)
    assert state["split"]["waits"] == waits
    unsplit = copper.real_length(machine_at(0).copper_list)
    assert copper.real_length(machine.copper_list) == unsplit + len(waits) + 2


def test_in_overscan_the_split_waits_for_the_later_fetch():
    assert snapshot(machine_at(271, width=352))["split"]["waits"] == [0x29DF]


@pytest.mark.parametrize(("name", "value"), [("chipset", "ocs"), ("shading", "palette")])
def test_a_replay_has_the_fitted_colours(name, value):
    plain_level()
    states = traced("right 9", f"--view 70x50 --{name} {value}")
    assert matches(states, film("level.tmx", "right 9", view=(70, 50), **{name: value}))
