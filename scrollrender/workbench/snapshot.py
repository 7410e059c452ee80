"""A machine's state after one frame, read from its copper list, blitter and scroller."""

import base64
import zlib
from typing import Any, NamedTuple

from scrollrender.amiga import copper
from scrollrender.amiga.blitter import LOG_FIELDS
from scrollrender.amiga.memory import Registers
from scrollrender.pixels.arrays import Colours, Words
from scrollrender.pixels.colours import unpack
from scrollrender.scrollers.context import NO_DIRECTION, RIGHT, WRITE_FIELDS, BitmapDimensions
from scrollrender.scrollers.machine import Machine


class Inspection(NamedTuple):
    """One frame's state. As JSON, it is a line of the trace."""

    frame: int
    camera: list[int]
    cut: bool
    playfields: list[dict[str, Any]]


class BitmapSnapshot(NamedTuple):
    """A copy of what it takes to draw a scroller's bitmap."""

    dimensions: BitmapDimensions
    axes: str
    state: Registers
    chip: Words


def snapshot_bitmap(machine: Machine) -> BitmapSnapshot:
    context = machine.context
    return BitmapSnapshot(
        context.dimensions, machine.scroller.axes, context.state.copy(), context.chip.copy()
    )


def snapshot_memory(machine: Machine, palette: Colours) -> dict[str, Any]:
    """Return what a replay starts from: chip RAM after this frame's blits, and the palette."""
    packed = zlib.compress(machine.context.chip.astype(">u2").tobytes())
    return {
        "chip": base64.b64encode(packed).decode(),
        "palette": [list(unpack(colour)) for colour in palette.tolist()],
    }


def _window_word(corner: int) -> int:
    """Return a window's corner as the real register holds it: the low bytes of line and x."""
    return (corner >> 16 & 0xFF) << 8 | corner & 0xFF


def snapshot(machine: Machine) -> dict[str, Any]:
    """Return a machine's state for the trace. Addresses count bytes from the bitmap's start."""
    context, state, depth = machine.context, machine.context.state, machine.dimensions.depth
    moves: dict[int, int] = {}
    split: dict[str, Any] | None = None
    for register, value in copper.instructions(machine.copper_list):
        if register <= copper.WAIT:
            split = {
                "line": value + 1 - (moves[copper.DIWSTRT] >> 16),
                "pointers": [],
                "waits": copper.real_waits(value, copper.WAIT - register),
            }
        elif split:
            split["pointers"].append(value)
        else:
            moves[register] = value
    saved = None
    interleaved = context.dimensions.plane_stride == context.dimensions.line_bytes
    if state.direction != NO_DIRECTION:
        saved = {
            "address": int(state.saved_at),
            "values": context.saved_words[: 1 if interleaved else depth].tolist(),
            "direction": "right" if state.direction == RIGHT else "left",
        }
    blits = int(context.blitter.blits)
    return {
        "scroller": machine.scroller.name,
        "x": int(state.x),
        "y": int(state.y),
        "pointers": [moves[copper.BPLPT + plane] for plane in range(depth)],
        "bplcon1": moves[copper.BPLCON1],
        "modulo": moves[copper.BPL1MOD],
        "ddfstrt": moves[copper.DDFSTRT],
        "ddfstop": moves[copper.DDFSTOP],
        "diwstrt": _window_word(moves[copper.DIWSTRT]),
        "diwstop": _window_word(moves[copper.DIWSTOP]),
        "fmode": moves[copper.FMODE],
        "size": [machine.dimensions.width, machine.dimensions.height],
        "split": split,
        "saved_word": saved,
        "bobs": machine.bobs.count,
        "blit_count": blits,
        "blit_clocks": int(context.blitter.clocks),
        "blits": [
            dict(zip(LOG_FIELDS, row, strict=True)) for row in context.blit_log[:blits].tolist()
        ],
        "cpu_writes": [
            dict(zip(WRITE_FIELDS, row, strict=True))
            for row in context.write_log[: state.cpu_writes].tolist()
        ],
    }
