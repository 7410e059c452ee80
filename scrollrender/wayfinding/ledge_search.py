"""Choosing the crossings that lead from one ledge to another."""

import heapq
import math
from collections.abc import Collection, Iterable
from itertools import count
from typing import NamedTuple

from scrollrender.wayfinding.crossings import Crossing, Limits, crossings_from
from scrollrender.wayfinding.leaps import falling_effort, is_drop
from scrollrender.wayfinding.ledges import Ground, Ledge
from scrollrender.wayfinding.model import NoWay

# Each of these is as bad as walking so many cells further.
LEAP_CELLS, DROP_CELLS, AWKWARD_CELLS = 3, 1, 8
AIR_COST = 1.3  # Time in the air counts for this much more than time on the ground.
CAREFUL_LANDINGS = 400  # After looking at so many, a search settles for less than the best way.
HASTE = 4  # A hasty search counts the distance that is left this many times.


class Spot(NamedTuple):
    """A place to stand."""

    x: int
    y: int
    ledge: Ledge


class _Trail(NamedTuple):
    last: Crossing
    earlier: "_Trail | None"


class LedgeSearch:
    """Searches for one body with one reach. What one search learns serves the next."""

    def __init__(self, ground: Ground, limits: Limits) -> None:
        self.ground, self.limits = ground, limits
        self._exits: dict[Ledge, list[tuple[Crossing, float]]] = {}

    def best(self, start: Spot, goal: Spot, awkward: Collection[Crossing]) -> list[Crossing] | None:
        """Return the easiest way, or None if there are too many ways to compare."""
        return self._search(start, goal, awkward, is_hasty=False)

    def quickly(self, start: Spot, goal: Spot) -> list[Crossing]:
        """Return a fair way, looking at each ledge once at most."""
        return self._search(start, goal, (), is_hasty=True) or []

    def _search(
        self, start: Spot, goal: Spot, awkward: Collection[Crossing], *, is_hasty: bool
    ) -> list[Crossing] | None:
        order, looked_at = count(1), 0
        queue: list[tuple[float, int, float, _Trail | None]] = [(0, 0, 0, None)]
        arrivals: dict[Ledge, list[tuple[int, float]]] = {}
        while queue:
            _, _, cost, trail = heapq.heappop(queue)
            ledge, x = (
                (trail.last.target, trail.last.landing[0]) if trail else (start.ledge, start.x)
            )
            if ledge is goal.ledge:
                return _unwound(trail)
            earlier = arrivals.setdefault(ledge, [])
            if any(is_hasty or paid + abs(x - there) <= cost for there, paid in earlier):
                continue
            earlier.append((x, cost))
            looked_at += 1
            if looked_at > CAREFUL_LANDINGS and not is_hasty:
                return None
            for crossing, price in self._exits_of(ledge):
                if is_hasty and crossing.target in arrivals:
                    continue
                total = cost + abs(crossing.takeoff[0] - x) + price
                if awkward and crossing in awkward:
                    total += AWKWARD_CELLS * self.ground.cell[0]
                across, up = abs(goal.x - crossing.landing[0]), crossing.landing[1] - goal.y
                left = HASTE * math.hypot(across, 2 * up) if is_hasty else max(across, up)
                heapq.heappush(queue, (total + left, next(order), total, _Trail(crossing, trail)))
        raise NoWay(_nearest(arrivals, goal))

    def _exits_of(self, ledge: Ledge) -> list[tuple[Crossing, float]]:
        if ledge not in self._exits:
            crossings = crossings_from(self.ground, ledge, self.limits)
            self._exits[ledge] = [(crossing, self._price(crossing)) for crossing in crossings]
        return self._exits[ledge]

    def _price(self, crossing: Crossing) -> float:
        ground = self.ground
        rising = falling_effort(ground, crossing.takeoff[1] - crossing.crest)
        falling = falling_effort(ground, crossing.landing[1] - crossing.crest)
        cells = DROP_CELLS if is_drop(ground, crossing) else LEAP_CELLS
        return AIR_COST * math.hypot(crossing.span, rising + falling) + cells * ground.cell[0]


def _unwound(trail: _Trail | None) -> list[Crossing]:
    crossings = []
    while trail:
        crossings.append(trail.last)
        trail = trail.earlier
    return crossings[::-1]


def _nearest(ledges: Iterable[Ledge], goal: Spot) -> tuple[int, int]:
    places = (
        (min(max(goal.x, strip.first), strip.last), floor)
        for ledge in ledges
        for strip, floor in zip(ledge.strips, ledge.floors, strict=True)
    )
    return min(places, key=lambda place: math.dist(place, (goal.x, goal.y)))
