"""Choosing the leaps of a way, so that each one suits those before and after it."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from scrollrender.wayfinding.crossings import Crossing, limits_of
from scrollrender.wayfinding.leaps import Airspace, free_arc, is_drop, squeezed_way, way_of_arc
from scrollrender.wayfinding.ledge_search import LedgeSearch, Spot
from scrollrender.wayfinding.ledges import Ground
from scrollrender.wayfinding.model import JumpReach, Way

MOST_SEARCHES = 4  # A search is made again if its way has an awkward leap.
STRIDE_CELLS = 0.25  # A body runs this far between two leaps, so that it does not just bounce.
RUN_UP_CELLS = 2  # A landing leaves this much of its ledge to the next leap, or else half.


class Leap(NamedTuple):
    crossing: Crossing
    way: Way
    is_awkward: bool  # No parabola fits, and it is more than a fall.


class LeapPlanner:
    """Plans for one body with one reach, and keeps each leap for the next actor that needs it."""

    def __init__(self, ground: Ground, reach: JumpReach) -> None:
        self._ground, self._limits = ground, limits_of(ground, reach)
        self._search = LedgeSearch(ground, self._limits)
        self._leaps: dict[tuple[Crossing, Airspace], Leap] = {}

    def leaps(self, start: Spot, goal: Spot) -> list[Leap]:
        avoided: set[Crossing] = set()
        leaps = None
        for _ in range(MOST_SEARCHES):
            if (crossings := self._search.best(start, goal, avoided)) is None:
                break
            leaps = list(self._shaped(crossings, start, goal))
            awkward = {leap.crossing for leap in leaps if leap.is_awkward}
            if awkward <= avoided:
                break
            avoided |= awkward
        if leaps is None:
            return list(self._shaped(self._search.quickly(start, goal), start, goal))
        return leaps

    def _shaped(self, crossings: list[Crossing], start: Spot, goal: Spot) -> Iterator[Leap]:
        x = start.x
        for crossing, following in zip_longest(crossings, crossings[1:]):
            room = Airspace(
                self._room_before(crossing, x), self._room_after(crossing, following, goal)
            )
            if (crossing, room) not in self._leaps:
                self._leaps[crossing, room] = self._leap(crossing, room)
            leap = self._leaps[crossing, room]
            yield leap
            x = int(leap.way.points[-1, 0])

    def _room_before(self, crossing: Crossing, x: int) -> int:
        room = (crossing.takeoff[0] - x) * crossing.direction
        if room < 0:  # The body has to turn round anyway, so it has the whole ledge.
            return abs(crossing.source.end(-crossing.direction) - crossing.takeoff[0])
        return max(room - round(STRIDE_CELLS * self._ground.cell[0]), room // 2)

    def _room_after(self, crossing: Crossing, following: Crossing | None, goal: Spot) -> int:
        ground, next_x = self._ground, following.takeoff[0] if following else goal.x
        room = (next_x - crossing.landing[0]) * crossing.direction
        if room < 0 or (following and following.direction != crossing.direction):
            # The body has to turn round anyway, so it may as well land safely first.
            return max(room, 0) + ground.body[0]
        if following and not is_drop(ground, following):
            return max(room // 2, room - RUN_UP_CELLS * ground.cell[0])
        return room

    def _leap(self, crossing: Crossing, room: Airspace) -> Leap:
        ground = self._ground
        if arc := free_arc(ground, crossing, self._limits, room):
            return Leap(crossing, way_of_arc(ground, arc), is_awkward=False)
        way = squeezed_way(ground, crossing, self._limits)
        return Leap(crossing, way, is_awkward=not is_drop(ground, crossing))
