"""The span buffer: for each scanline of a slab, a linked list of what shows along it.

Surfaces go in near to far and claim only pixels that are still open, so hidden parts never become
spans. A translucent span leaves its pixels open for what lies behind it. New spans join a list at
its head, so it reads far to near. Where a pixel is little more than a copy, keeping the lists costs
about as much as the overdraw that they save.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.compose.coverage import coverage, nothing_known
from scrollrender.compose.surfaces import GROUP, SOLID, TRANSLUCENT
from scrollrender.compose.texels import Scenery
from scrollrender.kernels.compiling import subroutine
from scrollrender.pixels.arrays import Colours, Ints, Records

# Every NumPy record has an attribute called flags, so that field is reached by subscript.
SPAN = np.dtype(
    (np.record, [(name, np.int32) for name in ("next", "flags", "surface", "x", "length")])
)
END = 0  # The pool's first span is never part of a list.
POOL_FULL = -1
SLAB_LINES = 32
WHOLE_GROUP = (1 << GROUP) - 1

# Powers of two leave different remainders by 37.
_BIT_NUMBER = np.zeros(37, np.int64)
_BIT_NUMBER[(1 << np.arange(GROUP + 1)) % 37] = np.arange(GROUP + 1)


class SpanBuffer(NamedTuple):
    pool: Any
    heads: Ints  # Each line's farthest span.
    # For each line, a bit for every pixel that no opaque span holds, from a group left of the view.
    open: Ints
    known: Any
    scratch: Colours
    merged: NDArray[np.int32]  # One line of the backmost playfields, as texels' numbers.

    @classmethod
    def for_width(cls, width: int) -> "SpanBuffer":
        return cls(
            np.full(4 * width + 4, -1, SPAN),
            np.zeros(SLAB_LINES, np.int64),
            np.zeros((SLAB_LINES, width // GROUP + 3), np.int64),
            nothing_known(),
            np.zeros(width + GROUP, np.uint32),
            np.zeros(width, np.int32),
        )

    def grown(self) -> "SpanBuffer":
        return self._replace(pool=np.full(2 * len(self.pool), -1, SPAN))


@subroutine
def clear(buffer: SpanBuffer, width: int) -> None:
    for line in range(SLAB_LINES):
        buffer.heads[line] = END
        for word in range(1, buffer.open.shape[1]):
            buffer.open[line, word] = (1 << min(max(width - (word - 1) * GROUP, 0), GROUP)) - 1


@subroutine
def _lowest(bits: int) -> int:
    return _BIT_NUMBER[np.uint64(bits & -bits) % np.uint64(37)]


@subroutine
def _add_spans(
    pool: Any, head: int, used: int, pixels: int, x: int, flags: int, number: int
) -> tuple[int, int]:
    """Add a span for each run of bits in `pixels`. Return the list's head and the pool's use."""
    while pixels:
        carried = pixels + (pixels & -pixels)  # The carry runs to just past the first run.
        start, stop = x + _lowest(pixels), x + _lowest(carried)
        pixels &= carried
        span = pool[np.uint64(head)]
        if span.x + span.length == start and span.surface == number and span["flags"] == flags:
            span.length += stop - start
        else:
            span = pool[np.uint64(used)]
            span.next, span["flags"], span.surface = head, flags, number
            span.x, span.length = start, stop - start
            head, used = used, used + 1
    return head, used


@subroutine
def insert(
    buffer: SpanBuffer,
    used: int,
    scenery: Scenery,
    drawn: Records,
    number: int,
    lines: tuple[int, int],
    width: int,
) -> int:
    """Add `drawn[number]` behind what a slab of lines holds.

    Return how much of the pool is then used, or POOL_FULL.
    """
    pool, surface = buffer.pool, scenery.surfaces[drawn[number].surface]
    left, top = drawn[number].x, drawn[number].y
    first_y, end_y = max(top, lines[0]), min(top + surface.height, lines[1])
    if first_y >= end_y:
        return used
    for group in range(max(-left, 0) // GROUP, -(-min(surface.width, width - left) // GROUP)):
        if used + GROUP * SLAB_LINES > len(pool):
            return POOL_FULL
        x = left + group * GROUP
        word, following, shift = np.uint64(x // GROUP + 1), np.uint64(x // GROUP + 2), x % GROUP
        for y in range(first_y, end_y):
            line = np.uint64(y - lines[0])
            free = (buffer.open[line, word] | buffer.open[line, following] << GROUP) >> shift
            if not free & WHOLE_GROUP:
                continue
            shows, hides = coverage(scenery, surface, group, y - top, buffer.known, buffer.scratch)
            buffer.open[line, word] &= ~(hides << shift)
            buffer.open[line, following] &= ~(hides >> GROUP - shift)
            head = buffer.heads[line]
            for flags in range(SOLID, TRANSLUCENT + 1):
                pixels = free & (hides if flags == SOLID else shows & ~hides)
                head, used = _add_spans(pool, head, used, pixels, x, flags, number)
            buffer.heads[line] = head
    return used
