"""Deciding what is solid in a layer: its values, its shapes, or else its art."""

import math
import re
from collections.abc import Container, Iterator
from itertools import pairwise

import numpy as np

from scrollrender.levels.arrangements import Grid, anchors_reaching, reach_of
from scrollrender.levels.model import ObjectLayer, Outline, Tile, TileLayer, ValueGrid
from scrollrender.levels.pictures import Stamp
from scrollrender.levels.projections import Isometric, Oblique, Projection, Staggered
from scrollrender.pixels.arrays import Flags
from scrollrender.pixels.geometry import Point, Rect, round_half_up
from scrollrender.pixels.polygons import filled
from scrollrender.wayfinding.laying import Patch, TerrainBuilder, cut_into_cells, groups_of
from scrollrender.wayfinding.tile_shapes import (
    SPECK_SHARE,
    drawn_pixels,
    is_pickup,
    solid_from_above,
    solid_from_side,
)

LINE_PX = 2  # How thick a solid line is.

# These are names of values that do not block, and the further ones that are floors from above.
_OPEN = (
    "ladder|rope|vine|climb(able)?|stair|water|liquid|air|empty|none|bg|background|deco(r|ration)?"
    "|coin|item|pickup|spawn|trigger|checkpoint|exit|walkable|passable"
)
_FLOORS = "floor|ground|grass|path|road|sand|bridge|carpet"
_WORD_BREAK = re.compile(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])")


class SolidLayers:
    """Adds layers to a terrain, as they are seen from the side or from above."""

    def __init__(self, builder: TerrainBuilder, from_side: bool) -> None:
        self._builder, self._from_side = builder, from_side

    def add_tiles(self, layer: TileLayer) -> None:
        dx, dy = map(round_half_up, layer.style.offset)
        if grid := layer.values:
            rows, columns = np.nonzero(np.isin(grid.cells, self._blocking_values(grid)))
            square = Patch(np.ones((grid.side, grid.side), bool), dx, dy)
            self._builder.lay(square, columns * grid.side, rows * grid.side)
        elif layer.tiles:
            cells = layer.arrangement
            floor = cell_patch(cells.projection) if isinstance(cells, Grid) else None
            area = anchors_reaching(self._builder.area.moved(-dx, -dy), reach_of(layer.tiles))
            x, y, numbers = cells.within(area)
            only_marked = any(map(self._singles_out, layer.tiles))
            for number, chosen in groups_of(numbers):
                for patch in self._patches(layer.tiles[number], floor, only_marked):
                    self._builder.lay(patch, x[chosen] + dx, y[chosen] + dy)

    def add_objects(self, layer: ObjectLayer, named: Container[object]) -> None:
        """Add the layer's shapes and sprites. A named sprite may be an actor, and is left out."""
        dx, dy = layer.style.offset
        outlines: list[Outline] = []
        for marker in layer.markers:
            if not marker.text:
                outlines += [marker.points] if marker.closed else pairwise(marker.points)
        for sprite in layer.sprites():
            if sprite in named or sprite.collision.is_solid is False:
                continue
            outlines += sprite.collision.outlines
            if not sprite.collision.outlines:
                stamps = tuple(quad.moved(dx, dy).stamp(layer.style.name) for quad in sprite.frames)
                for patch in self._patches(Tile(stamps), None, only_marked=False):
                    self._builder.lay(patch, *np.zeros((2, 1), np.int64))
        for outline in outlines:
            self._builder.lay_outline([(x + dx, y + dy) for x, y in _with_area(outline)])

    def _blocking_values(self, grid: ValueGrid) -> list[int]:
        """Return the values that block. If no name suggests it, the user means them all."""
        words = _OPEN if self._from_side else f"{_OPEN}|{_FLOORS}"
        is_open = re.compile(f"({words})s?", re.IGNORECASE).fullmatch
        names = grid.names.items()
        blocking = [
            value for value, name in names if not any(map(is_open, _WORD_BREAK.split(name)))
        ]
        return blocking or list(grid.names)

    def _singles_out(self, tile: Tile) -> bool:
        """Say whether this tile is marked in a way that leaves the unmarked tiles open.

        From the side, shapes do not: many tilesets give them to slopes alone.
        """
        marks = tile.collision
        return bool(marks.is_solid or (marks.outlines and not self._from_side))

    def _patches(self, tile: Tile, floor: Patch | None, only_marked: bool) -> Iterator[Patch]:
        """Yield a tile's solid parts. `floor` is its cell, if that is not upright."""
        (outlines, is_solid, is_floor, _), stamp = tile.collision, tile.frames[0]
        if is_floor and not self._from_side:
            ground = floor or Patch(np.ones(stamp.picture.pixels.shape, bool), stamp.x, stamp.y)
            yield ground._replace(opens=True)
        if is_solid is False and not (is_floor and self._from_side):
            return
        if outlines:
            width, height = self._builder.area.width, self._builder.area.height
            for outline in map(_with_area, outlines):
                box = Rect.around(outline).within(Rect(-width, -height, width, height))
                if box.width > 0 and box.height > 0:
                    yield Patch(filled(outline, box), *box.corner)
        elif is_solid or not (only_marked or is_pickup(tile, self._builder.cell[0])):
            drawn = drawn_pixels(stamp.picture)
            if floor and not self._from_side:
                if is_solid or drawn.sum() >= SPECK_SHARE * floor.solid.sum():
                    yield floor
                return
            patch = self._judged(stamp, drawn)
            if is_solid and not (self._from_side and patch.solid.any()):
                patch = Patch(np.ones_like(drawn), stamp.x, stamp.y)
            yield patch

    def _judged(self, stamp: Stamp, drawn: Flags) -> Patch:
        """Judge art one cell at a time, counted from its lower left corner."""
        judge = solid_from_side if self._from_side else solid_from_above
        cell = min(self._builder.cell[0], drawn.shape[1]), min(self._builder.cell[1], len(drawn))
        top = -len(drawn) % cell[1]
        cells = cut_into_cells(drawn, cell, 0, top)
        for row, column in np.argwhere(cells.any(axis=(2, 3)) & ~cells.all(axis=(2, 3))):
            cells[row, column] = judge(cells[row, column])
        solid = cells.swapaxes(1, 2).reshape(top + len(drawn), -1)
        return Patch(solid[top:, : drawn.shape[1]], stamp.x, stamp.y)


def cell_patch(projection: Projection) -> Patch | None:
    """Return the ground that one cell covers, or None if cells are upright."""
    outline: list[Point]
    if isinstance(projection, Oblique):
        width, height = projection.width, projection.height
        skew_x, skew_y = projection.skew_x, projection.skew_y
        outline = [(0, 0), (width, skew_y), (width - skew_x, skew_y - height), (-skew_x, -height)]
    elif isinstance(projection, Isometric | Staggered):
        # A diamond is a hexagon with two sides of no length.
        x, y, flat, upright = projection.width / 2, projection.height / 2, 0.0, 0.0
        if isinstance(projection, Staggered):
            half = projection.side / 2
            flat, upright = (half, 0) if projection.along_x else (0, half)
        upper = [(-x, -upright), (-flat, -y), (flat, -y), (x, -upright)]
        outline = [(x + sign * dx, sign * dy - y) for sign in (1, -1) for dx, dy in upper]
    else:
        return None
    box = Rect.around(outline)
    return Patch(filled(outline, box), *box.corner)


def _with_area(outline: Outline) -> Outline:
    """Thicken a line downwards, so that feet stand on the line itself."""
    if len(set(outline)) != 2:
        return outline
    (x0, y0), (x1, y1) = sorted(set(outline))
    scale = LINE_PX / math.hypot(x1 - x0, y1 - y0)
    dx, dy = (y0 - y1) * scale, (x1 - x0) * scale
    return (x0, y0), (x1, y1), (x1 + dx, y1 + dy), (x0 + dx, y0 + dy)
