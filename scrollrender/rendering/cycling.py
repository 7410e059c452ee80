"""Playing colour cycles: only palettes and texels change, and never a bitmap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.bake.clocks import Clocks
from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.pixels.arrays import Colours, Ints


class CyclingTexels(NamedTuple):
    """The texels that show one range: entries of a playfield's palette, or an object's pixels."""

    motion: ColourRange
    colours: Colours  # The range's colours at time 0.
    blend: str
    texels: Ints
    entries: Ints  # The entry that each texel shows, counted from the range's first.

    def at(self, shift: int) -> Colours:
        """Return the texels' colours once the range has moved up by `shift` entries."""
        return self.colours.take(self.entries - shift, mode="wrap")


def cycled_palette(
    palette: Colours, ranges: Sequence[ColourRange], clocks: Clocks, time_ms: int
) -> Colours:
    """Return the palette at this time. It is a copy, as earlier frames still hold the old one."""
    cycled = palette.copy()
    for one in ranges:
        cycled[one.entries] = np.roll(palette[one.entries], clocks.shift(one, time_ms))
    return cycled
