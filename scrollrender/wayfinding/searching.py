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
RANKS_PER_CELL = 16  # Ways that differ by less than one rank count as equally long.
UNSEEN, WAITING, SETTLED = range(3)  # The states of a node.
BEFORE, AFTER = range(2)  # The columns of `links`.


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
    first, last = math.floor(x0 + 0.5 - GRAZE), math.floor(x1 + 0.5 + GRAZE)
    if first < 0 or last >= patterns.shape[1] * width:
        return False
    is_upright = x1 - x0 <= GRAZE
    slope = 0.0 if is_upright else (y1 - y0) / (x1 - x0)
    # The cell is followed step by step, as dividing for each pixel is slow.
    column, row = first // width, math.floor(y0 / height)
    for x in range(first, last + 1):
        enters = y0 + slope * max(x - 0.5 - GRAZE - x0, 0.0)
        leaves = y1 if is_upright else y0 + slope * (min(x + 0.5 + GRAZE, x1) - x0)
        top = math.floor(min(enters, leaves) + 0.5 - GRAZE)
        bottom = math.floor(max(enters, leaves) + 0.5 + GRAZE)
        if top < 0 or bottom >= patterns.shape[0] * height:
            return False
        if x == (column + 1) * width:
            column += 1
        for y in range(top, bottom + 1):
            if not 0 <= y - row * height < height:
                row = y // height
            if not regions[patterns[row, column], y - row * height, x - column * width]:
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
def _unlink(links: Numbers, node: int) -> None:
    before, after = links[node, BEFORE], links[node, AFTER]
    links[before, AFTER], links[after, BEFORE] = after, before


@subroutine
def _link(links: Numbers, node: int, head: int) -> None:
    after = links[head, AFTER]
    links[node, BEFORE], links[node, AFTER] = head, after
    links[head, AFTER], links[after, BEFORE] = node, node


@kernel
def search(
    patterns: Numbers,
    regions: Numbers,
    first_nodes: Ints,
    hubs: Floats,
    open_pattern: int,
    start: int,
    goal: int,
    states: Numbers,
    came_from: Numbers,
    lengths: Floats,
    links: Numbers,
) -> None:
    """Search by A* until the goal is settled, or all that can be reached. States start as UNSEEN.

    Nodes wait in buckets by their rank, which is quicker than a heap. A bucket is a ring of
    `links`, with its head in a row after the nodes'. The number of buckets is a power of two.
    """
    (rows, columns), (height, width) = patterns.shape, regions.shape[1:]
    heads, wrap = len(hubs), len(links) - len(hubs) - 1
    for head in range(heads, len(links)):
        links[head, BEFORE] = links[head, AFTER] = head
    ranks_per_px, goal_x, goal_y = RANKS_PER_CELL / max(width, height), hubs[goal, 0], hubs[goal, 1]
    least = int(ranks_per_px * HASTE * _length(goal_x - hubs[start, 0], goal_y - hubs[start, 1]))
    waiting, lengths[start] = 1, 0.0
    _link(links, start, heads + (least & wrap))
    while waiting and states[goal] != SETTLED:
        node = wide(links[heads + (least & wrap), AFTER])
        if node >= heads:
            least += 1
            continue
        _unlink(links, node)
        waiting, states[node] = waiting - 1, SETTLED
        x, y = hubs[node, 0], hubs[node, 1]
        row, column = int(y / height), int(x / width)
        pattern, region = patterns[row, column], node - first_nodes[row * columns + column] + 1
        for to_row in range(max(row - 1, 0), min(row + 2, rows)):
            for to_column in range(max(column - 1, 0), min(column + 2, columns)):
                dx, dy, cell = to_column - column, to_row - row, to_row * columns + to_column
                for other in range(first_nodes[cell], first_nodes[cell + 1] if dx or dy else 0):
                    if states[other] == SETTLED:
                        continue
                    to_x, to_y = hubs[other, 0], hubs[other, 1]
                    length = lengths[node] + _length(to_x - x, to_y - y)
                    if states[other] == WAITING and length >= lengths[other] - GRAZE:
                        continue
                    beside, number = patterns[to_row, to_column], other - first_nodes[cell] + 1
                    between, opposite = patterns[row, to_column], patterns[to_row, column]
                    if pattern == beside == between == opposite == open_pattern:
                        is_joined = True
                    elif dx and dy:
                        is_joined = _is_clear(patterns, regions, x, y, to_x, to_y)
                    else:
                        is_joined = _adjoin(regions, pattern, region, beside, number, dx, dy)
                    if not is_joined:
                        continue
                    if states[other] == WAITING:
                        _unlink(links, other)
                    else:
                        waiting += 1
                    states[other], lengths[other], came_from[other] = WAITING, length, node
                    left = HASTE * _length(goal_x - to_x, goal_y - to_y)
                    rank = int(ranks_per_px * (length + left))
                    _link(links, other, heads + (rank & wrap))
                    least = min(least, rank)
