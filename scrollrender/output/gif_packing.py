"""Choosing the colour table and the pixels that store a GIF's frame in the fewest bytes."""

from typing import NamedTuple

import numpy as np

from scrollrender.output.gif_blocks import GifImage, depth_for
from scrollrender.output.gif_changes import Change
from scrollrender.output.lzw import CHANGED, Compressor, sparse_symbols
from scrollrender.pixels.colours import CLEAR

TABLE_ENTRIES = 256
CONTEST_EVERY = 8  # Both ways are tried at least this often, in frames.
CLOSE = 1.1  # They are also tried when a frame's cost changes by this factor.
_AS_THEY_ARE = np.arange(TABLE_ENTRIES, dtype=np.uint8)  # This maps each symbol to itself.


class _Table(NamedTuple):
    symbols: dict[int, int]  # Each colour's place. CLEAR has the transparent one.
    is_shared: bool


class _Attempt(NamedTuple):
    picture: GifImage
    table: _Table
    is_sparse: bool


class Packer:
    """It stores an area either whole or sparsely, with its unchanged pixels transparent.

    Neighbouring frames are alike, so the way that won is kept for a few frames.
    """

    def __init__(self, *, has_alpha: bool) -> None:
        self.shared: dict[int, int] = {CLEAR: 0}  # The file's table. It grows as colours come.
        self._has_alpha, self._compressor = has_alpha, Compressor()
        self._last_colours: set[int] | None = None
        self._is_sparse, self._winning_cost, self._since_contest = False, 0, 0

    def pack(self, change: Change) -> GifImage:
        indices, palette, usage = change.indices, change.palette, change.usage
        present, needed = (set(palette[used].tolist()) for used in (usage > 0, usage == CHANGED))
        if self._has_alpha:
            present.add(CLEAR)  # Some decoders erase to a colour unless a symbol is transparent.
        needed.add(CLEAR)

        def attempt(*, is_sparse: bool) -> _Attempt:
            table = self._table_for(needed if is_sparse else present)
            transparent = table.symbols[CLEAR] if is_sparse or self._has_alpha else None
            symbol_of = np.full(TABLE_ENTRIES, transparent or 0, np.uint8)
            symbol_of[: len(palette)] = [
                table.symbols.get(colour, transparent or 0) for colour in palette.tolist()
            ]
            depth = depth_for(int(symbol_of[: len(palette)][usage > 0].max()) + 1)
            if is_sparse:
                symbols = sparse_symbols(indices, symbol_of, change.changed, table.symbols[CLEAR])
                codes = self._compressor.compress(*symbols, _AS_THEY_ARE, depth)
            else:
                codes = self._compressor.compress(indices, indices, symbol_of, depth)
            own_table = [] if table.is_shared else list(table.symbols)
            return _Attempt(GifImage(codes, depth, transparent, own_table), table, is_sparse)

        may_be_sparse = len(needed) <= TABLE_ENTRIES and self._last_colours is not None
        best = attempt(is_sparse=self._is_sparse and may_be_sparse)
        self._since_contest += 1
        is_alike = self._winning_cost / CLOSE <= best.picture.cost <= self._winning_cost * CLOSE
        if may_be_sparse and (self._since_contest >= CONTEST_EVERY or not is_alike):
            best = min(best, attempt(is_sparse=not best.is_sparse), key=lambda a: a.picture.cost)
            self._is_sparse, self._winning_cost = best.is_sparse, best.picture.cost
            self._since_contest = 0
        if best.table.is_shared:
            self.shared = best.table.symbols
        self._last_colours = present
        return best.picture

    def _table_for(self, colours: set[int]) -> _Table:
        """Use the file's table if there is room, but keep a fade's passing colours out of it."""
        missing = sorted(colours - self.shared.keys())
        passing = set() if self._last_colours is None else set(missing) - self._last_colours
        if len(self.shared) + len(missing) <= TABLE_ENTRIES and 2 * len(passing) <= len(colours):
            added = {colour: at for at, colour in enumerate(missing, len(self.shared))}
            return _Table(self.shared | added, is_shared=True)
        # CLEAR sorts first, so that the transparent symbol fits in any depth.
        return _Table({colour: at for at, colour in enumerate(sorted(colours))}, is_shared=False)
