"""How long an actor with gravity takes to find its way through 1000×1000 cells."""

from contextlib import suppress
from pathlib import Path

import numpy as np
from harness import figure, heading, target, timed

from scrollrender.pixels.geometry import Point, Rect
from scrollrender.wayfinding.from_side import way_over_ground
from scrollrender.wayfinding.model import FULL, JumpReach, NoWay, Terrain

CELLS, CELL, BODY = 1000, 16, (12, 22)
SIDE = CELLS * CELL
RISING, SINKING = 2, 3  # The kinds of cell that are slopes.


def _terrain(kinds: np.ndarray) -> Terrain:
    y, x = np.indices((CELL, CELL))
    shapes = np.array([y < 0, y >= 0, x + y >= CELL - 1, y >= x])
    return Terrain(Rect(0, 0, SIDE, SIDE), (0, 0), (CELL, CELL), kinds.astype(np.int32), shapes)


def _steps_and_pits() -> np.ndarray:
    heights = 500 + np.random.default_rng(1).integers(-3, 4, CELLS // 5).cumsum().repeat(5)
    heights[np.arange(CELLS) % 20 // 2 == 6] = CELLS
    return np.arange(CELLS)[:, None] >= heights


def _slopes_and_pits() -> np.ndarray:
    kinds = np.zeros((CELLS, CELLS), int)
    hill = [0, 0, RISING, FULL, FULL, SINKING, 0, 0, 0, 0]
    kinds[499], kinds[500:] = np.tile(hill, CELLS // len(hill)), FULL
    kinds[:, 8::20] = 0
    return kinds


def _platforms() -> np.ndarray:
    """Return about 20,000 platforms in the air, above a floor."""
    kinds = np.zeros((CELLS, CELLS), int)
    kinds[3::3] = (np.random.default_rng(1).random((333, CELLS // 4)) < 0.35).repeat(4, axis=1)
    kinds[-1] = kinds[3, -40:] = FULL
    kinds[3::6, -44:-40] = kinds[6::6, -50:-46] = FULL  # These make sure of a way to the top.
    return kinds


def _seconds(terrain: Terrain, starts: list[Point], goal: Point) -> float:
    return timed(
        lambda: [way_over_ground(terrain, BODY, start, goal, JumpReach()) for start in starts]
    ).seconds


def ways_from_side(_level: Path, _folder: Path) -> None:
    heading("A way with gravity across 1000×1000 cells, in seconds")
    goal = SIDE - 8, 0
    for name, kinds, y in (
        ("steps and pits", _steps_and_pits(), 0),
        ("slopes and pits", _slopes_and_pits(), 0),
        ("platforms, from corner to corner", _platforms(), SIDE - CELL),
    ):
        terrain = _terrain(kinds)
        target(name, _seconds(terrain, [(8, y)], goal), most=1)
        crowd = [(8 + number, y) for number in range(100)]
        figure("  100 more actors", f"{_seconds(terrain, crowd, goal):.2f}")
        kinds[:, -20:-10] = 0

        def refuse(kinds: np.ndarray = kinds, y: int = y) -> None:
            with suppress(NoWay):
                way_over_ground(_terrain(kinds), BODY, (8, y), goal, JumpReach())

        figure("  refused, with a chasm before the goal", f"{timed(refuse).seconds:.2f}")
