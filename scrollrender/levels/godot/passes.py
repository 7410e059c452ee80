"""Untangling tiles and sprites that are sorted among one another, into few whole layers.

The layers are drawn in passes. In each pass come the tile layers, by their ranks, and then the
sprites. Everything goes into the first pass in which it still covers all that it should.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Flags, Ints


class Batch(NamedTuple):
    """A sprite, or a row of one layer's tiles."""

    rank: int  # Sprites share the highest.
    boxes: Ints  # A row of left, top, right and bottom for each tile.


def passes_for(batches: Sequence[Batch]) -> list[Ints]:
    """Return the pass for each box. The batches are in the order of drawing, and none is empty."""
    outer = np.array([(*one.boxes[:, :2].min(0), *one.boxes[:, 2:].max(0)) for one in batches])
    found: list[Ints] = []
    near = np.zeros(0, np.int64)
    # What lies above all the batches that are still to come need not be looked at again.
    highest_to_come = np.minimum.accumulate(outer[::-1, 1])[::-1]
    for number, batch in enumerate(batches):
        near = near[outer[near, 3] > highest_to_come[number]]
        passes = np.zeros(len(batch.boxes), np.int64)
        for earlier in near[_overlap(outer[near], outer[number])].tolist():
            other = batches[earlier]
            needed = found[earlier] + (other.rank > batch.rank)
            if needed.max() > passes.min():
                passes = np.maximum(passes, _most_beneath(batch.boxes, other.boxes, needed))
        found.append(_spread(batch.boxes, passes))
        near = np.append(near, number)
    return found


def _overlap(boxes: Ints, others: Ints) -> Flags:
    across: Flags = (boxes[..., 0] < others[..., 2]) & (others[..., 0] < boxes[..., 2])
    return across & (boxes[..., 1] < others[..., 3]) & (others[..., 1] < boxes[..., 3])


def _most_beneath(boxes: Ints, others: Ints, values: Ints) -> Ints:
    """For each box, return the highest value among the others that it may overlap, or else 0."""
    if len(boxes) == 1 or len(others) == 1:
        overlaps = _overlap(boxes[:, np.newaxis], others)
        return np.where(overlaps, values, 0).max(axis=1)
    most = np.zeros(len(boxes), np.int64)
    for value in np.unique(values[values > 0]).tolist():
        chosen = others[values == value]
        chosen = chosen[np.argsort(chosen[:, 0])]
        before = np.searchsorted(chosen[:, 0], boxes[:, 2]) - 1
        meets = (before >= 0) & (np.maximum.accumulate(chosen[:, 2])[before] > boxes[:, 0])
        most[meets & (boxes[:, 1] < chosen[:, 3].max()) & (boxes[:, 3] > chosen[:, 1].min())] = (
            value
        )
    return most


def _spread(boxes: Ints, passes: Ints) -> Ints:
    """A tile must not fall behind an earlier one of its own row that it overlaps."""
    if len(boxes) == 1 or (boxes[1:, 0] >= boxes[:-1, 2]).all():
        return passes  # They stand side by side.
    least = passes.min()
    for number in range(len(passes) if passes.max() > least else 0):
        if passes[number] > least:
            later = np.flatnonzero(_overlap(boxes[number + 1 :], boxes[number])) + number + 1
            passes[later] = np.maximum(passes[later], passes[number])
    return passes
