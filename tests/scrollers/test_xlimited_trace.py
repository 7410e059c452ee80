"""XLimited against registers and bitmap hashes measured on the original routines."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

from scrollrender.amiga import copper
from scrollrender.amiga.display import chunky_lanes
from scrollrender.scrollers import xlimited
from scrollrender.scrollers.context import NO_DIRECTION, Screen
from scrollrender.scrollers.machine import Machine

TRACE = json.loads(Path(__file__).with_name("xlimited_trace.json").read_text())
FETCH = {"1x": 1, "4x": 4}


def synthetic_machine(fetch):
    rows, columns = np.mgrid[:16, :64]
    cells = (7 * columns + 13 * rows + columns * rows) % 240
    data = b"".join(hashlib.sha256(n.to_bytes(4)).digest() for n in range(1280))
    sheet = np.frombuffer(data, ">u2").reshape(16, 16, 4, 20).transpose(0, 3, 1, 2)
    return Machine(
        xlimited.SCROLLER,
        Screen(320, 256, 4, 64, fetch),
        np.pad(cells, ((1, 0), (0, 0))).astype(np.int32),  # Column 0 is the original's guard.
        sheet.reshape(-1, 4, 1).astype(np.uint16),
        logged_blits=500,
    )


def observe(machine):
    context = machine.context
    machine.display(chunky_lanes(1, 320, 256))
    moves = dict(machine.copper_list.tolist())
    _, source, destination, *_ = context.blit_log[context.blitter.blits - 1]
    saved = context.state.direction != NO_DIRECTION
    bitmap = context.chip[: machine.dimensions.bitmap_bytes // 2].astype(">u2")
    return {
        "mapposx": context.state.x,
        "last_blit_dest_offset": destination,
        "last_blit_block": (source - context.state.sheet_at) // 128,
        "saveword_offset": context.state.saved_at if saved else None,
        "saveword_value": context.saved_words[0] if saved else None,
        "plane0_pointer_offset": moves[copper.BPLPT],
        "bplcon1": moves[copper.BPLCON1],
        "modulo": moves[copper.BPL1MOD],
        "bitmap_sha256": hashlib.sha256(bitmap).hexdigest(),
    }


def checkpoints(machine, *, restore):
    x = 0
    machine.move(x, 0, cut=True)
    yield observe(machine)
    for direction, pixels in TRACE["walk"]:
        x += pixels if direction == "right" else -pixels
        if not restore:
            machine.context.state.direction = NO_DIRECTION
        machine.move(x, 0, cut=False)
        yield observe(machine)


@pytest.mark.parametrize("mode", FETCH)
def test_reproduces_the_original(mode):
    machine, expected = synthetic_machine(FETCH[mode]), TRACE["modes"][mode]
    for got, want in zip(checkpoints(machine, restore=True), expected["checkpoints"], strict=True):
        assert got == {name: want[name] for name in got}, want["after"]
    dimensions, moves = machine.dimensions, dict(machine.copper_list.tolist())
    assert {name: value for name, value in expected.items() if name != "checkpoints"} == {
        "fmode": moves[copper.FMODE],
        "bitmap_width": dimensions.line_bytes * 8,
        "bitmap_rows": dimensions.bitmap_rows,
        "hashed_bytes": dimensions.bitmap_bytes,
        "draw_offset_bytes": dimensions.draw_offset,
        "ddfstrt": moves[copper.DDFSTRT],
        "ddfstop": moves[copper.DDFSTOP],
    }


@pytest.mark.parametrize("mode", FETCH)
def test_without_the_restore_the_first_reversal_spoils_the_bitmap(mode):
    got = [
        seen["bitmap_sha256"] for seen in checkpoints(synthetic_machine(FETCH[mode]), restore=False)
    ]
    want = [point["bitmap_sha256"] for point in TRACE["modes"][mode]["checkpoints"]]
    assert got[:2] == want[:2]
    assert got[2] != want[2]


@pytest.mark.parametrize(
    ("columns", "fetch", "rows"), [(1000, 1, 268), (1000, 4, 267), (4000, 1, 302), (4000, 4, 298)]
)
def test_bitmap_height_follows_the_formula(columns, fetch, rows):
    assert xlimited.SCROLLER.dimensions(Screen(320, 256, 4, columns, fetch)).bitmap_rows == rows
