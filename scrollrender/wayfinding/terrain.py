"""Turning solid layers into a terrain, and testing bodies against it."""

from collections.abc import Iterator, Sequence

import numpy as np

from scrollrender.levels.arrangements import Grid
from scrollrender.levels.model import Layer, Level, ObjectLayer, TileLayer
from scrollrender.levels.projections import Orthogonal, Projection, Staggered
from scrollrender.pixels.arrays import Flags, Floats
from scrollrender.pixels.geometry import Rect, Size, round_half_up
from scrollrender.wayfinding.laying import TerrainBuilder
from scrollrender.wayfinding.model import EMPTY, Terrain
from scrollrender.wayfinding.solids import SolidLayers, cell_patch


def terrain_of(level: Level, solid: Sequence[Layer], *, from_side: bool) -> Terrain:
    """Return what these layers make solid. The grid lines up with the first layer of tiles."""
    layers = [layer.unscaled or layer for layer in solid]
    x, y = next((one.style.offset for one in layers if isinstance(one, TileLayer)), (0, 0))
    builder = TerrainBuilder(level.bounds, level.tile_size, (round_half_up(x), round_half_up(y)))
    solids = SolidLayers(builder, from_side)
    named = {place.level_object for place in level.places}
    for layer in layers:
        if isinstance(layer, ObjectLayer):
            solids.add_objects(layer, named)
        else:
            solids.add_tiles(layer)
    grids = list(_slanted_grids(level))
    if grids and not from_side and not isinstance(grids[0].projection, Staggered):
        cells = (Rect.at(one.first_column, one.first_row, *one.cells.shape[::-1]) for one in grids)
        _fence(builder, grids[0].projection, Rect.union(cells))
    return builder.terrain(grids[0].projection if grids else None)


def _slanted_grids(level: Level) -> Iterator[Grid]:
    """Yield the grids whose cells are not upright. A world has no one projection."""
    for layer in level.layers:
        if isinstance(layer, TileLayer) and layer.style.member is None:
            grid = layer.arrangement
            if isinstance(grid, Grid) and not isinstance(grid.projection, Orthogonal):
                yield grid


def _fence(builder: TerrainBuilder, projection: Projection, cells: Rect) -> None:
    """Ring a slanted map with solid cells, so that no way leads through the void at its corners."""
    ring = np.pad(np.zeros((cells.height, cells.width), bool), 1, constant_values=True)
    rows, columns = np.nonzero(ring)
    anchors = projection.anchors(columns + cells.left - 1, rows + cells.top - 1)
    if patch := cell_patch(projection):
        builder.lay(patch, *anchors)


def collides(terrain: Terrain, body: Size, positions: Floats) -> Flags:
    """For each row of x, y, say whether the body there covers a solid pixel."""
    (width, height), (rows, columns) = terrain.cell, terrain.kinds.shape
    feet = np.floor(np.reshape(positions, (-1, 2)) + 0.5).astype(np.int64) - terrain.corner
    left, top = feet[:, 0] - body[0] // 2, feet[:, 1] - body[1]
    sums = terrain.sums
    hits = np.zeros(len(feet), bool)
    for down in range((body[1] + height - 2) // height + 1):
        row = top // height + down
        y0, y1 = (np.clip(edge - row * height, 0, height) for edge in (top, top + body[1]))
        for across in range((body[0] + width - 2) // width + 1):
            column = left // width + across
            x0, x1 = (np.clip(edge - column * width, 0, width) for edge in (left, left + body[0]))
            inside = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
            kind = np.where(inside, terrain.kinds[row * inside, column * inside], EMPTY)
            hits |= (
                sums[kind, y1, x1] + sums[kind, y0, x0] > sums[kind, y0, x1] + sums[kind, y1, x0]
            )
    return hits
