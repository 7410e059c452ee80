"""Turning solid layers into a terrain."""

from collections.abc import Sequence

from scrollrender.levels.model import Layer, Level
from scrollrender.pixels.arrays import Flags, Floats
from scrollrender.pixels.geometry import Size
from scrollrender.wayfinding.model import Terrain


def terrain_of(level: Level, solid: Sequence[Layer], *, from_side: bool) -> Terrain:
    raise NotImplementedError


def collides(terrain: Terrain, body: Size, positions: Floats) -> Flags:
    """For each row of x, y, say whether the body there covers a solid pixel."""
    raise NotImplementedError
