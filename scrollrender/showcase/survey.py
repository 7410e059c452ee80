"""A survey of how much a view would show, anywhere that a showcase can go."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from scrollrender.levels.arrangements import Repeated, Tiling
from scrollrender.levels.model import Layer, Level, ObjectLayer, Parallax
from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.pixels.geometry import Point, Rect
from scrollrender.showcase.content import away_from_void, content
from scrollrender.showcase.outline import has_slanted_grid, is_island, outside
from scrollrender.showcase.thumbnail import Lattice, thumbnail

# The longest side and the largest area that are surveyed, in screens (the view's shorter side).
LONGEST_SURVEY, LARGEST_SURVEY = 24, 160
MOST_TILES = 2**19  # The most tiles of one layer in the surveyed area.
CELLS_A_SCREEN = 20
LANDMARKS = 4096  # The most points that are sampled from one layer.

MOST_SPEEDS, FASTEST = 6, 2.0  # How many parallax speeds are surveyed, and the fastest.
SCENERY_WEIGHT = 0.07  # The weight of layers that do not move with the level.
MIDDLE = 0.6  # The share of the view's sides where content counts twice.

# The worth that void can cost, and the share of the view that costs all of it. More costs no more,
# or a level that leaves its sky to the game would be shown from underground.
VOID_COST, MUCH_VOID = 0.6, 0.2

BACKDROP = 0.5  # Scenery that covers this share of its area hides the void around a map.


class _Plane(NamedTuple):
    """The layers of one speed, as running totals from which any window's mean is four look-ups."""

    parallax: Parallax
    lattice: Lattice
    content: Floats
    cover: Floats


class _Edges(NamedTuple):
    """One side of each of many windows: the cell that it is in, and how far through that cell."""

    cell: Ints
    share: Floats


@dataclass(frozen=True)
class Survey:
    area: Rect
    planes: Sequence[_Plane]
    shows_void: bool  # Whether what no layer covers is a hole, rather than a sky.
    outside: Floats | None = None  # Running totals of the void around the map, if that is shunned.

    def content_in(self, centres: Floats, window: Floats) -> Floats:
        total = np.zeros(centres.shape[:-1])
        for plane in self.planes:
            weight = 1 if plane.parallax.factor[0] == 1 else SCENERY_WEIGHT
            total += weight * _window_means(plane, plane.content, centres, window)
        return total

    def worth(self, centres: Floats, view: Floats) -> Floats:
        """Return how good the view about each centre is, or 0 if there is nothing to see."""
        worth = self.content_in(centres, view) + self.content_in(centres, view * MIDDLE)
        if self.shows_void:
            bare = [1 - _window_means(one, one.cover, centres, view) for one in self.planes]
            worth *= 1 - VOID_COST * np.clip(np.prod(bare, axis=0) / MUCH_VOID, 0, 1)
        if self.outside is not None:
            worth *= _window_means(self.planes[0], self.outside, centres, view) == 0
        return worth

    def shunning_void(self, layers: Sequence[Layer]) -> "Survey | None":
        """Return a survey in which a view past the map's outline is worthless, if it has one."""
        if not self.planes:
            return None
        cover, *scenery = (np.diff(np.diff(one.cover, axis=0), axis=1) for one in self.planes)
        has_outline = has_slanted_grid(layers) or (self.shows_void and is_island(cover))
        if not has_outline or any(one.mean() >= BACKDROP for one in scenery):
            return None
        return replace(self, outside=_running_totals(outside(cover).astype(np.float64)))


def survey_level(level: Level, layers: Sequence[Layer], view: Point, about: Point | None) -> Survey:
    """Survey the level's content. `about` is a point that the survey must include."""
    area = _surveyed_area(level, layers, view, about)
    # Cells divide tiles, or tiles cells, so that a fill of one tile gives equal cells.
    wanted = max(min(view) / CELLS_A_SCREEN, math.sqrt(area.width * area.height / MOST_TILES))
    cuts = [max(round(side / wanted), 1) for side in level.tile_size]
    width, height = (
        side / cut * max(round(wanted / side), 1)
        for side, cut in zip(level.tile_size, cuts, strict=True)
    )
    speeds: dict[Parallax, list[Layer]] = defaultdict(list)
    for layer in layers:
        if max(map(abs, layer.style.parallax.factor)) <= FASTEST:
            speed = layer.style.parallax
            speeds[Parallax.of(speed.factor, speed.origin_for(view))].append(layer)
    shows_void = leaves_void(level, layers)
    planes = []
    for parallax in sorted(speeds, key=lambda one: math.dist(one.factor, (1, 1)))[:MOST_SPEEDS]:
        lattice = Lattice.over(_area_seen(area, parallax, view), (width, height))
        scenery = thumbnail([one for one in speeds[parallax] if not _is_fill(one)], lattice)
        fill = thumbnail([one for one in speeds[parallax] if _is_fill(one)], lattice)
        cover = 1 - (1 - scenery[..., 3]) * (1 - fill[..., 3])
        worth = content(scenery, (cuts[0], cuts[1]))
        if shows_void and len(speeds) == 1:
            worth *= away_from_void(cover, max(cuts))
        planes.append(_Plane(parallax, lattice, _running_totals(worth), _running_totals(cover)))
    return Survey(area, planes, shows_void)


def leaves_void(level: Level, layers: Sequence[Layer]) -> bool:
    """Say whether what no layer covers is a hole, rather than a sky."""
    is_world = any(layer.kind == "background" for layer in layers)
    return level.background is None or is_world


def _is_fill(layer: Layer) -> bool:
    if isinstance(layer, ObjectLayer):
        return False
    repeats = isinstance(layer.arrangement, Tiling | Repeated) and layer.arrangement.repeats
    return repeats or layer.kind == "background"


def _surveyed_area(level: Level, layers: Sequence[Layer], view: Point, about: Point | None) -> Rect:
    """Return the whole level's area, or the part of a huge level with the most landmarks."""
    size, tile = np.array(level.size), np.array(level.tile_size)
    screen = min(view)
    largest = min(LARGEST_SURVEY * screen**2, MOST_TILES * math.prod(level.tile_size))
    sides = np.minimum(size, LONGEST_SURVEY * screen)
    if sides.prod() > largest:
        shorter = min(sides.min(), math.sqrt(largest))
        sides = np.minimum(sides, largest / shorter)
    sides = np.minimum(np.ceil(np.maximum(sides, view)), size).astype(np.int64)
    if (sides == size).all():
        return level.bounds
    corner = np.array(level.bounds.corner)
    centre = np.array(about) if about else _densest(_landmarks(level, layers), sides)
    inset = np.clip((centre - sides / 2 - corner) // tile * tile, 0, size - sides)
    return Rect.at(*(corner + inset).astype(np.int64).tolist(), *sides.tolist())


def _landmarks(level: Level, layers: Sequence[Layer]) -> Floats:
    found = [np.empty((0, 2))]
    for layer in layers:
        if layer.style.parallax.factor[0] != 1 or _is_fill(layer):
            continue
        if isinstance(layer, ObjectLayer):
            origins = [quad.origin for sprite in layer.sprites() for quad in sprite.frames[:1]]
            points = np.reshape(origins[:: len(origins) // LANDMARKS + 1], (-1, 2))
        else:
            points = np.stack(layer.arrangement.landmarks(LANDMARKS)[:2], axis=1)
        found.append(points + layer.style.offset)
    points = np.concatenate(found)
    points = points[((points >= level.bounds.corner) & (points <= level.bounds.far_corner)).all(1)]
    return points if len(points) else np.array([level.bounds.centre])


def _densest(points: Floats, sides: Floats) -> Floats:
    """Return the middle of the largest group of points that a window of these sides holds."""
    tried = points[:: len(points) // 256 + 1]
    (x, y), (across, down) = np.ascontiguousarray(points.T), sides / 2
    groups = ((np.abs(x - one[0]) <= across) & (np.abs(y - one[1]) <= down) for one in tried)
    held = max(groups, key=np.count_nonzero)
    middle: Floats = (points[held].min(axis=0) + points[held].max(axis=0)) / 2
    return middle


def _on_layer(centres: Floats, parallax: Parallax) -> Floats:
    """Return the layer's point that lies in the middle of each view."""
    factor, origin = np.array([parallax.factor, parallax.origin])
    points: Floats = centres * factor + (1 - factor) * origin
    return points


def _area_seen(area: Rect, parallax: Parallax, view: Point) -> Rect:
    half = np.minimum(view, (area.width, area.height)) / 2
    ends = _on_layer(np.array([area.corner + half, area.far_corner - half]), parallax)
    return Rect.around([(ends.min(axis=0) - half).tolist(), (ends.max(axis=0) + half).tolist()])


def _running_totals(values: Floats) -> Floats:
    return np.pad(values.astype(np.float64).cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))


def _window_means(plane: _Plane, totals: Floats, centres: Floats, window: Floats) -> Floats:
    half = window / 2 / plane.lattice.cell
    (left, right), (top, bottom) = (
        _edges(plane, axis, centres[..., axis], half[axis]) for axis in (0, 1)
    )
    flat, width = totals.ravel(), totals.shape[1]

    def along_row(at: Ints, x: _Edges) -> Floats:
        before = flat.take(at)
        return before + (flat[1:].take(at) - before) * x.share

    def total_to(x: _Edges, y: _Edges) -> Floats:
        at = y.cell * width + x.cell
        above = along_row(at, x)
        return above + (along_row(at + width, x) - above) * y.share

    inside = total_to(right, bottom) - total_to(left, bottom) - total_to(right, top)
    # Rounding keeps the totals' own errors from choosing between equal views.
    means: Floats = np.round((inside + total_to(left, top)) / (4 * half.prod()), 6)
    return means


def _edges(plane: _Plane, axis: int, centres: Floats, half: float) -> Iterator[_Edges]:
    """Yield the windows' near and far sides along one axis. `half` is in cells."""
    lattice, factor = plane.lattice, plane.parallax.factor[axis]
    on_layer = centres * factor + (1 - factor) * plane.parallax.origin[axis]
    middle = (on_layer - lattice.corner[axis]) / lattice.cell[axis]
    cells = (lattice.columns, lattice.rows)[axis]
    for side in (middle - half, middle + half):
        within = side.clip(0, cells)
        cell = np.minimum(within.astype(np.int64), cells - 1)
        yield _Edges(cell, within - cell)
