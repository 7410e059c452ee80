"""The kernels that search a floor plan. `floor_plan.py` explains its arrays."""

import math
from typing import Any

from numpy.typing import NDArray

from scrollrender.kernels.compiling import kernel, subroutine, wide
from scrollrender.pixels.arrays import Flags, Floats, Ints

Numbers = NDArray[Any]

GRAZE = 1e-6  # A line that passes this near a pixel touches it.
# Overrating the distance left keeps a search narrow, and its way near the straight line.
HASTE = 1.08
UNSEEN, SETTLED = 0, -1  # A node's slot, when it is not in the heap.


@subroutine
def _flood(is_open: Flags, seed: int, came_from: Ints, queue: Ints) -> int:
    """Queue the open pixels that join the seed, nearest first, and return their number."""
    height, width = is_open.shape
    queue[0], came_from[seed] = seed, seed
    done, count = 0, 1
    while done < count:
        here = queue[done]
        done += 1
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            x, y = here % width + dx, here // width + dy
            is_inside = 0 <= x < width and 0 <= y < height
            if is_inside and is_open[y, x] and came_from[y * width + x] < 0:
                came_from[y * width + x], queue[count] = here, y * width + x
                count += 1
    return count


@kernel
def flood(is_open: Flags, seed: int, came_from: Ints, queue: Ints) -> None:
    """Note for each pixel its next step towards the seed. `came_from` starts as all -1."""
    _flood(is_open, seed, came_from, queue)


@kernel
def number_regions(
    is_open: Flags, regions: Numbers, is_hub: Flags, came_from: Ints, queue: Ints
) -> None:
    """Number each pattern's regions from 1, and mark the pixel nearest to the middle of each."""
    patterns, height, width = is_open.shape
    for pattern in range(patterns):
        for pixel in range(height * width):
            came_from[pixel] = -1
        number = 0
        for seed in range(height * width):
            if came_from[seed] >= 0 or not is_open[pattern, seed // width, seed % width]:
                continue
            count = _flood(is_open[pattern], seed, came_from, queue)
            number += 1
            middle_x = middle_y = 0.0
            for n in range(count):
                middle_x += queue[n] % width / count
                middle_y += queue[n] // width / count
            hub, least = seed, math.inf
            for n in range(count):
                x, y = queue[n] % width, queue[n] // width
                regions[pattern, y, x] = number
                if _length(x - middle_x, y - middle_y) < least:
                    hub, least = queue[n], _length(x - middle_x, y - middle_y)
            is_hub[pattern, hub // width, hub % width] = True


@subroutine
def _length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


@subroutine
def _is_clear(
    patterns: Numbers, regions: Numbers, x0: float, y0: float, x1: float, y1: float
) -> bool:
    """Say whether every position on a line, rounded half up, is free."""
    height, width = regions.shape[1:]
    if x1 < x0:
        x0, y0, x1, y1 = x1, y1, x0, y0
    for x in range(math.floor(x0 + 0.5 - GRAZE), math.floor(x1 + 0.5 + GRAZE) + 1):
        if not 0 <= x < patterns.shape[1] * width:
            return False
        enters, leaves = y0, y1
        if x1 - x0 > GRAZE:
            enters = y0 + (y1 - y0) * max((x - 0.5 - GRAZE - x0) / (x1 - x0), 0.0)
            leaves = y0 + (y1 - y0) * min((x + 0.5 + GRAZE - x0) / (x1 - x0), 1.0)
        top = math.floor(min(enters, leaves) + 0.5 - GRAZE)
        bottom = math.floor(max(enters, leaves) + 0.5 + GRAZE)
        if top < 0 or bottom >= patterns.shape[0] * height:
            return False
        for y in range(top, bottom + 1):
            if not regions[patterns[y // height, x // width], y % height, x % width]:
                return False
    return True


@kernel
def mark_clear_pieces(patterns: Numbers, regions: Numbers, points: Floats, is_clear: Flags) -> None:
    """Say for each piece between two points whether it is clear."""
    for n in range(len(points) - 1):
        x, y = points[n, 0], points[n, 1]
        is_clear[n] = _is_clear(patterns, regions, x, y, points[n + 1, 0], points[n + 1, 1])


@kernel
def keep_corners(patterns: Numbers, regions: Numbers, points: Floats, is_kept: Flags) -> None:
    """Mark the first point, and from each marked one a far point that is in plain sight."""
    here, last = 0, len(points) - 1
    is_kept[0] = True
    while here < last:
        x, y = points[here, 0], points[here, 1]
        # The stride doubles while the sight is clear, and then closes in on where it ends.
        seen, stride, is_growing = here + 1, 1, True
        while stride and seen < last:
            tried = min(seen + stride, last)
            if _is_clear(patterns, regions, x, y, points[tried, 0], points[tried, 1]):
                seen = tried
            else:
                is_growing = False
            stride = 2 * stride if is_growing else stride // 2
        here = seen
        is_kept[here] = True


@subroutine
def _adjoin(
    regions: Numbers, pattern: int, region: int, other: int, other_region: int, dx: int, dy: int
) -> bool:
    """Say whether a region touches one in the next cell along a row or a column."""
    height, width = regions.shape[1:]
    for n in range(height if dx else width):
        x = (width - 1) * (dx + 1) // 2 if dx else n
        y = (height - 1) * (dy + 1) // 2 if dy else n
        across, down = x - dx * (width - 1), y - dy * (height - 1)
        if regions[pattern, y, x] == region and regions[other, down, across] == other_region:
            return True
    return False


@subroutine
def _rise(heap: Numbers, ranks: Floats, slots: Numbers, slot: int, node: int, rank: float) -> None:
    """Put a node in the heap, at this slot or above it. Slots count from 1."""
    while slot > 1 and ranks[slot // 2] > rank:
        heap[slot], ranks[slot] = heap[slot // 2], ranks[slot // 2]
        slots[heap[slot]] = slot
        slot //= 2
    heap[slot], ranks[slot], slots[node] = node, rank, slot


@subroutine
def _drop_first(heap: Numbers, ranks: Floats, slots: Numbers, size: int) -> None:
    slot = 1
    while 2 * slot < size:
        child = 2 * slot + (ranks[2 * slot + 1] < ranks[2 * slot])
        if child == size:
            break
        heap[slot], ranks[slot] = heap[child], ranks[child]
        slots[heap[slot]] = slot
        slot = child
    _rise(heap, ranks, slots, slot, wide(heap[size]), ranks[size])


@kernel
def search(
    patterns: Numbers,
    regions: Numbers,
    first_nodes: Ints,
    hubs: Floats,
    start: int,
    goal: int,
    came_from: Numbers,
    slots: Numbers,
    heap: Numbers,
    lengths: Floats,
    ranks: Floats,
) -> None:
    """Search by A* until the goal is settled, or all that can be reached. `slots` starts as 0."""
    (rows, columns), (height, width) = patterns.shape, regions.shape[1:]
    size, lengths[start], came_from[start] = 1, 0.0, start
    heap[1], ranks[1] = start, 0.0
    while size and slots[goal] != SETTLED:
        node = wide(heap[1])
        _drop_first(heap, ranks, slots, size)
        size, slots[node] = size - 1, SETTLED
        x, y = hubs[node, 0], hubs[node, 1]
        row, column = int(y) // height, int(x) // width
        pattern, region = patterns[row, column], node - first_nodes[row * columns + column] + 1
        for next_row in range(max(row - 1, 0), min(row + 2, rows)):
            for next_column in range(max(column - 1, 0), min(column + 2, columns)):
                dx, dy, cell = next_column - column, next_row - row, next_row * columns + next_column
                for other in range(first_nodes[cell], first_nodes[cell + 1] if dx or dy else 0):
                    if slots[other] == SETTLED:
                        continue
                    to_x, to_y = hubs[other, 0], hubs[other, 1]
                    length = lengths[node] + _length(to_x - x, to_y - y)
                    if slots[other] != UNSEEN and length >= lengths[other] - GRAZE:
                        continue
                    if dx and dy:
                        is_joined = _is_clear(patterns, regions, x, y, to_x, to_y)
                    else:
                        beside, number = patterns[next_row, next_column], other - first_nodes[cell]
                        is_joined = _adjoin(regions, pattern, region, beside, number + 1, dx, dy)
                    if is_joined:
                        if slots[other] == UNSEEN:
                            size += 1
                            slots[other] = size
                        lengths[other], came_from[other] = length, node
                        left = HASTE * _length(hubs[goal, 0] - to_x, hubs[goal, 1] - to_y)
                        _rise(heap, ranks, slots, wide(slots[other]), other, length + left)
