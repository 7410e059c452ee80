"""Where one footprint fits on a terrain, exact to the pixel, yet stored by the cell.

A position is the footprint's top-left pixel, counted from the terrain's corner. Cells in which
the same positions are free share a pattern. A pattern's free positions fall into connected
regions, and each region of each cell is a node for the search. So no gap is too narrow to find.
"""

from dataclasses import dataclass
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from scrollrender.pixels.arrays import Flags, Floats, Ints
from scrollrender.pixels.geometry import Rect, Size
from scrollrender.wayfinding.model import Terrain
from scrollrender.wayfinding.searching import mark_clear_pieces, number_regions

LARGEST_TABLE = 2**22  # With more possible pairs of patterns than this, sorting is cheaper.


@dataclass(frozen=True, eq=False)
class FloorPlan:
    cell: Size
    room: Rect  # The positions at which the footprint is inside the level.
    patterns: NDArray[np.int32]  # For each row and column, an index into `regions`.
    regions: NDArray[np.int32]  # For each pattern, y and x, a region from 1, or 0 if blocked.
    first_nodes: Ints  # For each cell, row by row, its first node. Then the number of nodes.
    hubs: Floats  # For each node, the x and y of a position in its middle.
    open_pattern: int  # The pattern in which every position is free, or -1.

    def nodes_in(self, area: Rect) -> Ints:
        """Return the node of each position in a part of the grid, or -1 where it is blocked."""
        rows, y = np.divmod(np.arange(area.top, area.bottom)[:, np.newaxis], self.cell[1])
        columns, x = np.divmod(np.arange(area.left, area.right), self.cell[0])
        regions = self.regions[self.patterns[rows, columns], y, x]
        first = self.first_nodes[rows * self.patterns.shape[1] + columns]
        return np.where(regions > 0, first + regions - 1, -1)

    def clear_pieces(self, points: Floats) -> Flags:
        """Say for each piece between two points whether every position on it is free."""
        is_clear = np.empty(len(points) - 1, bool)
        mark_clear_pieces(self.patterns, self.regions, np.ascontiguousarray(points), is_clear)
        return is_clear


class _Blocked(NamedTuple):
    """A grid of indices into masks of blocked pixels."""

    cells: NDArray[np.int32]
    masks: Flags

    def transposed(self) -> "_Blocked":
        return _Blocked(self.cells.T, self.masks.swapaxes(1, 2))


_plans: WeakKeyDictionary[Terrain, dict[Size, FloorPlan]] = WeakKeyDictionary()


def floor_plan(terrain: Terrain, footprint: Size) -> FloorPlan:
    """Return the plan for a footprint. Actors of one size share it."""
    plans = _plans.setdefault(terrain, {})
    if footprint not in plans:
        plans[footprint] = _drawn_up(terrain, footprint)
    return plans[footprint]


def _drawn_up(terrain: Terrain, footprint: Size) -> FloorPlan:
    (width, height), (x, y) = terrain.cell, terrain.corner
    left, top, right, bottom = terrain.bounds.moved(-x, -y)
    room = Rect(left, top, right - footprint[0] + 1, bottom - footprint[1] + 1)
    blocked = _widened(_Blocked(terrain.kinds, terrain.shapes), footprint[0], room.left, room.right)
    blocked = _widened(blocked.transposed(), footprint[1], room.top, room.bottom).transposed()

    patterns, is_open = np.ascontiguousarray(blocked.cells), np.ascontiguousarray(~blocked.masks)
    regions, is_hub = np.zeros(is_open.shape, np.int32), np.zeros(is_open.shape, bool)
    number_regions(is_open, regions, is_hub, *np.empty((2, width * height), np.int64))
    own_hubs = np.argwhere(is_hub)
    own_hubs = own_hubs[np.lexsort((regions[is_hub], own_hubs[:, 0]))]
    own_counts = regions.max(axis=(1, 2)).astype(np.int64)

    counts = own_counts[patterns].ravel()
    first_nodes = np.append(0, np.cumsum(counts))
    cells = np.repeat(np.arange(patterns.size), counts)
    first_hubs = (np.cumsum(own_counts) - own_counts)[patterns].ravel()
    chosen = np.arange(len(cells)) + (first_hubs - first_nodes[:-1])[cells]
    rows, columns = np.divmod(cells, patterns.shape[1])
    hubs = np.empty((len(cells), 2))
    hubs[:, 0] = columns * width + own_hubs[chosen, 2]
    hubs[:, 1] = rows * height + own_hubs[chosen, 1]
    open_pattern = int(np.flatnonzero(is_open.all(axis=(1, 2))).max(initial=-1))
    return FloorPlan(terrain.cell, room, patterns, regions, first_nodes, hubs, open_pattern)


def _widened(solid: _Blocked, length: int, least: int, end: int) -> _Blocked:
    """Block each x from which `length` pixels to the right meet a wall, or that is out of range."""
    columns, (_, height, width) = solid.cells.shape[1], solid.masks.shape
    x = np.arange(columns * width).reshape(columns, width)
    edges, numbers = _distinct((x < least) | (x >= end))
    blocked = _Blocked(
        np.broadcast_to(numbers, solid.cells.shape), edges[:, np.newaxis].repeat(height, axis=1)
    )
    sums = np.pad(solid.masks, ((0, 0), (0, 0), (1, 0))).cumsum(axis=2, dtype=np.int32)
    for step in range(min((length + width - 2) // width + 1, columns)):
        starts = np.arange(width) - step * width
        masks = sums[..., (starts + length).clip(0, width)] > sums[..., starts.clip(0, width)]
        # Past the grid's edge any cell will do, as those positions are out of range.
        cells = np.pad(solid.cells[:, step:], ((0, 0), (0, step)), "edge")
        blocked = _joined(blocked, _Blocked(cells, masks))
    return blocked


def _joined(one: _Blocked, other: _Blocked) -> _Blocked:
    """Block what either blocks. Each pair of masks that occurs is worked out once."""
    count = len(other.masks)
    keys = one.cells.astype(np.int64) * count + other.cells
    if len(one.masks) * count <= LARGEST_TABLE:
        occurs = np.zeros(len(one.masks) * count, bool)
        occurs[keys] = True
        pairs, pair_numbers = np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[keys]
    else:
        pairs, pair_numbers = np.unique(keys, return_inverse=True)
    masks, numbers = _distinct(one.masks[pairs // count] | other.masks[pairs % count])
    return _Blocked(numbers[pair_numbers].reshape(keys.shape), masks)


def _distinct(masks: Flags) -> tuple[Flags, NDArray[np.int32]]:
    """Return the masks that differ, and the index among those of each that was given."""
    packed = np.ascontiguousarray(np.packbits(masks.reshape(len(masks), -1), axis=1))
    wholes = packed.view(f"V{packed.shape[1]}").ravel()
    _, firsts, numbers = np.unique(wholes, return_index=True, return_inverse=True)
    return masks[firsts], numbers.astype(np.int32)
