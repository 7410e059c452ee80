"""How long things take, and how they speed up and slow down."""

import math
from fractions import Fraction
from typing import NamedTuple

EASES = ("linear", "in", "out", "in-out")


class Duration(NamedTuple):
    amount: Fraction
    in_frames: bool = False  # If this is false, the amount is in seconds.

    def frames(self, fps: Fraction) -> int:
        return math.floor((self.amount if self.in_frames else self.amount * fps) + Fraction(1, 2))

    def milliseconds(self, fps: Fraction) -> int:
        return math.floor(1000 * (self.amount / fps if self.in_frames else self.amount))


class Pace(NamedTuple):
    """How fast a move goes, or how long it takes."""

    speed: Fraction | None = None
    duration: Duration | None = None
    ease: str = "linear"
