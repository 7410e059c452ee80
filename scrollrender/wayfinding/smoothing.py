"""Turning a route from cell to cell into a line that a player would walk."""

import math

import numpy as np

from scrollrender.pixels.arrays import Floats
from scrollrender.wayfinding.floor_plan import FloorPlan
from scrollrender.wayfinding.searching import keep_corners

PULLS = 4  # Pulls go each way in turn, so their number is even.
MOST_CUTS = 256  # A pull cuts a piece into pixels, but into no more parts than this.
CLEARANCE_CELLS = 0.4  # How far a corner is moved from its wall, where there is room.
CURVE_CELLS = 1.5  # How far before a corner its curve may start.
TRIES = (1, 1 / 2, 1 / 4)  # The shares of either that are tried.
_ALONG_CURVE = np.linspace(0, 1, 9)[:, np.newaxis]


def smoothed(plan: FloorPlan, route: Floats) -> Floats:
    """Return a short line with round corners. Like the route, it is free all the way."""
    corners = _pulled(plan, route)
    for _ in range(PULLS):
        corners = _pulled(plan, _cut_up(corners[::-1]))
    clearances = [_move_off_wall(plan, corners[n - 1 : n + 2]) for n in range(1, len(corners) - 1)]
    curves = [_curve(plan, corners[n : n + 3], room) for n, room in enumerate(clearances)]
    return np.concatenate([corners[:1], *curves, corners[-1:]])


def _pulled(plan: FloorPlan, points: Floats) -> Floats:
    is_kept = np.zeros(len(points), bool)
    keep_corners(plan.patterns, plan.regions, points, is_kept)
    return points[is_kept]


def _cut_up(points: Floats) -> Floats:
    steps = np.diff(points, axis=0)
    counts = np.ceil(np.hypot(*steps.T)).clip(1, MOST_CUTS).astype(np.int64)
    pieces = np.repeat(np.arange(len(steps)), counts)
    along = (np.arange(len(pieces)) - (np.cumsum(counts) - counts)[pieces]) / counts[pieces]
    return np.concatenate([points[pieces] + steps[pieces] * along[:, np.newaxis], points[-1:]])


def _direction(step: Floats) -> Floats:
    return step / (math.hypot(*step) or 1)


def _move_off_wall(plan: FloorPlan, bend: Floats) -> float:
    """Move the middle of three points outwards, in place, and return how far."""
    before, corner, after = bend
    outwards = _direction(_direction(corner - before) + _direction(corner - after))
    shorter = min(math.dist(before, corner), math.dist(corner, after))
    for share in TRIES:
        distance = share * min(CLEARANCE_CELLS * min(plan.cell), shorter)
        # Twice the room is asked for, so that the way does not graze the wall opposite.
        moved, beyond = corner + outwards * distance, corner + outwards * 2 * distance
        if plan.clear_pieces(np.array([before, moved, beyond, moved, after])).all():
            bend[1] = moved
            return distance
    return 0.0


def _curve(plan: FloorPlan, bend: Floats, clearance: float) -> Floats:
    """Return the points that replace the middle of three. They use up half its clearance."""
    before, corner, after = bend
    back, on = _direction(before - corner), _direction(after - corner)
    # The curve passes this far from the corner, for each pixel of its reach.
    cut_per_px = max(math.hypot(*(back + on)) / 4, 1e-9)
    reach = min(CURVE_CELLS * min(plan.cell), max(clearance / 2, 1) / cut_per_px)
    for share in TRIES:
        first = back * share * min(reach, math.dist(before, corner) / 2)
        last = on * share * min(reach, math.dist(after, corner) / 2)
        curve = corner + first * (1 - _ALONG_CURVE) ** 2 + last * _ALONG_CURVE**2
        if plan.clear_pieces(curve).all():
            return curve
    return bend[1:2]
