"""Where two versions of a level differ."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.arrays import Colours, Flags
from scrollrender.compare.whole import passes_over
from scrollrender.errors import counted
from scrollrender.film.areas import WINDOW_PX, LevelPass, draw_area, shrinkage, shrunk, windows_in
from scrollrender.geometry import Rect
from scrollrender.script.shot import Shot

CELL_PX = 16  # Changes in neighbouring cells make one region.
MOST_CELLS = 1 << 18  # A huge level has larger cells.
OVERVIEW_PX = 2048


class Region(NamedTuple):
    area: Rect
    pixels: int
    seen_in: LevelPass  # With just one time.


class LevelChanges(NamedTuple):
    old: Shot
    new: Shot
    area: Rect  # Of both.
    regions: list[Region]  # Largest first.
    overviews: tuple[Colours, Colours]  # Before and after, shrunk by a power of two.


def compare_levels(old: Shot, new: Shot) -> LevelChanges:
    area, cell = Rect.union([old.level.bounds, new.level.bounds]), CELL_PX
    while area.width * area.height > MOST_CELLS * cell**2 and cell < WINDOW_PX:
        cell *= 2
    shrink = shrinkage(area, OVERVIEW_PX)
    overviews = np.zeros((2, -(-area.height // shrink), -(-area.width // shrink)), np.uint32)
    cells: dict[tuple[int, int], Region] = {}
    passes = passes_over(old, new)
    for window in windows_in(area):
        seen: list[LevelPass] = []
        first_seen = np.zeros((window.height, window.width), np.int16)  # From 1, among `seen`.
        for look in passes:
            pairs = zip(draw_area(old, window, look), draw_area(new, window, look), strict=True)
            for time, (before, after) in zip(look.times_ms, pairs, strict=True):
                if not seen:
                    x, y = (at // shrink for at in window.moved(-area.left, -area.top).corner)
                    for overview, picture in zip(overviews, (before, after), strict=True):
                        small = shrunk(picture, shrink)
                        overview[y : y + small.shape[0], x : x + small.shape[1]] = small
                seen.append(look._replace(times_ms=(time,)))
                first_seen[(before != after) & (first_seen == 0)] = len(seen)
        for row, column, region in _changed_cells(first_seen, seen, window, cell):
            cells[
                (window.top - area.top) // cell + row, (window.left - area.left) // cell + column
            ] = region
    regions = sorted(_joined(cells), key=lambda region: -region.pixels)
    return LevelChanges(old, new, area, regions, (overviews[0], overviews[1]))


def _changed_cells(
    first_seen: NDArray[np.int16], seen: Sequence[LevelPass], window: Rect, cell: int
) -> Iterator[tuple[int, int, Region]]:
    changed = first_seen != 0
    for axis, side in enumerate(changed.shape):
        changed = np.logical_or.reduceat(changed, np.arange(0, side, cell), axis=axis)
    for row, column in np.argwhere(changed).tolist():
        part = first_seen[row * cell : (row + 1) * cell, column * cell : (column + 1) * cell]
        area = box_around(part != 0).moved(window.left + column * cell, window.top + row * cell)
        yield (
            row,
            column,
            Region(area, int(np.count_nonzero(part)), seen[part[part != 0].min() - 1]),
        )


def box_around(marked: Flags) -> Rect:
    rows, columns = np.flatnonzero(marked.any(axis=1)), np.flatnonzero(marked.any(axis=0))
    return Rect(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)


def _joined(cells: dict[tuple[int, int], Region]) -> Iterator[Region]:
    """Empties `cells`."""
    for start in sorted(cells):
        members, waiting = [], [start]
        while waiting:
            row, column = waiting.pop()
            if region := cells.pop((row, column), None):
                members.append(region)
                waiting += product((row - 1, row, row + 1), (column - 1, column, column + 1))
        if members:
            area, pixels = (
                Rect.union(one.area for one in members),
                sum(one.pixels for one in members),
            )
            yield Region(area, pixels, max(members, key=lambda one: one.pixels).seen_in)


def region_crops(changes: LevelChanges, region: Region) -> tuple[Rect, Colours, Colours]:
    """Before and after, with some of the surroundings. Of a huge region, the middle."""
    (x, y), bounds = region.area.centre, changes.area
    width = min(max(region.area.width + 64, 160), 1024, bounds.width)
    height = min(max(region.area.height + 64, 96), 1024, bounds.height)
    left = min(max(int(x - width / 2), bounds.left), bounds.right - width)
    top = min(max(int(y - height / 2), bounds.top), bounds.bottom - height)
    crop = Rect.at(left, top, width, height)
    before, after = (
        shrunk(next(draw_area(shot, crop, region.seen_in)), 1)
        for shot in (changes.old, changes.new)
    )
    return crop, before, after


def described(region: Region) -> str:
    area = region.area
    pixels = counted(region.pixels, "pixel")
    return f"{pixels}, within {area.width}x{area.height} at {area.left},{area.top}"
