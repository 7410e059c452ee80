"""Finding the blocks in which two versions of some layers might differ, without drawing them."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from scrollrender.bake.census import halves
from scrollrender.bake.fragments import TileFragments, cut
from scrollrender.compare.inventory import Inventory
from scrollrender.pixels.arrays import Flags, Ints
from scrollrender.pixels.geometry import BLOCK, Rect

WINDOW_BLOCKS = 64  # The side of the square that is hashed and drawn at once.


class Suspects(NamedTuple):
    """The blocks of one window whose contents are not listed alike. Each array is a grid."""

    window: Rect  # The window's edges, in blocks.
    to_draw: Flags
    # Drawing cannot clear these: what they show depends on what is behind, or on two clocks.
    doubtful: Flags
    retimed: Flags  # They have the same pictures, at other times.
    moments_ms: tuple[int, ...]  # Every frame of every animation in them shows at one of these.


def find_suspects(old: Inventory, new: Inventory, extents: Iterable[Rect]) -> Iterator[Suspects]:
    for window in _windows(extents):
        yield from _suspects_in(old, new, window)


def _windows(extents: Iterable[Rect]) -> Iterator[Rect]:
    """Cover the extents with windows of blocks, each no larger than its share of them."""
    windows: dict[tuple[int, int], Rect] = {}
    for left, top, right, bottom in extents:
        blocks = Rect(left // BLOCK, top // BLOCK, -(-right // BLOCK), -(-bottom // BLOCK))
        rows, columns = (
            range(first // WINDOW_BLOCKS, -(-end // WINDOW_BLOCKS))
            for first, end in ((blocks.top, blocks.bottom), (blocks.left, blocks.right))
        )
        for row, column in product(rows, columns):
            square = Rect.at(
                column * WINDOW_BLOCKS, row * WINDOW_BLOCKS, WINDOW_BLOCKS, WINDOW_BLOCKS
            )
            share = square.within(blocks)
            windows[row, column] = Rect.union([share, windows.get((row, column), share)])
    return (windows[key] for key in sorted(windows))


def _suspects_in(old: Inventory, new: Inventory, window: Rect) -> Iterator[Suspects]:
    old_fragments = cut(old, window)
    new_fragments = cut(new, window)
    if old_fragments is None or new_fragments is None:
        for half in halves(window):
            yield from _suspects_in(old, new, half)
        return
    count = window.width * window.height
    sides = ((old, old_fragments), (new, new_fragments))
    before, after = (inventory.hashes(fragments, count) for inventory, fragments in sides)
    looks_differ = before.look != after.look
    to_draw = looks_differ | (before.geometry != after.geometry)
    retimed = (before.timing != after.timing) & ~looks_differ
    if not (to_draw.any() or retimed.any()):
        return
    moments = {0}
    for inventory, fragments in sides:
        for number in np.unique(fragments.tile[to_draw[fragments.block]]).tolist():
            if drawable := inventory.drawables[number]:
                moments.update(drawable.moments_ms())
    doubtful = looks_differ & _beyond_drawing(sides, count)
    shape = window.height, window.width
    yield Suspects(
        window,
        to_draw.reshape(shape),
        doubtful.reshape(shape),
        retimed.reshape(shape),
        tuple(sorted(moments)),
    )


def _beyond_drawing(sides: Iterable[tuple[Inventory, TileFragments]], count: int) -> Flags:
    """Mark the blocks that hold anything but plain pictures on one clock."""
    marked = np.zeros(count, bool)
    blocks: list[Ints] = []
    timings: list[Ints] = []
    for inventory, fragments in sides:
        marked[fragments.block[~inventory.is_plain[fragments.tile]]] = True
        timing = inventory.timings[fragments.tile]
        blocks.append(fragments.block[timing != 0])
        timings.append(timing[timing != 0])
    clocks = np.unique(np.stack([np.concatenate(blocks), np.concatenate(timings)]), axis=1)
    return marked | (np.bincount(clocks[0], minlength=count) > 1)
