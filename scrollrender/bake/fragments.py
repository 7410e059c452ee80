"""Cutting a layer's tiles along the block grid, and painting the fragments into blocks."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from scrollrender.bake.atlas import Atlas
from scrollrender.kernels.compiling import kernel, subroutine, wide
from scrollrender.levels.model import AnchoredTiles
from scrollrender.pixels.arrays import Colours, Ints, Records
from scrollrender.pixels.geometry import BLOCK, Rect

MOST_FRAGMENTS = 1 << 20  # Cutting only this many at once bounds the memory of overlapping tiles.


class TileFragments(NamedTuple):
    """Each tile's share in each block, sorted by block and then back to front."""

    block: Ints
    tile: Ints
    x: Ints  # The tile's anchor, from the block's corner.
    y: Ints

    def of_blocks(self, chosen: Ints, block_count: int) -> "TileFragments":
        """Return the chosen blocks' fragments, with blocks numbered by their index in `chosen`."""
        numbers = np.full(block_count, -1)
        numbers[chosen] = np.arange(len(chosen))
        kept = np.flatnonzero(numbers[self.block] >= 0)
        return TileFragments(numbers[self.block[kept]], self.tile[kept], self.x[kept], self.y[kept])


class TileBoxes(Protocol):
    """Numbered tiles, each with the corners of its box, counted from its anchor."""

    least: Ints
    most: Ints

    def touching(self, area: Rect) -> AnchoredTiles:
        """Return at least the tiles that reach into `area`, back to front."""


def cut(atlas: TileBoxes, window: Rect) -> TileFragments | None:
    """Return the fragments in a window of blocks, or None if there are too many to take at once."""
    x, y, tile = atlas.touching(Rect(*(edge * BLOCK for edge in window)))
    left = np.maximum((x + atlas.least[tile, 0]) // BLOCK, window.left)
    top = np.maximum((y + atlas.least[tile, 1]) // BLOCK, window.top)
    across = np.minimum(-(-(x + atlas.most[tile, 0]) // BLOCK), window.right) - left
    down = np.minimum(-(-(y + atlas.most[tile, 1]) // BLOCK), window.bottom) - top
    counts = across.clip(min=0) * down.clip(min=0)
    if counts.sum() > MOST_FRAGMENTS and window.width * window.height > 1:
        return None
    owner = np.repeat(np.arange(len(counts)), counts)
    row, column = np.divmod(_rank_in_group(counts), across[owner])
    row, column = row + top[owner], column + left[owner]
    block = (row - window.top) * window.width + column - window.left
    order = np.argsort(block, kind="stable")
    owner = owner[order]
    return TileFragments(
        block[order], tile[owner], x[owner] - column[order] * BLOCK, y[owner] - row[order] * BLOCK
    )


def _rank_in_group(counts: Ints) -> Ints:
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def signatures(fragments: TileFragments, block_count: int) -> NDArray[np.uint64]:
    """Hash each block's fragments to 64 bits, so that a block seen before is not painted again."""
    depth = _rank_in_group(np.bincount(fragments.block))
    mixed = np.full(len(depth), 1, np.uint64)
    for part in (fragments.tile, fragments.x, fragments.y, depth):
        mixed += part.view(np.uint64)
        for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # These are SplitMix64's.
            mixed *= np.uint64(multiplier)
            mixed ^= mixed >> np.uint64(29)
    sums = np.zeros(block_count, np.uint64)
    np.add.at(sums, fragments.block, mixed)
    return sums


def paint(atlas: Atlas, fragments: TileFragments, block_count: int, phases: Ints) -> Colours:
    """Return the blocks' pixels, with each clock at the given phase."""
    blocks = np.zeros((block_count, BLOCK, BLOCK), np.uint32)
    stamps = atlas.stamps[atlas.first_stamp[fragments.tile] + phases[atlas.clock[fragments.tile]]]
    stamps["left"] += fragments.x
    stamps["top"] += fragments.y
    atlas.mixed_cycles |= _paint(blocks, fragments.block, stamps, atlas.pixels, atlas.coded_colours)
    return blocks


@subroutine
def _over(front: int, back: int) -> int:
    """Put one colour over another by Porter and Duff's operator. Neither is premultiplied."""
    front_share = (front >> 24) * 255
    back_share = (back >> 24) * (255 - (front >> 24))
    total = front_share + back_share
    colour = (total + 127) // 255 << 24
    for shift in range(0, 24, 8):
        mixed = (front >> shift & 255) * front_share + (back >> shift & 255) * back_share
        colour |= (mixed + total // 2) // total << shift
    return colour


@kernel
def _paint(
    blocks: Colours, targets: Ints, stamps: Records, pixels: Colours, coded_colours: Colours
) -> bool:
    """Paint the stamps. Return whether a cycling colour was mixed, and so lost its code."""
    mixed_cycles = False
    for fragment in range(len(targets)):
        block, stamp = blocks[targets[fragment]], stamps[fragment]
        start = stamp.start
        left, top = stamp.left, stamp.top
        width, height = stamp.width, stamp.height
        for y in range(max(top, 0), min(top + height, BLOCK)):
            for x in range(max(left, 0), min(left + width, BLOCK)):
                colour = wide(pixels[start + (y - top) * width + x - left])
                if colour >> 24 == 255:
                    block[y, x] = colour
                elif colour:
                    behind = wide(block[y, x])
                    front = colour if colour >> 24 else wide(coded_colours[colour])
                    if front >> 24 == 255 or behind == 0:
                        block[y, x] = colour
                        continue
                    back = behind if behind >> 24 else wide(coded_colours[behind])
                    block[y, x] = _over(front, back)
                    if front != colour or back != behind:
                        mixed_cycles = True
    return mixed_cycles
