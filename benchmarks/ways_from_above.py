"""How long it takes to find ways round walls."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from harness import figure, heading, race, target, timed

from scrollrender.pixels.geometry import Rect
from scrollrender.wayfinding.from_above import way_round_walls
from scrollrender.wayfinding.model import NoWay, Terrain

SIDE, CELL, BODY = 1000, 16, (12, 24)
START, GOAL = (24, 28), (SIDE * CELL - 24, SIDE * CELL - 20)


def _terrain(walls: np.ndarray) -> Terrain:
    shapes = np.array([np.full((CELL, CELL), flag) for flag in (False, True)])
    bounds = Rect(0, 0, SIDE * CELL, SIDE * CELL)
    return Terrain(bounds, (0, 0), (CELL, CELL), walls.astype(np.int32), shapes)


def _walks(terrain: Terrain, ends: list):
    def walk() -> None:
        fresh = replace(terrain)  # So that its floor plan is timed too.
        for start, goal in ends:
            with suppress(NoWay):
                way_round_walls(fresh, BODY, start, goal)

    return lambda: timed(walk)


def ways_from_above(_level: Path, _folder: Path) -> None:
    heading(f"Ways from above, in {SIDE}×{SIDE} cells")
    rng = np.random.default_rng(0)
    rocks = rng.random((SIDE, SIDE)) < 0.2
    rocks[:4, :4] = rocks[-4:, -4:] = False
    winding = np.zeros_like(rocks)
    winding[50::100, :-3] = winding[100::100, 3:] = True
    shut = rocks.copy()
    shut[-5, -5:] = shut[-5:, -5] = True
    free = np.argwhere(~rocks[:60, :60]) * CELL + (12, 8)
    crowd = rng.choice(free[:, ::-1], (100, 2)).tolist()
    one_way = {"among rocks": rocks, "round long walls": winding, "to a shut room": shut}
    contestants = {name: _walks(_terrain(one), [(START, GOAL)]) for name, one in one_way.items()}
    usages = race(contestants | {"100 actors, in 60×60 cells": _walks(_terrain(rocks), crowd)})
    for name, usage in usages.items():
        figure(name, f"{usage.seconds:6.2f} s")
    target("seconds for the slowest way", max(usages[name].seconds for name in one_way), most=1)
