"""How a node moves, turns and stretches what is drawn in it."""

import math
from typing import NamedTuple

import numpy as np

from scrollrender.levels.godot.properties import Properties
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Point

DIGITS = 5  # Godot 3 writes a right angle as 1.5708, and this makes it exact.


class Transform(NamedTuple):
    across: Point = (1.0, 0.0)
    down: Point = (0.0, 1.0)
    origin: Point = (0.0, 0.0)

    def step(self, step: Point) -> Point:
        (x, y), across, down = step, self.across, self.down
        return x * across[0] + y * down[0], x * across[1] + y * down[1]

    def point(self, point: Point) -> Point:
        x, y = self.step(point)
        return x + self.origin[0], y + self.origin[1]

    def points(self, points: Floats) -> Floats:
        """Transform rows of x, y."""
        return points @ np.array([self.across, self.down]) + self.origin

    def around(self, inner: "Transform") -> "Transform":
        """Return the transform that applies `inner` first, and then this one."""
        return Transform(self.step(inner.across), self.step(inner.down), self.point(inner.origin))

    def quad(self, quad: Quad) -> Quad:
        steps = self.step(quad.across), self.step(quad.down)
        return Quad(quad.picture, self.point(quad.origin), *steps)

    def at(self, origin: Point) -> "Transform":
        return self._replace(origin=origin)

    @property
    def is_flat(self) -> bool:
        """It has squashed all area to nothing."""
        return abs(self.across[0] * self.down[1] - self.across[1] * self.down[0]) < 1e-9


def flipping(across: bool, down: bool, transposed: bool = False) -> Transform:
    """Return the transform that transposes about zero, and then flips."""
    x, y = -1.0 if across else 1.0, -1.0 if down else 1.0
    return Transform((0.0, y), (x, 0.0)) if transposed else Transform((x, 0.0), (0.0, y))


def posed(position: Point, rotation: float, scale: Point, skew: float = 0.0) -> Transform:
    cos, sin = _direction(rotation)
    skewed_cos, skewed_sin = _direction(rotation + skew)
    down = -skewed_sin * scale[1], skewed_cos * scale[1]
    return Transform((cos * scale[0], sin * scale[0]), down, position)


def node_transform(node: Properties) -> Transform:
    position, scale = node.point("position"), node.point("scale", (1.0, 1.0))
    return posed(position, node.number("rotation"), scale, node.number("skew"))


def _direction(angle: float) -> Point:
    return round(math.cos(angle), DIGITS), round(math.sin(angle), DIGITS)
