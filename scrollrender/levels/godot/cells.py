"""A layer's cells in a form that does not depend on the version of Godot that saved them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.levels.godot.properties import Properties
from scrollrender.levels.godot.text import Entry
from scrollrender.levels.model import Fault
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.pixels.geometry import Point, Size


class TileArt(NamedTuple):
    """What one kind of cell shows, around the cell's anchor."""

    frames: tuple[Quad, ...] = ()
    durations_ms: tuple[int, ...] = ()
    z: int = 0
    sorting_y: float = 0.0  # It is added to the anchor's y, if the layer is sorted by y.
    material: Properties | None = None
    polygons: tuple[tuple[Point, ...], ...] = ()  # Those of its physics.
    scene: Entry | None = None


class MapCells(NamedTuple):
    """The cells of one layer, in the order of drawing."""

    layer: Properties | None  # The properties of one of a TileMap's layers, if it has several.
    anchors: Floats
    kinds: Ints  # For each cell, an index into `tiles`.
    tiles: Sequence[TileArt]
    tile_size: Size
    tileset: str
    faults: tuple[Fault, ...] = ()


def distinct_rows(rows: Ints) -> tuple[list[list[int]], Ints]:
    """Return the distinct rows, and the number of each row among them."""
    numbers = np.zeros(len(rows), np.int64)
    firsts = numbers[:0]
    for column in rows.T:
        ranks = np.unique(column, return_inverse=True)[1]
        combined = numbers * len(rows) + ranks
        _, firsts, numbers = np.unique(combined, return_index=True, return_inverse=True)
    return rows[firsts].tolist(), numbers


def last_of_each_position(positions: Ints) -> Ints:
    """Return the cells that no later one replaces, in their order."""
    codes = (positions[::-1, 0] << 20) + positions[::-1, 1]
    return np.sort(len(codes) - 1 - np.unique(codes, return_index=True)[1])
