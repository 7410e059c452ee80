"""Finding a way over steps and gaps, in a level that is seen from the side."""

import math
from typing import NamedTuple
from weakref import WeakKeyDictionary

from scrollrender.pixels.geometry import Point, Size
from scrollrender.wayfinding.leap_planning import LeapPlanner
from scrollrender.wayfinding.leaps import way_through_air
from scrollrender.wayfinding.ledge_search import Spot
from scrollrender.wayfinding.ledges import PIT, Ground, Ledge
from scrollrender.wayfinding.model import InWall, JumpReach, NoGround, NoWay, Terrain, Way
from scrollrender.wayfinding.plain_ways import joined_way, straight_way

ALMOST_HALF = 0.49  # A position this far from a pixel's middle is still in that pixel.


class _Known(NamedTuple):
    ground: Ground
    planners: dict[JumpReach, LeapPlanner]


_KNOWN: WeakKeyDictionary[Terrain, dict[Size, _Known]] = WeakKeyDictionary()


def footing(terrain: Terrain, body: Size, position: Point) -> Point:
    """Return where the body stands, on the ground at this position or below it."""
    _, spot = _placed(terrain, _known(terrain, body).ground, position)
    return spot.x + terrain.corner[0], spot.y + terrain.corner[1]


def way_over_ground(
    terrain: Terrain, body: Size, start: Point, goal: Point, reach: JumpReach
) -> Way:
    """Return a way from the start, or the nearest room to it, to the goal's footing."""
    (ground, planners), (left, top) = _known(terrain, body), terrain.corner
    if reach not in planners:
        planners[reach] = LeapPlanner(ground, reach)
    (outset, first), (_, last) = _placed(terrain, ground, start), _placed(terrain, ground, goal)
    try:
        leaps = planners[reach].leaps(first, last)
    except NoWay as error:
        raise NoWay((error.nearest[0] + left, error.nearest[1] + top)) from None
    settling = [outset, (first.x, first.y)]
    is_in_air = outset[1] < first.y - 0.5
    parts = [way_through_air(ground, settling) if is_in_air else straight_way(settling)]
    x = first.x
    for leap in leaps:
        parts += [_walk(leap.crossing.source, x, int(leap.way.points[0, 0])), leap.way]
        x = int(leap.way.points[-1, 0])
    way = joined_way([*parts, _walk(last.ledge, x, last.x)])
    return way._replace(points=way.points + terrain.corner)


def _known(terrain: Terrain, body: Size) -> _Known:
    bodies = _KNOWN.setdefault(terrain, {})
    if body not in bodies:
        bodies[body] = _Known(Ground(terrain, body), {})
    return bodies[body]


def _placed(terrain: Terrain, ground: Ground, position: Point) -> tuple[Point, Spot]:
    """Return the position, moved out of any wall that it touches, and the ground below that."""
    exact = position[0] - terrain.corner[0], position[1] - terrain.corner[1]
    x, y = (math.floor(part + 0.5) for part in exact)
    # On a slope or against a wall, half of a wide body may be in the way.
    across, up = (max(side, ground.body[0] // 2 + 1) for side in ground.cell)
    if ground.first > ground.last:
        raise InWall(position)
    if not ground.first - across <= x <= ground.last + across:
        raise NoGround(position)
    inside = min(max(x, ground.first), ground.last)
    for _, floor in ground.strip(inside).gaps(y, y):
        if floor == PIT:
            raise NoGround(position)
        spot = Spot(inside, floor, ground.ledge(ground.strip(inside), floor))
        return (exact if inside == x else (inside, y)), spot
    nudges = [
        (math.hypot(column - x, floor - y), column, min(max(y, top), floor), floor)
        for column in range(
            max(inside - across, ground.first), min(inside + across, ground.last) + 1
        )
        for top, floor in ground.strip(column).gaps(y - up, y + up)
        if floor != PIT
    ]
    if not nudges:
        raise InWall(position)
    _, x, y, floor = min(nudges)
    return (x, y), Spot(x, floor, ground.ledge(ground.strip(x), floor))


def _walk(ledge: Ledge, from_x: int, to_x: int) -> Way:
    left, right = sorted((from_x, to_x))
    points: list[Point] = [(left, ledge.floor(left))]
    for index in range(ledge.index(left), ledge.index(right)):
        x, here, there = ledge.strips[index].last, ledge.floors[index], ledge.floors[index + 1]
        if here != there:
            # The change of height is made in the lower column, so that it cuts no corner.
            middle = x + ALMOST_HALF if here > there else x + 1 - ALMOST_HALF
            points += [(x, here), (middle, min(here, there) + ALMOST_HALF), (x + 1, there)]
    points.append((right, ledge.floor(right)))
    return straight_way(points if from_x <= to_x else points[::-1])
