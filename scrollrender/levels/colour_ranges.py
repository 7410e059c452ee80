"""Colour cycling: runs of palette entries whose colours go round."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from scrollrender.pixels.arrays import Flags

# A rate of 16384 is 60 steps a second, so a step takes this many milliseconds over 3 × the rate.
STEP_UNITS, UNITS_A_MS = 819_200, 3


class ColourRange(NamedTuple):
    """At each step a colour moves to the next entry up, or in reverse to the next one down."""

    low: int
    high: int  # Included.
    rate: int  # As in an ILBM's CRNG chunk.
    reverse: bool = False

    @property
    def length(self) -> int:
        return self.high - self.low + 1

    @property
    def entries(self) -> slice:
        return slice(self.low, self.high + 1)

    @property
    def period_ms(self) -> int:
        return round(self.length * STEP_UNITS / (UNITS_A_MS * self.rate))

    @property
    def first_step_ms(self) -> int:
        return STEP_UNITS // (UNITS_A_MS * self.rate)

    def holds(self, indices: NDArray[Any]) -> Flags:
        return (indices >= self.low) & (indices <= self.high)

    def moved_to(self, low: int) -> "ColourRange":
        return self._replace(low=low, high=low + self.length - 1)

    def units_at(self, time_ms: int) -> int:
        """Return how far the cycle has run at the end of this millisecond.

        Frame times are rounded down, so steps would stutter if its start were used.
        """
        return (time_ms + 1) * UNITS_A_MS * self.rate - 1
