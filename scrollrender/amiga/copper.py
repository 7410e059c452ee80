"""The copper (Hardware Reference Manual, chapter 2).

A list is an array of (register, value) rows. A MOVE names a register below; a WAIT has `WAIT` less
its colour clock in that column, and a line as its value. Not modelled: SKIP, compare masks and
changes within a line: what follows a WAIT past a line's start takes effect on the next line.
"""

import numpy as np

from scrollrender.kernels.compiling import subroutine
from scrollrender.pixels.arrays import Ints

MAX_PLANES = 32

WAIT = -1
BPLCON0, BPLCON1, BPL1MOD, BPL2MOD, DDFSTRT, DDFSTOP, DIWSTRT, DIWSTOP, FMODE, COLOR00 = range(10)
BPLPT = 10  # One whole pointer for each plane follows.
REGISTER_COUNT = BPLPT + MAX_PLANES

END_OF_FRAME = 1 << 30  # A line that the beam never reaches.
LAST_CLOCK = 0xDE  # The last colour clock of a line that is safe to wait for.


def empty_list(instructions: int) -> Ints:
    return np.full((instructions + 1, 2), (WAIT, END_OF_FRAME), np.int64)


@subroutine
def emit(copper_list: Ints, at: int, register: int, value: int) -> int:
    """Write one instruction, and return where the next goes."""
    copper_list[at, 0], copper_list[at, 1] = register, value
    return at + 1


@subroutine
def run_copper(copper_list: Ints, at: int, beam_line: int, registers: Ints) -> int:
    """Execute from instruction `at` to the first WAIT that the beam has not reached."""
    while at < len(copper_list):
        register, value = copper_list[at, 0], copper_list[at, 1]
        if register > WAIT:
            registers[register] = value
        elif beam_line < value or (beam_line == value and register != WAIT):
            break
        at += 1
    return at


def instructions(copper_list: Ints) -> list[list[int]]:
    """Return the instructions before the closing WAIT."""
    rows = copper_list.tolist()
    return rows[: rows.index([WAIT, END_OF_FRAME])]


def real_waits(line: int, clock: int) -> list[int]:
    """Return the first words of the WAITs that reach a beam position from the top of the frame.

    The copper compares only a line's low byte, so lines past 255 must wait that one out first. Line
    255 itself must not: its position would have gone by.
    """
    wait = (line & 0xFF) << 8 | clock | 1
    return [0xFF00 | LAST_CLOCK | 1, wait] if line > 0xFF else [wait]


def real_length(copper_list: Ints) -> int:
    """Count the list's instructions on real hardware, where a pointer takes two MOVEs."""
    rows = instructions(copper_list)
    wraps = any(register <= WAIT and value > 0xFF for register, value in rows)
    moves_and_waits = sum(2 if register >= BPLPT else 1 for register, _ in rows)
    closing_wait = 1
    return moves_and_waits + closing_wait + (1 if wraps else 0)
