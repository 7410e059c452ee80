"""Flattening layers into distinct 16×16 blocks, a window at a time."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.bake.atlas import Atlas, TintedPicture
from scrollrender.bake.census import count_blocks, halves
from scrollrender.bake.clocks import STILL, Clocks
from scrollrender.bake.cycles import CodedCycle, Cycle
from scrollrender.bake.fragments import TileFragments, cut, paint, signatures
from scrollrender.levels.model import TileLayer
from scrollrender.messages.notices import notice
from scrollrender.pixels.arrays import Colours, Ints
from scrollrender.pixels.colours import RGB_BITS
from scrollrender.pixels.geometry import BLOCK, Rect
from scrollrender.pixels.palettes import ColourUsage, count_colours
from scrollrender.settings.limits import BLOCKS, PLAYFIELD_CELLS

WINDOW = 128  # The side of a window, in blocks.
MOST_SIGNATURES = 1 << 20  # Past this many, signatures are forgotten, which only costs time.
# These flags say which edges of the baked area cut through a block.
CUT_AT_RIGHT = 1
CUT_AT_BOTTOM = 2


class Needs(NamedTuple):
    """What a timeline asks of a playfield."""

    area: Rect
    times_ms: Ints
    # If views are given, only what they show at those times is baked. Otherwise the whole area is.
    view_corners: Ints | None = None
    view_sizes: Ints | None = None
    bob_pictures: Sequence[TintedPicture] = ()


class Animation(NamedTuple):
    """The map entries that follow the same clocks, and their blocks in each state of the clocks."""

    clocks: tuple[int, ...]
    entries: Ints
    blocks: dict[tuple[int, ...], NDArray[np.int32]]


@dataclass(frozen=True, eq=False)
class RgbaBlocks:
    """A layer group cut into blocks, which still hold colours or the sheet's indices."""

    origin: tuple[int, int]  # The layer pixel at which the map starts, after its guards.
    block_map: NDArray[np.int32]  # Each cell's entry, with a guard column and row.
    first_blocks: NDArray[np.int32]  # Each entry's block, until an animation says otherwise.
    animations: Sequence[Animation]
    blocks: Sequence[bytes]
    sheet_palette: Colours | None  # Set if pixels hold OPAQUE | index in place of a colour.
    bob_pixels: Sequence[Colours]
    cycles: Sequence[CodedCycle]
    coded_colours: Colours  # The colour of each cycling pixel's code, if there is no sheet palette.

    def batches(self) -> Iterator[Colours]:
        """Yield the blocks' pixel rows, a few thousand blocks at a time."""
        for at in range(0, len(self.blocks), 4096):
            yield np.frombuffer(b"".join(self.blocks[at : at + 4096]), np.uint32).reshape(-1, BLOCK)

    def decoded(self, pixels: Colours) -> Colours:
        """Return the colours that these pixels stand for."""
        if self.sheet_palette is None:
            return np.where(pixels >> 24, pixels, self.coded_colours.take(pixels, mode="clip"))
        return np.where(pixels != 0, self.sheet_palette[pixels & RGB_BITS], np.uint32(0))

    def colour_usage(
        self, playing: Collection[Cycle] = (), *, with_bobs: bool = False
    ) -> ColourUsage:
        """Count the blocks' colours. Cycles that play get no weight, as they are not fitted."""
        bobs = [pixels[pixels != 0] for pixels in self.bob_pixels] if with_bobs else []
        codes, counts = count_colours(chain(self.batches(), bobs))
        for coded in self.cycles:
            if coded.cycle in playing:
                counts[coded.holds(codes)] = 0
        return ColourUsage(self.decoded(codes), counts)


def cut_into_blocks(
    layers: Sequence[TileLayer], needs: Needs, clocks: Clocks, subject: object
) -> RgbaBlocks:
    """Flatten the layers into a map of distinct blocks. Messages name `subject`."""
    left, top, right, bottom = needs.area
    cells = Rect(left // BLOCK, top // BLOCK, -(-right // BLOCK), -(-bottom // BLOCK))
    PLAYFIELD_CELLS.check(cells.width * cells.height, subject)
    atlas = Atlas(layers, clocks, needs.bob_pictures)
    cutter = _Cutter(atlas, cells, needs, clocks, subject)
    counted_ahead = False
    for window in _windows(cells, needs):
        cutter.bake(window)
        if not counted_ahead and len(cutter.blocks) > BLOCKS.most // 16:
            # Storing blocks up to the limit, only to refuse them, would take long and a gigabyte.
            counted_ahead = True
            phases = np.unique(clocks.phases(needs.times_ms[:256]), axis=0)
            BLOCKS.check(
                count_blocks(atlas, _inner_windows(cells, needs), phases, BLOCKS.most), subject
            )
    if atlas.mixed_cycles:
        notice(f"{subject}: colours do not cycle where a translucent tile is flattened with them.")
    return RgbaBlocks(
        origin=(cells.left * BLOCK, cells.top * BLOCK),
        block_map=cutter.block_map,
        first_blocks=np.array(cutter.first_blocks, np.int32),
        animations=cutter.animations(),
        blocks=list(cutter.blocks),
        sheet_palette=atlas.palette,
        bob_pixels=[atlas.encode(*picture) for picture in needs.bob_pictures],
        cycles=atlas.cycles,
        coded_colours=atlas.coded_colours,
    )


def _windows(cells: Rect, needs: Needs) -> Iterator[Rect]:
    """Yield the windows of cells that have to be baked."""
    corners, sizes = needs.view_corners, needs.view_sizes
    wanted = np.full((-(-cells.height // WINDOW), -(-cells.width // WINDOW)), corners is None)
    if corners is not None and sizes is not None:
        first, last = (
            ((corners + reach) // BLOCK - cells.corner) // WINDOW for reach in (0, sizes - 1)
        )
        for down in range((last - first)[:, 1].max() + 1):
            for across in range((last - first)[:, 0].max() + 1):
                column, row = np.minimum(first + np.array([across, down]), last).T
                wanted[row, column] = True
    for row, column in np.argwhere(wanted).tolist():
        left, top = cells.left + column * WINDOW, cells.top + row * WINDOW
        yield Rect(left, top, min(left + WINDOW, cells.right), min(top + WINDOW, cells.bottom))


def _inner_windows(cells: Rect, needs: Needs) -> Iterator[Rect]:
    """Return the windows without the map's last column and row, whose blocks may be cut short."""
    inner = cells._replace(right=cells.right - 1, bottom=cells.bottom - 1)
    return (
        one.within(inner)
        for one in _windows(cells, needs)
        if one.overlaps(inner) and inner.width and inner.height
    )


class _Cutter:
    """The blocks and map entries found so far, which grow as each window is baked."""

    def __init__(
        self, atlas: Atlas, cells: Rect, needs: Needs, clocks: Clocks, subject: object
    ) -> None:
        self._atlas, self._cells, self._needs = atlas, cells, needs
        self._clocks, self._subject = clocks, subject
        self.block_map = np.zeros((cells.height + 1, cells.width + 1), np.int32)
        self.first_blocks: list[int] = []
        self.blocks: dict[bytes, int] = {}
        self._by_signature: dict[int, int] = {}
        # For each set of clocks: its states, and the entry for each run of blocks through them.
        self._states: dict[tuple[int, ...], list[tuple[int, ...]]] = {(): [()]}
        self._entries: dict[tuple[int, ...], dict[tuple[int, ...], int]] = defaultdict(dict)

    def animations(self) -> list[Animation]:
        return [
            Animation(
                clocks,
                np.array(list(entries.values())),
                dict(zip(self._states[clocks], np.array(list(entries), np.int32).T, strict=True)),
            )
            for clocks, entries in self._entries.items()
            if clocks
        ]

    def bake(self, window: Rect) -> None:
        if (fragments := cut(self._atlas, window)) is None:
            for half in halves(window):
                self.bake(half)
            return
        # Blocks that the area's right or bottom edge cuts through are a kind of their own.
        edges = np.zeros((window.height, window.width), np.uint64)
        if window.right * BLOCK > self._needs.area.right:
            edges[:, -1] |= CUT_AT_RIGHT
        if window.bottom * BLOCK > self._needs.area.bottom:
            edges[-1] |= CUT_AT_BOTTOM
        kinds, examples, kind_of_cell = np.unique(
            signatures(fragments, edges.size) + edges.ravel(),
            return_index=True,
            return_inverse=True,
        )
        if len(self._by_signature) > MOST_SIGNATURES:
            self._by_signature.clear()
        entries = np.array([self._by_signature.get(kind, -1) for kind in kinds.tolist()])
        if len(new := np.flatnonzero(entries < 0)):
            chosen = examples[new]
            entries[new] = self._enter(
                fragments.of_blocks(chosen, edges.size), edges.ravel()[chosen]
            )
            self._by_signature.update(zip(kinds[new].tolist(), entries[new].tolist(), strict=True))
        left, top, right, bottom = window.moved(1 - self._cells.left, 1 - self._cells.top)
        self.block_map[top:bottom, left:right] = entries[kind_of_cell].reshape(edges.shape)

    def _enter(self, fragments: TileFragments, edges: NDArray[np.uint64]) -> Ints:
        """Paint new kinds of block in every state that they reach, and give them map entries."""
        entries = np.empty(len(edges), np.int64)
        for clocks, chosen in self._by_clocks(fragments, len(edges)).items():
            if clocks not in self._states:
                times_ms = self._needs.times_ms
                if self._needs.view_corners is None:
                    times_ms = np.append(self._clocks.cycle(clocks), times_ms)
                self._states[clocks] = self._clocks.states(clocks, times_ms)
            own_fragments = fragments.of_blocks(chosen, len(edges))
            phases = np.zeros(len(self._clocks), np.int64)
            variants = []
            for state in self._states[clocks]:
                phases[list(clocks)] = state
                blocks = paint(self._atlas, own_fragments, len(chosen), phases)
                variants.append(self._store(blocks, edges[chosen]))
            known = self._entries[clocks]
            for kind, run in zip(chosen.tolist(), zip(*variants, strict=True), strict=True):
                entries[kind] = entry = known.setdefault(run, len(self.first_blocks))
                if entry == len(self.first_blocks):
                    self.first_blocks.append(run[0])
        return entries

    def _by_clocks(self, fragments: TileFragments, count: int) -> dict[tuple[int, ...], Ints]:
        """Group the blocks by the clocks that animate them."""
        clock = self._atlas.clock[fragments.tile]
        animated = clock != STILL
        clocks_of: dict[int, set[int]] = defaultdict(set)
        for block, number in zip(
            fragments.block[animated].tolist(), clock[animated].tolist(), strict=True
        ):
            clocks_of[block].add(number)
        groups = defaultdict(list)
        for block in range(count):
            groups[tuple(sorted(clocks_of.get(block, ())))].append(block)
        return {clocks: np.array(blocks) for clocks, blocks in groups.items()}

    def _store(self, blocks: Colours, edges: NDArray[np.uint64]) -> list[int]:
        """Keep the blocks that are new, and return each block's number."""
        # Pixels past the edge never show. Copying the last that does spares a transparent entry.
        last_x, last_y = (self._needs.area.right - 1) % BLOCK, (self._needs.area.bottom - 1) % BLOCK
        at_right = edges & CUT_AT_RIGHT != 0
        at_bottom = edges & CUT_AT_BOTTOM != 0
        blocks[at_right, :, last_x:] = blocks[at_right, :, last_x : last_x + 1]
        blocks[at_bottom, last_y:] = blocks[at_bottom, last_y : last_y + 1]
        numbers = [self.blocks.setdefault(block.tobytes(), len(self.blocks)) for block in blocks]
        BLOCKS.check(len(self.blocks), self._subject)
        return numbers
