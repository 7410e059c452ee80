"""Which frame each animation shows at a given time."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scrollrender.bake.cycles import ranges_in
from scrollrender.levels.colour_ranges import STEP_UNITS, ColourRange
from scrollrender.levels.model import Layer, ObjectLayer, TileLayer
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import round_half_up

STILL = 0  # The clock of everything that is not animated.
MOST_HASTE = 4  # A loop may speed an animation up by this factor at most.
# A clock is followed for only this many changes, as odd lengths can make a cycle last for days.
MOST_CHANGES = 256


@dataclass(frozen=True, eq=False)
class Clocks:
    """Animations with equal frame durations share a clock, and so always agree."""

    numbers: Mapping[tuple[int, ...], int]  # The clock for each run of frame durations.
    ends_ms: Sequence[Ints]  # For each clock, when each of its frames ends.
    loop_ms: int | None = None  # If given, each clock is retimed to run whole cycles in it.
    # Ranges of cycling colours need no clock, as they change no block.
    ranges: Sequence[ColourRange] = ()

    def __len__(self) -> int:
        return len(self.ends_ms)

    @property
    def periods_ms(self) -> list[int]:
        """The period of each animation and of each range of cycling colours."""
        animations = [int(ends[-1]) for ends in self.ends_ms[STILL + 1 :]]
        return animations + [one.period_ms for one in self.ranges]

    def shift(self, cycling: ColourRange, time_ms: int) -> int:
        """Return how many entries a range's colours have moved up by this time."""
        if self.loop_ms:
            in_loop = cycles_in(self.loop_ms, cycling.period_ms) * cycling.length
            steps = max((time_ms + 1) * in_loop - 1, 0) // self.loop_ms
        else:
            steps = cycling.units_at(time_ms) // STEP_UNITS
        return (-steps if cycling.reverse else steps) % cycling.length

    def clock_for(self, durations_ms: tuple[int, ...]) -> int:
        return self.numbers.get(durations_ms, STILL)

    def phase(self, clock: int, times_ms: Ints) -> Ints:
        """Return the animation frame that a clock shows at each time."""
        ends = self.ends_ms[clock]
        if self.loop_ms:
            cycles = cycles_in(self.loop_ms, int(ends[-1]))
            times_ms = (times_ms * (cycles * ends[-1] / self.loop_ms) + 1e-6).astype(np.int64)
        return np.searchsorted(ends, times_ms % ends[-1], side="right")

    def phases(self, times_ms: Ints) -> Ints:
        """Return every clock's phase, with a row for each time and a column for each clock."""
        return np.stack([self.phase(clock, times_ms) for clock in range(len(self))], axis=1)

    def cycle(self, clocks: tuple[int, ...]) -> Ints:
        """Return the times at which any of these clocks changes, until all start over together."""
        lengths = [int(self.ends_ms[clock][-1]) for clock in clocks]
        changes = [np.zeros(1, np.int64)]
        for clock, length in zip(clocks, lengths, strict=True):
            ends = self.ends_ms[clock]
            rounds = min(math.lcm(*lengths) // length, -(-MOST_CHANGES // len(ends)))
            changes.append(np.add.outer(np.arange(rounds) * length, ends).ravel())
        return np.concatenate(changes)

    def states(self, clocks: tuple[int, ...], times_ms: Ints) -> list[tuple[int, ...]]:
        """Return the combinations of these clocks' phases that the times reach."""
        state = np.zeros(len(times_ms), np.int64)
        for clock in clocks:
            combined = state * len(self.ends_ms[clock]) + self.phase(clock, times_ms)
            _, first, state = np.unique(combined, return_index=True, return_inverse=True)
        return list(
            zip(*(self.phase(clock, times_ms[first]).tolist() for clock in clocks), strict=True)
        )


def cycles_in(loop_ms: int, period_ms: int) -> int:
    """Return how many whole cycles an animation runs in a loop, or 0 if it would have to race."""
    return max(round_half_up(loop_ms / period_ms), 1) if period_ms <= MOST_HASTE * loop_ms else 0


def make_clocks(layers: Sequence[Layer], loop_ms: int | None = None) -> Clocks:
    tiles = (tile for layer in layers if isinstance(layer, TileLayer) for tile in layer.tiles)
    sprites = (one for layer in layers if isinstance(layer, ObjectLayer) for one in layer.sprites())
    found = [*(tile.durations_ms for tile in tiles), *(sprite.durations_ms for sprite in sprites)]
    durations = [(1,), *dict.fromkeys(one for one in found if len(one) > 1)]
    numbers = {one: number for number, one in enumerate(durations)}
    return Clocks(numbers, [np.cumsum(one) for one in durations], loop_ms, list(ranges_in(layers)))
