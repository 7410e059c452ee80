"""Which of a surface's pixels show, and which hide what is behind them, as the bits of a number.

Columns are judged in groups from the left of a surface's box, and only once a group is found to be
open on the screen. A polygon never changes, so its answers are kept from frame to frame.
"""

from typing import Any

import numpy as np

from scrollrender.compose.surfaces import ALPHA, GROUP, KEYED, MIXED, PLAYFIELD, SOLID
from scrollrender.compose.texels import Scenery, read_run, step_edges
from scrollrender.kernels.compiling import subroutine, wide
from scrollrender.pixels.arrays import Colours

KNOWN = np.dtype((np.record, [("key", np.int64), ("shows", np.uint32), ("hides", np.uint32)]))
KNOWN_SLOTS = 1 << 15


def nothing_known() -> Any:
    """Return an empty cache of groups' coverage."""
    known = np.zeros(KNOWN_SLOTS, KNOWN)
    known["key"] = -1
    return known


@subroutine
def _judge(scenery: Scenery, surface: Any, column: int, row: int, run: Colours) -> tuple[int, int]:
    left, right = step_edges(surface, row)
    first, end = max(left - column, 0), min(right - column, GROUP)
    if first >= end:
        return 0, 0
    shows = hides = (1 << end) - (1 << first)
    if surface.coverage == MIXED:
        read_run(scenery, surface, column + first, row, end - first, run, first)
        visible = solid = 0
        for i in range(GROUP):
            visible |= int(run[i] >= np.uint32(0x01000000)) << i
            solid |= int(run[i] >= np.uint32(0xFF000000)) << i
        return shows & visible, hides & solid if surface.filler == ALPHA else 0
    return shows, hides if surface.coverage == SOLID else 0


@subroutine
def coverage(
    scenery: Scenery, surface: Any, group: int, row: int, known: Any, scratch: Colours
) -> tuple[int, int]:
    """Return the bits of a group's pixels that show, and of those that hide what is behind."""
    inside = (1 << min(surface.width - group * GROUP, GROUP)) - 1
    if surface.coverage == SOLID and surface.edge_count == 0:
        return inside, inside
    if surface.coverage == KEYED:  # A playfield's lines hold whole groups.
        lane, y, shows = np.uint64(surface.lane), np.uint64(row), 0
        for i in range(GROUP):
            shows |= int(scenery.lanes[lane, y, np.uint64(group * GROUP + i)] != 0) << i
        return shows & inside, shows & inside
    key = surface.first_group + group * surface.height + row
    entry = known[np.uint64(key & KNOWN_SLOTS - 1)]
    if entry.key != key:
        entry.shows, entry.hides = _judge(scenery, surface, group * GROUP, row, scratch)
        entry.key = -1 if surface.source == PLAYFIELD and surface.coverage == MIXED else key
    return wide(entry.shows), wide(entry.hides)
