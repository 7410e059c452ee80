"""Which ledges can be reached through the air from a ledge.

A flight rises, goes one way, and sinks. What it looks like is settled later, in `leaps`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from scrollrender.wayfinding.ledges import PIT, ColumnBand, Ground, Ledge
from scrollrender.wayfinding.model import JumpReach

RISING_CELLS = 2  # This far from its start, a leap may still rise, as out from under a roof.
STEERING_CELLS = 6  # Further than this below its start, a fall enters no opening at its side.


class Limits(NamedTuple):
    """How far the feet can go through the air, in pixels."""

    up: int
    across: int
    down: int
    rising: int  # How far across they can still be rising.


class Crossing(NamedTuple):
    """A way from one ledge to another, from the last column to leave to the first to land in."""

    source: Ledge
    target: Ledge
    takeoff: tuple[int, int]
    landing: tuple[int, int]
    crest: int  # The highest floor on the way, with both ends.

    @property
    def direction(self) -> int:
        return 1 if self.landing[0] > self.takeoff[0] else -1

    @property
    def span(self) -> int:
        return abs(self.landing[0] - self.takeoff[0])


class Flight(NamedTuple):
    """The rows of a strip in which a body can be, after it took off at x, y."""

    top: int
    floor: int
    x: int
    y: int
    crest: int


def limits_of(ground: Ground, reach: JumpReach) -> Limits:
    width, height = ground.cell
    # The reach is the width of a gap, and the body overhangs both of its sides.
    across = max(reach.across * width - ground.body[0] + 2, min(reach.across, 1) * width, 1)
    return Limits(reach.up * height, across, STEERING_CELLS * height, RISING_CELLS * width)


def crossings_from(ground: Ground, ledge: Ledge, limits: Limits) -> list[Crossing]:
    return [*_sweep(ground, ledge, limits, 1), *_sweep(ground, ledge, limits, -1)]


def headroom(ground: Ground, crossing: Crossing, limits: Limits) -> list[tuple[int, int]]:
    """Return the top and the floor of the room in each column, from take-off to landing."""
    (x, y), direction = crossing.takeoff, crossing.direction
    top = ground.strip(x).ceiling(y, y - limits.up)
    passages = {y: [(top, y)]}
    for column in range(x + direction, crossing.landing[0] + direction, direction):
        strip = ground.strip(column)
        # Of the passages to one floor, the highest comes last, and so it is kept.
        passages = {
            gap[1]: [*passage, gap]
            for floor, passage in sorted(passages.items(), reverse=True)
            for gap in _openings(strip, passage[-1][0], floor, y, abs(column - x), limits)
        }
    return passages[crossing.landing[1]]


def _sweep(ground: Ground, ledge: Ledge, limits: Limits, direction: int) -> Iterator[Crossing]:
    """Pass along the ledge and beyond it, with all the flights that can be under way."""
    floors = iter(ledge.floors[::direction])
    strip = ground.strip(ledge.end(-direction))
    flights: list[Flight] = []  # The latest to take off comes first.
    below: set[Ledge] = set()
    while ahead := ground.beside(strip, direction):
        if (y := next(floors, None)) is not None:
            x = strip.end(direction)
            fresh = Flight(strip.ceiling(y, y - limits.up), y, x, y, y)
            flights = [fresh, *_thinned(flights, ground.cell[0])]
        elif not flights:
            return
        strip, x = ahead, ahead.end(-direction)
        flights = _carried_into(strip, x, flights, limits)
        passed, below = below, {ledge}
        for flight in flights:
            if flight.floor != PIT and (target := ground.ledge(strip, flight.floor)) not in below:
                below.add(target)
                if target not in passed:
                    takeoff = flight.x, flight.y
                    yield Crossing(ledge, target, takeoff, (x, flight.floor), flight.crest)


def _thinned(flights: list[Flight], spacing: int) -> list[Flight]:
    """Down a slope, every column is a take-off of its own. Keep about one for each cell."""
    if len(flights) > 1:
        latest, before = flights[:2]
        if latest.floor == before.floor and abs(latest.x - before.x) < spacing:
            is_alike = latest.top - before.top == latest.y - before.y
            return flights[1:] if is_alike else flights
    return flights


def _openings(
    strip: ColumnBand, top: int, floor: int, from_y: int, gone: int, limits: Limits
) -> Iterator[tuple[int, int]]:
    """Return the gaps of a strip that a flight can enter, `gone` pixels from its start."""
    highest = from_y - limits.up
    if gone <= limits.rising and highest < top < from_y and strip.is_free(top, top):
        return strip.gaps(strip.ceiling(top, highest), min(floor, from_y + limits.down))
    return strip.gaps(top, min(floor, from_y + limits.down))


def _carried_into(strip: ColumnBand, x: int, flights: list[Flight], limits: Limits) -> list[Flight]:
    """Return the flights that enter a strip at x, but for those that a later one outdoes."""
    carried: list[Flight] = []
    highest: dict[int, int] = {}
    for top, floor, from_x, from_y, crest in flights:
        if (gone := abs(x - from_x)) <= limits.across:
            for new_top, new_floor in _openings(strip, top, floor, from_y, gone, limits):
                if new_top < highest.get(new_floor, PIT):
                    highest[new_floor] = new_top
                    carried.append(
                        Flight(new_top, new_floor, from_x, from_y, min(crest, new_floor))
                    )
    return carried
