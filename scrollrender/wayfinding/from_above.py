"""Finding a way round walls, in a level that is seen from above."""

from scrollrender.pixels.geometry import Point, Size
from scrollrender.wayfinding.model import Terrain, Way


def way_round_walls(terrain: Terrain, body: Size, start: Point, goal: Point) -> Way:
    raise NotImplementedError
