"""The search for a few straight legs that pass the most content, and the least emptiness."""

from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Flags, Floats
from scrollrender.showcase.survey import Survey

# Lengths are in screens. One screen is the view's shorter side.
SHORTEST_LEG = 0.45
TURN_LENGTH = 0.6  # The travel that is lost in slowing for a turn and setting off again.

MOST_LEGS = 3
MOST_STOPS = 72
MOST_SIGHTS = 900
ROUTES_KEPT = 48
STEPS_A_SCREEN = 8
MOST_STEPS = 128
SAMPLES_A_LEG = 32
LEGS_A_BATCH = 256  # The samples of this many legs fit in the processor's cache.
IN_SIGHT = 0.45  # How far from the view's centre a sight is seen, as a share of its sides.

# Shares of the best view's worth. Under the first a view is dull; under the second it is no stop.
DULL, WORTH_A_STOP = 0.65, 0.35

# What a route gains or loses, where seeing as much as any route can gains 1.
OPENING, ENDING, FORWARDS = 0.6, 0.3, 0.1
DULLNESS, TURN, DOUBLING_BACK = 2.5, 0.1, 0.35
TRAVEL, ENOUGH_TRAVEL = 0.25, 2.0  # The gain for travel, and the first leg's length that earns it.


class Room(NamedTuple):
    """The view's size, and the least and greatest positions of its centre."""

    view: Floats
    least: Floats
    most: Floats

    @property
    def screen(self) -> float:
        """The view's shorter side, in pixels. It is the unit of a route's lengths."""
        return float(self.view.min())


class _Legs(NamedTuple):
    """The legs from every stop to every other, indexed by both stops.

    A leg that is too long for any route is not looked along: it has no dullness and sees nothing.
    """

    length: Floats
    heading: Floats
    dullness: Floats
    sees: Flags  # Whether the leg passes each sight.


class _Route(NamedTuple):
    stops: tuple[int, ...]
    seen: Flags
    length: float = 0.0
    credit: float = 0.0  # The part of the merit that later legs do not change.
    merit: float = 0.0


def centres_in(room: Room) -> Floats:
    """Return a lattice of the view's centres, edges included, nearest the middle first."""
    centres = _spread(room.least, room.most, room.screen / STEPS_A_SCREEN)
    off_centre = np.abs(centres - (room.least + room.most) / 2).sum(axis=1)
    return centres[np.argsort(off_centre, kind="stable")]


def best_view(survey: Survey, room: Room) -> Floats:
    centres = centres_in(room)
    best: Floats = centres[np.argmax(survey.worth(centres, room.view))]
    return best


def find_route(survey: Survey, room: Room, longest: float, start: Floats | None) -> Floats:
    """Return the view's centre at the start and after each leg. There may be no legs."""
    if start is None:  # The richest stretch need not pass the richest view.
        room = _near(best_view(survey, room), room, 2 * longest)
    else:
        room = _near(start, room, longest)
    centres = centres_in(room)
    # The floor makes all views equal on a level with nothing to see.
    views = survey.worth(centres, room.view)
    best = max(float(views.max()), 1e-9)
    stops = _stops(centres, _shares(views, best), room)
    if start is not None:
        stops = np.concatenate([[start], stops])
    worth = _shares(survey.worth(stops, room.view), best)
    sights, weights = _sights(survey, room)
    legs = _measure_legs(survey, room, stops, sights, best, longest)
    weights /= max(*(float((sees @ weights).max()) for sees in legs.sees), 1e-9)

    unseen = np.zeros(len(sights), np.bool_)
    firsts = range(len(stops) if start is None else 1)
    routes = [_Route((first,), unseen, credit=OPENING * worth[first]) for first in firsts]
    found: list[_Route] = []
    for _ in range(MOST_LEGS):
        longer = [one for route in routes for one in _longer(route, legs, worth, weights, longest)]
        order = np.argsort(-np.round([route.merit for route in longer], 6), kind="stable")
        routes = [longer[number] for number in order[:ROUTES_KEPT]]
        found += routes[:1]
    chosen = max(found, key=lambda route: route.merit).stops if found else (0,)
    return stops[list(chosen)]


def _near(centre: Floats, room: Room, screens: float) -> Room:
    least, most = (
        np.clip(centre + side * screens * room.screen, room.least, room.most) for side in (-1, 1)
    )
    return Room(room.view, least, most)


def _spread(least: Floats, most: Floats, step: float) -> Floats:
    xs, ys = (
        np.linspace(low, high, min(int(np.ceil((high - low) / step)), MOST_STEPS) + 1)
        for low, high in zip(least, most, strict=True)
    )
    return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


def _shares(worth: Floats, best: float) -> Floats:
    return (worth + 1e-9) / (best + 1e-9)


def _stops(centres: Floats, worth: Floats, room: Room) -> Floats:
    """Return the best views that are not near a better one, and the furthest good views."""
    order = np.argsort(-worth, kind="stable")
    good = centres[order[worth[order] >= WORTH_A_STOP]]
    furthest = good[[*good.argmin(axis=0), *good.argmax(axis=0)]]
    apart = room.screen / STEPS_A_SCREEN * 1.1
    while True:
        stops: list[Floats] = []
        x, y = good.T
        while len(x) and len(stops) < MOST_STOPS:
            stops.append(np.array([x[0], y[0]]))
            is_apart = np.maximum(np.abs(x - x[0]), np.abs(y - y[0])) >= apart
            x, y = x[is_apart], y[is_apart]
        if not len(x):
            return np.concatenate([stops, furthest])
        apart *= 1.3


def _sights(survey: Survey, room: Room) -> tuple[Floats, Floats]:
    """Return points all over the level, and the amount of content about each."""
    sides = room.most - room.least + room.view
    step = max(float(np.sqrt(sides.prod() / MOST_SIGHTS)), room.screen / 12)
    margin = np.maximum(room.view - step, 0) / 2
    sights = _spread(room.least - margin, room.most + margin, step)
    return sights, survey.content_in(sights, np.full(2, step))


def _measure_legs(
    survey: Survey, room: Room, stops: Floats, sights: Floats, best: float, longest: float
) -> _Legs:
    moves = stops - stops[:, np.newaxis]
    length = np.hypot(*np.moveaxis(moves, -1, 0))
    fits = length / room.screen <= longest
    dullness = np.zeros(fits.shape)
    for batch in np.array_split(np.argwhere(fits), fits.sum() // LEGS_A_BATCH + 1):
        first, last = batch.T
        dullness[first, last] = _dullness(survey, room, stops[first], moves[first, last], best)
    # What lies along the level's edge can never be nearer the middle of the view.
    sights = np.clip(sights, room.least - room.view / 4, room.most + room.view / 4)
    sees = np.zeros((*fits.shape, len(sights)), np.bool_)
    for first, (stop, ends) in enumerate(zip(stops, fits, strict=True)):
        sees[first, ends] = _in_sight((sights - stop) / room.view, moves[first, ends] / room.view)
    heading = moves / np.maximum(length, 1e-9)[..., np.newaxis]
    return _Legs(length / room.screen, heading, dullness, sees)


def _dullness(survey: Survey, room: Room, starts: Floats, moves: Floats, best: float) -> Floats:
    along = np.linspace(0, 1, SAMPLES_A_LEG)[:, np.newaxis, np.newaxis]
    worth = _shares(survey.worth(starts + moves * along, room.view), best)
    dullness: Floats = (np.maximum(1 - worth / DULL, 0) ** 2).mean(axis=0)
    return dullness


def _in_sight(sights: Floats, moves: Floats) -> Flags:
    """Return which sights each move from 0,0 passes. Distances are in views."""
    (x, y), (dx, dy) = np.ascontiguousarray(sights.T), moves.T[..., np.newaxis]
    # These arrays are large, so they are worked on in place.
    nearest = dx * x
    nearest += dy * y
    nearest /= np.maximum(dx**2 + dy**2, 1e-9)
    nearest.clip(0, 1, out=nearest)
    passes, gap = np.ones(nearest.shape, np.bool_), np.empty_like(nearest)
    for sight, move in ((x, dx), (y, dy)):
        np.multiply(nearest, move, out=gap)
        gap -= sight
        passes &= np.abs(gap, out=gap) <= IN_SIGHT
    return passes


def _longer(
    route: _Route, legs: _Legs, worth: Floats, weights: Floats, longest: float
) -> list[_Route]:
    """Return the best few routes that add one leg to this one."""
    here = route.stops[-1]
    heading, length = legs.heading[here], route.length + legs.length[here]
    credit = route.credit - DULLNESS * legs.dullness[here]
    if len(route.stops) == 1:
        credit += FORWARDS * heading[:, 0] + TRAVEL * np.minimum(length / ENOUGH_TRAVEL, 1)
    else:
        turn = (heading * legs.heading[route.stops[-2], here]).sum(axis=1)
        credit -= TURN + DOUBLING_BACK * np.minimum(turn, 0) ** 2
    seen = legs.sees[here] | route.seen
    merit = credit + seen @ weights + ENDING * worth
    fits = length + TURN_LENGTH * (len(route.stops) - 1) <= longest
    possible = np.flatnonzero(fits & (legs.length[here] >= min(SHORTEST_LEG, longest / 2)))
    return [
        _Route((*route.stops, stop), seen[stop], length[stop], credit[stop], merit[stop])
        for stop in possible[np.argsort(-merit[possible].round(6), kind="stable")[:4]].tolist()
    ]
