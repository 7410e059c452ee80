"""Putting a layer's cells into the world, as stamps at whole pixels."""

from typing import NamedTuple

import numpy as np

from scrollrender.levels.godot.cells import MapCells, distinct_rows
from scrollrender.levels.godot.project import Project
from scrollrender.levels.godot.properties import Properties
from scrollrender.levels.godot.transforms import Transform
from scrollrender.levels.model import Collision, Tile
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import Rect
from scrollrender.settings.limits import LEVEL_SIDE

FINE, COARSE = 1000, 4  # A cell's place within a pixel is told apart in so many steps.
MOST_VARIANTS = 4096


class PlacedCells(NamedTuple):
    """Each array has a row for each cell."""

    anchors: Ints
    numbers: Ints  # An index into `tiles`.
    boxes: Ints  # The left, top, right and bottom of all that it shows.
    tiles: list[Tile | None]
    kinds: list[int]  # For each of `tiles`, the index of its art in the cells.


def has_collisions_on(layer: Properties) -> bool:
    """A hidden layer still blocks, unlike one that is switched off."""
    return layer.flag("enabled", True) and layer.flag("collision_enabled", True)


def placed(
    cells: MapCells, transform: Transform, project: Project, subject: str, *, collides: bool
) -> PlacedCells:
    """A tile has a stamp for each place within a pixel at which its cells fall."""
    exact = transform.points(cells.anchors)
    LEVEL_SIDE.check(np.abs(exact).max(initial=0) / 2, subject)
    for steps in (FINE, COARSE):
        anchors, fractions = np.divmod(np.round(exact * steps).astype(np.int64), steps)
        variants, numbers = distinct_rows(np.column_stack([cells.kinds, fractions]))
        if len(variants) <= max(MOST_VARIANTS, 4 * len(cells.tiles)):
            break
        project.omitted["exact edge of a turned or stretched tile map"] += steps == FINE
    has_physics = collides and any(art.polygons for art in cells.tiles)
    tiles: list[Tile | None] = []
    reaches = np.zeros((len(variants), 4), np.int64)
    for number, (kind, x, y) in enumerate(variants):
        art, own = cells.tiles[kind], transform.at((x / steps, y / steps))
        stamps = [own.quad(one).stamp(subject) for one in art.frames if not own.is_flat]
        if not stamps or not all(one.picture.pixels.size for one in stamps):
            tiles.append(None)
            continue
        collision = Collision()
        if has_physics:
            outlines = tuple(tuple(map(own.point, one)) for one in art.polygons)
            collision = Collision(outlines, is_solid=bool(outlines), is_physics=bool(outlines))
        tiles.append(Tile(tuple(stamps), art.durations_ms, collision))
        boxes = (Rect.at(one.x, one.y, one.picture.width, one.picture.height) for one in stamps)
        reaches[number] = Rect.union(boxes)
    kinds = [kind for kind, _, _ in variants]
    return PlacedCells(anchors, numbers, np.tile(anchors, 2) + reaches[numbers], tiles, kinds)
