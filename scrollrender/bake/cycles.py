"""Following cycling colours through the bake, in which equal colours otherwise become one."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.levels.model import Layer
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.arrays import Colours, Flags


class Cycle(NamedTuple):
    """A range with its colours, in no particular palette. Equal ones can share their entries."""

    colours: tuple[int, ...]
    motion: ColourRange  # The range, moved to start at entry 0.


class CodedCycle(NamedTuple):
    """A cycle whose pixels, in blocks, hold the codes from `first` up."""

    cycle: Cycle
    first: int

    def holds(self, codes: Colours) -> Flags:
        """Return which of these codes belong to the cycle."""
        return (codes >= self.first) & (codes <= self.first + self.cycle.motion.high)


# The cycles that play, each with the colours that it was settled on.
Playing = Mapping[Cycle, Colours]


def shown_ranges(pictures: Iterable[Picture]) -> dict[ColourRange, list[Picture]]:
    """Return each range that shows, with the pictures that have a visible pixel in it."""
    found: dict[ColourRange, list[Picture]] = {}
    for picture in dict.fromkeys(one for one in pictures if one.ranges):
        assert picture.palette is not None
        used = np.bincount(picture.pixels.ravel(), minlength=len(picture.palette)) > 0
        used &= picture.palette >> 24 != 0
        for one in picture.ranges:
            if used[one.entries].any():
                found.setdefault(one, []).append(picture)
    return found


def ranges_in(layers: Iterable[Layer]) -> dict[ColourRange, list[Picture]]:
    return shown_ranges(picture for layer in layers for picture in layer.pictures())
