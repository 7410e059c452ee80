"""Finding the void around a map that does not fill its rectangle, such as an isometric one."""

from collections.abc import Sequence

import numpy as np

from scrollrender.levels.arrangements import Grid
from scrollrender.levels.model import Layer, TileLayer
from scrollrender.pixels.arrays import Flags, Floats

SOLID = 0.8  # A cell with less cover than this shows void.


def has_slanted_grid(layers: Sequence[Layer]) -> bool:
    """Say whether the map is isometric, staggered, hexagonal or oblique."""
    arrangements = (layer.arrangement for layer in layers if isinstance(layer, TileLayer))
    return any(isinstance(one, Grid) and _is_slanted(one) for one in arrangements)


def _is_slanted(grid: Grid) -> bool:
    x, y = grid.projection.anchors(np.array([0, 1, 0]), np.array([0, 0, 1]))
    return bool(y[1] != y[0] or x[2] != x[0])


def is_island(cover: Floats) -> bool:
    """Say whether all four corners are bare. Ground under an empty sky fills the lower two."""
    return bool((cover[np.ix_([0, -1], [0, -1])] < SOLID).all())


def outside(cover: Floats) -> Flags:
    """Return the cells on or beside void that reaches the edge. A pit in the map does not."""
    bare = cover < SOLID
    void = np.zeros_like(bare)
    for axis in (0, 1):
        void |= np.logical_and.accumulate(bare, axis)
        void |= np.flip(np.logical_and.accumulate(np.flip(bare, axis), axis), axis)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(void, 1), (3, 3))
    return np.asarray(around.any(axis=(2, 3)))
