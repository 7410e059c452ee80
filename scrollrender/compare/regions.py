"""Drawing the suspect blocks of two levels, and joining those that differ into regions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import dist
from typing import NamedTuple

import numpy as np

from scrollrender.compare.suspects import Suspects
from scrollrender.levels.model import Layer
from scrollrender.messages.wording import counted
from scrollrender.pixels.arrays import Colours, Flags
from scrollrender.pixels.geometry import BLOCK, Rect
from scrollrender.shot.model import Shot
from scrollrender.stills.areas import draw_area

OLD, NEW = SIDES = 0, 1

Block = tuple[int, int]  # Its row and column.


class Scene(NamedTuple):
    """Layers of the old level and of the new one, to be drawn over one colour."""

    shots: tuple[Shot, Shot]
    layers: tuple[Sequence[Layer], Sequence[Layer]]
    background: int
    limits: Rect  # Nothing is drawn outside this.

    def draw(self, side: int, area: Rect, moments_ms: Sequence[int]) -> Iterator[Colours]:
        """Yield one side's picture at each moment. `side` is OLD or NEW."""
        shot = self.shots[side]
        shot = replace(
            shot, level=replace(shot.level, bounds=self.limits), layers=self.layers[side]
        )
        return draw_area(shot, area, moments_ms, self.background)


class Region(NamedTuple):
    """Pixels that differ, with a scene and a moment that show it."""

    area: Rect
    pixels: int
    scene: Scene
    moment_ms: int
    heart: Rect  # The changes of one block, for a close-up that cannot hold the whole area.

    def __str__(self) -> str:
        area = self.area
        size = f"{area.width}x{area.height}"
        return f"{counted(self.pixels, 'pixel')}, within {size} at {area.left},{area.top}"


def changed_blocks(suspects: Suspects, scenes: Iterable[Scene]) -> dict[Block, Region]:
    """Draw each scene at each moment, until every suspect block has shown a difference."""
    found: dict[Block, Region] = {}
    open_blocks = suspects.to_draw.copy()
    for scene in scenes:
        if not open_blocks.any():
            break
        box = box_around(open_blocks)
        still_open = open_blocks[box.top : box.bottom, box.left : box.right]
        blocks = box.moved(*suspects.window.corner)
        area = Rect(*(edge * BLOCK for edge in blocks))
        pictures = (scene.draw(side, area, suspects.moments_ms) for side in SIDES)
        for moment, before, after in zip(suspects.moments_ms, *pictures, strict=True):
            differs = (before != after).reshape(box.height, BLOCK, box.width, BLOCK).swapaxes(1, 2)
            shown = still_open & differs.any(axis=(2, 3))
            boxes = _boxes_around(differs[shown])
            for (row, column), (*edges, pixels) in zip(
                np.argwhere(shown).tolist(), boxes, strict=True
            ):
                changed = Rect(*edges).moved(area.left + column * BLOCK, area.top + row * BLOCK)
                found[blocks.top + row, blocks.left + column] = Region(
                    changed, pixels, scene, moment, changed
                )
            still_open &= ~shown
            if not still_open.any():
                break
    return found


def box_around(marked: Flags) -> Rect:
    [(*edges, _)] = _boxes_around(marked[np.newaxis])
    return Rect(*edges)


def _boxes_around(grids: Flags) -> list[list[int]]:
    """For each grid, list the left, top, right and bottom of its marks, and their number."""
    columns, rows = (np.logical_or.reduce(grids, axis) for axis in (1, 2))
    firsts = [marks.argmax(axis=1) for marks in (columns, rows)]
    ends = [marks.shape[1] - marks[:, ::-1].argmax(axis=1) for marks in (columns, rows)]
    return np.column_stack([*firsts, *ends, grids.sum(axis=(1, 2))]).tolist()


def joined(blocks: dict[Block, Region]) -> list[Region]:
    """Join the changes in neighbouring blocks. The largest region comes first."""
    unvisited = dict(blocks)
    regions = []
    for start in sorted(blocks):
        members, waiting = [], [start]
        while waiting:
            row, column = waiting.pop()
            if region := unvisited.pop((row, column), None):
                members.append(region)
                waiting += product((row - 1, row, row + 1), (column - 1, column, column + 1))
        if members:
            regions.append(_merged(members))
    return sorted(regions, key=lambda region: -region.pixels)


def _merged(members: list[Region]) -> Region:
    """Keep the scene and the heart of the most changed block. Of equals, take the most central."""
    area = Rect.union(one.area for one in members)
    largest = max(members, key=lambda one: (one.pixels, -dist(one.area.centre, area.centre)))
    return largest._replace(area=area, pixels=sum(one.pixels for one in members))
