"""The shape and the timing of a leap or a fall, as a player would make it."""

import math
from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Point
from scrollrender.wayfinding.crossings import Crossing, Limits, headroom
from scrollrender.wayfinding.ledges import Ground
from scrollrender.wayfinding.model import Way

GRAVITY = 1.3  # Falling one cell takes as long as walking this many.
CLEARANCE = 0.45  # A leap passes this many cells above what it must clear.
ARCH = 0.25  # A leap over a gap rises by this share of the gap.
AIR_SPEED = 0.85  # The share of its speed that a body keeps in a leap, if there is room.
MARGIN = 0.6  # A leap starts and ends with this share of the body's width on the ground.
PIECE_EFFORT = 1.5  # An arc is cut into straight pieces that take about this long.
ROUNDING = 1e-6

# The best arc may hit something. These are factors to try on it, and how much worse each is.
RUN_UPS = {1: 0, 0.6: 1, 1.5: 1.2, 0.3: 3, 0: 6}
RUN_OUTS = {1: 0, 0.6: 1.1, 0.3: 3.5, 0: 7}
CLEARANCES = {1: 0, 1.6: 1.3, 0.5: 1.4, 2.5: 3, 0.2: 3.2, 0: 8}
VARIANTS = sorted(
    product(RUN_UPS, RUN_OUTS, CLEARANCES),
    key=lambda one: RUN_UPS[one[0]] + RUN_OUTS[one[1]] + CLEARANCES[one[2]],
)


class Airspace(NamedTuple):
    """How far before its crossing a leap may start, and how far after it end, with no turn."""

    before: int
    after: int


class Arc(NamedTuple):
    """A parabola, whose highest row is `top`."""

    start: tuple[int, int]
    end: tuple[int, int]
    top: float

    def roots(self) -> tuple[float, float]:
        """Return the square roots of the rise and the fall, with which their times go."""
        return math.sqrt(self.start[1] - self.top), math.sqrt(self.end[1] - self.top)

    def heights(self, along: Floats) -> Floats:
        rise, fall = self.roots()
        return self.top + (along * (rise + fall) - rise) ** 2


def falling_effort(ground: Ground, height: float) -> float:
    return GRAVITY * math.sqrt(height * ground.cell[1])


def is_drop(ground: Ground, crossing: Crossing) -> bool:
    """Say whether running off the edge is enough."""
    y, depth = crossing.takeoff[1], crossing.landing[1] - crossing.takeoff[1]
    is_at_edge = crossing.takeoff[0] == crossing.source.end(crossing.direction)
    if not is_at_edge or crossing.crest < y or depth <= 0:
        return False
    return crossing.span == 1 or crossing.span + _margin(ground) <= falling_effort(ground, depth)


def free_arc(ground: Ground, crossing: Crossing, limits: Limits, room: Airspace) -> Arc | None:
    """Return the most natural parabola for the crossing that hits nothing."""
    tried = set()
    for arc in _arcs(ground, crossing, limits, room):
        if arc not in tried and _is_free(ground, arc):
            return arc
        tried.add(arc)
    return None


def way_of_arc(ground: Ground, arc: Arc) -> Way:
    (from_x, from_y), (to_x, to_y), top = arc
    effort = falling_effort(ground, from_y - top) + falling_effort(ground, to_y - top)
    effort = max(effort, abs(to_x - from_x))
    # With a point wherever it changes strip, the pieces stay in the rows that were found free.
    borders = [leaving for _, leaving, _ in _stretches(ground, arc)]
    even = np.linspace(0, 1, math.ceil(effort / PIECE_EFFORT) + 1)
    along = np.unique(np.append(even, borders).round(10))
    points = np.column_stack([from_x + (to_x - from_x) * along, arc.heights(along)])
    points[[0, -1]] = arc.start, arc.end
    return Way(points, along * effort, along > 0)


def squeezed_way(ground: Ground, crossing: Crossing, limits: Limits) -> Way:
    """Return a leap that slides along walls and ceilings, for where no parabola fits."""
    tops, floors = np.array(headroom(ground, crossing, limits)).T
    clearance = 0 if is_drop(ground, crossing) else _clearance(ground, crossing)
    arc = Arc(crossing.takeoff, crossing.landing, crossing.crest - clearance)
    borders = np.arange(crossing.span) + 0.5
    highest, lowest = np.maximum(tops[:-1], tops[1:]), np.minimum(floors[:-1], floors[1:])
    ys = arc.heights(borders / crossing.span).clip(highest, lowest)
    xs = crossing.takeoff[0] + crossing.direction * borders
    return way_through_air(ground, [arc.start, *zip(xs, ys, strict=True), arc.end])


def way_through_air(ground: Ground, corners: list[Point]) -> Way:
    """Return a way through these corners that gains speed with its depth below the highest."""
    top = min(y for _, y in corners)
    points, efforts = [corners[0]], [0.0]
    for (from_x, from_y), (to_x, to_y) in pairwise(corners):
        first, last = math.sqrt(from_y - top), math.sqrt(to_y - top)
        effort = max(falling_effort(ground, (last - first) ** 2), abs(to_x - from_x))
        count = math.ceil(effort / PIECE_EFFORT)
        for along in np.arange(1, count) / count:
            root = first + (last - first) * along
            points.append((from_x + (to_x - from_x) * along, top + root**2))
        points.append((to_x, to_y))
        efforts += [effort / count] * count
    return Way(np.array(points, np.float64), np.cumsum(efforts), np.arange(len(points)) > 0)


def _margin(ground: Ground) -> int:
    return math.ceil(MARGIN * ground.body[0])


def _clearance(ground: Ground, crossing: Crossing) -> float:
    # A difference in height gives the arc some of its arch already.
    slant = abs(crossing.landing[1] - crossing.takeoff[1])
    arch = ARCH * (crossing.span + 2 * _margin(ground) - slant)
    return max(CLEARANCE * ground.cell[1], arch)


def _arcs(ground: Ground, crossing: Crossing, limits: Limits, room: Airspace) -> Iterator[Arc]:
    """Yield parabolas for the crossing, the most natural first."""
    source, target, (from_x, from_y), (to_x, to_y), crest = crossing
    direction, span, margin = crossing.direction, crossing.span, _margin(ground)
    behind = abs(source.end(-direction) - from_x)
    beyond = abs(target.end(direction) - to_x)
    # Keep off the far corner of a ledge, too.
    behind, beyond = (max(length - margin, (length + 1) // 2) for length in (behind, beyond))

    def landing(run_out: float) -> tuple[int, int]:
        x = to_x + direction * round(run_out)
        return x, target.floor(x)

    if is_drop(ground, crossing):
        run_out = min(max(falling_effort(ground, to_y - from_y) - span, 0), beyond, room.after)
        for share in (1, 0.8, 0.6, 0.4, 0.2):
            if (end := landing(run_out * share))[1] > from_y:
                yield Arc(crossing.takeoff, end, from_y)
        if span == 1:
            return
    clearance = _clearance(ground, crossing)
    rising, falling = (
        AIR_SPEED * falling_effort(ground, y - crest + clearance) for y in (from_y, to_y)
    )
    run_up = max(margin, rising - span / 2) if crest < from_y else margin
    run_out = max(margin, rising + falling - span - run_up)
    # Turning back for a run-up is the last resort.
    for before, after in (room, (behind, max(room.after, margin))):
        before, after = min(before, behind), min(after, beyond)
        for up_share, out_share, clear_share in VARIANTS:
            x = from_x - direction * round(min(min(run_up, before) * up_share, before))
            start, end = (x, source.floor(x)), landing(min(run_out, after) * out_share)
            summit = min(crest, start[1], end[1])
            highest = start[1] - limits.up - CLEARANCE * ground.cell[1]
            top = max(summit - clearance * clear_share, highest)
            if top <= summit and top < start[1]:
                yield Arc(start, end, top)


def _stretches(ground: Ground, arc: Arc) -> Iterator[tuple[float, float, int]]:
    """Yield the shares of the arc at which it enters and leaves each strip, and a column of it."""
    x, to_x = arc.start[0], arc.end[0]
    direction, span = (1 if to_x > x else -1), abs(to_x - x)
    entering = 0.0
    while entering < 1:
        last = ground.strip(x).end(direction)
        leaving = min((abs(last - arc.start[0]) + 0.5) / span, 1)
        yield entering, leaving, x
        entering, x = leaving, last + direction


def _is_free(ground: Ground, arc: Arc) -> bool:
    rise, fall = arc.roots()
    for entering, leaving, x in _stretches(ground, arc):
        first, last = entering * (rise + fall) - rise, leaving * (rise + fall) - rise
        least = 0 if first < 0 < last else min(first**2, last**2)
        top = math.floor(arc.top + least + 0.5 - ROUNDING)
        bottom = math.floor(arc.top + max(first**2, last**2) + 0.5 + ROUNDING)
        if not ground.strip(x).is_free(top, bottom):
            return False
    return True
