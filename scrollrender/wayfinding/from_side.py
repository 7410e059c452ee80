"""Finding a way over steps and gaps, in a level that is seen from the side."""

from scrollrender.pixels.geometry import Point, Size
from scrollrender.wayfinding.model import JumpReach, Terrain, Way


def footing(terrain: Terrain, body: Size, position: Point) -> Point:
    """Return where the body stands, on the ground at this position or below it."""
    raise NotImplementedError


def way_over_ground(
    terrain: Terrain, body: Size, start: Point, goal: Point, reach: JumpReach
) -> Way:
    raise NotImplementedError
