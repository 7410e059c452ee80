"""Giving each layer its own fraction of a pixel, with machines and spans that know only whole ones.

Along an axis, the layers' pixel edges cut every level pixel into the same few slices. Within a
slice, each layer stands at a whole pixel. So the layers are stacked once for each slice, at the
level's own resolution, and the results are interleaved. That mosaic is the exact picture.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.shot.glide import HALF, rounded

GRAINS = 4096  # The steps in a level pixel, where positions are not rounded to output pixels.
MOST_SLICES = 12


class Slicing(NamedTuple):
    """One axis of a mosaic. Its first and last entries are the background, beside the level."""

    cells: int  # The number of level pixels.
    positions: Ints  # For each slice, each carrier's pixel at the first cell.
    edges: Floats  # In output pixels, where each entry but the first begins.


def motion_step(scale: int) -> int:
    """Return the smallest move, in output pixels.

    An odd shift would make 4:2:0 video much larger, and blur its colour.
    """
    return 2 if scale % 2 == 0 and scale >= 4 else 1


def whole_scale(scale: float) -> int | None:
    """Return the scale as an integer, or None if it is not a whole number."""
    return round(scale) if scale > 0.5 and abs(scale - round(scale)) < 1e-9 else None


def slice_axis(
    positions: Floats, edged: Sequence[int], length: float, begin: float, scale: float
) -> Slicing:
    """Slice `length` level pixels, which are enlarged by `scale` and start at output `begin`.

    `positions` has each carrier's point there. Only the `edged` carriers have pixels that can be
    told apart. At a whole scale, everything is rounded to the motion's step.
    """
    grains = GRAINS
    if whole := whole_scale(scale):
        scale, step = whole, motion_step(whole)
        grains, begin = whole // step, -step * math.floor(HALF - begin / step)
    at = rounded(positions * grains)
    lead = int(at[edged[0]]) % grains if edged else 0  # Cells follow the first carrier's pixels.
    at -= lead
    most = min(max(math.ceil(8 * scale), 2), MOST_SLICES)
    if not whole and len(set((at[edged] % grains).tolist())) > most:
        at = rounded(rounded(at * (most / grains)) * (grains / most))
    starts = np.array(sorted({0, *(-at[edged] % grains).tolist()}))
    cells = math.ceil(length + lead / grains - 1e-9)
    inner = (np.add.outer(np.arange(cells) * grains, starts).ravel() - lead) * (scale / grains)
    edges = begin + np.append(inner.clip(0, length * scale), length * scale)
    return Slicing(cells, (at + starts[:, np.newaxis]) // grains, edges.round(6))
