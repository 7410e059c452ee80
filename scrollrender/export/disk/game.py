"""The level and its path, laid out in memory as `player.s` reads them."""

import math
import struct
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.bake.blocks import Animation
from scrollrender.bake.playfield import Playfield
from scrollrender.export.disk.content import FPS, DiskContent
from scrollrender.levels.colour_ranges import UNITS_A_MS
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import BLOCK
from scrollrender.settings.limits import Limit

COLUMNS, RING_ROWS, LINE_BYTES = 22, 18, 44
HELD_SIDE = 32  # The side of the ring in which the player notes each cell's block.
COPPER_LIST_BYTES = 1024
IS_CUT, IS_HELD = 1 << 15, 1 << 14
LONGEST_SCHEDULE = 60 * FPS  # After this many frames, animations are made to start over.
# The player indexes its tables by signed words.
MOST_ENTRIES, WIDEST, TALLEST = 8192, 65_000, 32_000

HEADER = struct.Struct(">11H12I")
ANIMATION = struct.Struct(">HHIIII")
CYCLE = struct.Struct(">HHII")


class GameImage(NamedTuple):
    data: bytes
    blank_bytes: int  # The number of empty bytes that follow the data in memory.
    parts: dict[str, int]  # The size of each part, for messages.


class _Memory:
    def __init__(self, start: int) -> None:
        self.data = bytearray(start)

    def add(self, values: Any, kind: str = ">u2") -> int:
        """Append the values, and return their offset."""
        at = len(self.data)
        self.data += (
            values if isinstance(values, bytes) else np.asarray(values).astype(kind).tobytes()
        )
        return at


def game_image(content: DiskContent, subject: object, held_frames: Sequence[int] = ()) -> GameImage:
    """Lay out the player's data. On `held_frames` it stops, and reports to the serial port."""
    playfield, reach = content.playfield, content.reach
    entries, depth = len(playfield.first_blocks), playfield.depth
    for amount, most, what in (
        (reach.right, WIDEST, "pixels to scroll across"),
        (reach.bottom, TALLEST, "pixels to scroll down"),
        (entries, MOST_ENTRIES, "distinct blocks"),
    ):
        Limit(most, f"{what} on a disk", "Export a smaller level, or fewer layers.").check(
            amount, subject
        )
    scrolls_down = reach.bottom > 0
    cells = np.pad(playfield.block_map, ((0, 2), (0, 2)))  # The fills read past the far edges.
    rows, columns = cells.shape

    # The pointers come first, and are filled in last.
    rows_at, shown_at = HEADER.size, HEADER.size + 16 * rows
    memory = _Memory(shown_at + 4 * entries)
    blocks_at = memory.add(playfield.sheet)
    map_at = memory.add(4 * cells)
    flags = content.tints + np.where(content.cuts, IS_CUT, 0)
    flags[list(held_frames)] += IS_HELD
    path_at = memory.add(np.column_stack([content.positions, flags]))
    tints_at = memory.add(content.colours)
    sky_at = memory.add(content.sky_lines)
    order_at = memory.add(2 * np.arange(len(playfield.palette)))

    def address(blocks: Ints | NDArray[np.int32]) -> Ints:
        return blocks_at + blocks.astype(np.int64) * (2 * BLOCK * depth)

    records = [_animation(memory, one, content, address) for one in playfield.animations]
    animations_at = memory.add(b"".join(records))
    cycles = _cycles(playfield)
    cycles_at = memory.add(b"".join(cycles))

    held_at = len(memory.data)
    lists_at = held_at + 4 * HELD_SIDE**2
    bitmap_at = lists_at + 2 * COPPER_LIST_BYTES
    ring = RING_ROWS if scrolls_down else RING_ROWS - 2
    row_bytes = BLOCK * depth * LINE_BYTES
    bitmap_bytes = ring * row_bytes + 2 * (columns + COLUMNS)  # The last row runs on into a tail.
    numbers = np.arange(rows)
    ring_rows = (numbers if scrolls_down else numbers - 1) % ring
    row_table = np.column_stack(
        [
            map_at + 2 * columns * numbers,
            bitmap_at + ring_rows * row_bytes,
            held_at + numbers % HELD_SIDE * 4 * HELD_SIDE,
            np.zeros_like(numbers),
        ]
    )
    pointers = np.append(row_table, address(playfield.first_blocks))
    memory.data[rows_at:blocks_at] = pointers.astype(">u4").tobytes()
    memory.data[: HEADER.size] = HEADER.pack(
        *(12 + len(pointers), depth, scrolls_down, *reach),
        *(len(playfield.palette), len(content.sky_lines), len(records), len(cycles)),
        *(
            rows_at,
            shown_at,
            path_at,
            tints_at,
            tints_at,
            sky_at,
            order_at,
            animations_at,
            cycles_at,
        ),
        *(lists_at, lists_at + COPPER_LIST_BYTES, bitmap_at),
    )
    parts = {
        "blocks": playfield.sheet.nbytes,
        "map": 2 * cells.size + 4 * len(pointers),
        "path": sky_at - path_at,
        "bitmap": bitmap_bytes,
    }
    return GameImage(bytes(memory.data), bitmap_at + bitmap_bytes - held_at, parts)


def _animation(
    memory: _Memory, animation: Animation, content: DiskContent, address: Callable[[Any], Ints]
) -> bytes:
    """Add the animation's entries, blocks and schedule to the memory, and return its record."""
    clocks, frame_ms = content.clocks, 1000 // FPS
    period = math.lcm(frame_ms, *(int(clocks.ends_ms[one][-1]) for one in animation.clocks))
    times_ms = frame_ms * np.arange(
        min(period // frame_ms, max(LONGEST_SCHEDULE, len(content.cuts)))
    )
    states = zip(*(clocks.phase(one, times_ms).tolist() for one in animation.clocks), strict=True)
    offsets: dict[tuple[int, ...], int] = {}
    schedule = b""
    for state, run in groupby(takewhile(animation.blocks.__contains__, states)):
        if state not in offsets:
            offsets[state] = memory.add(address(animation.blocks[state]), ">u4")
        schedule += struct.pack(">HI", min(len(list(run)), 0xFFFF), offsets[state])
    entries_at = memory.add(4 * animation.entries)
    first = memory.add(schedule)
    return ANIMATION.pack(
        1, len(animation.entries), first, first, first + len(schedule), entries_at
    )


def _cycles(playfield: Playfield) -> list[bytes]:
    """Return a record for each colour range.

    The player counts in a frame what `Clocks.shift` counts in a millisecond.
    """
    records = []
    for one in playfield.ranges:
        head, tail = (one.low, one.high) if one.reverse else (one.high, one.low)
        due = one.units_at(0) * FPS // 1000
        records.append(CYCLE.pack(2 * head, 2 * tail, UNITS_A_MS * one.rate, due))
    return records
