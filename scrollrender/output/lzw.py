"""GIF's LZW compression, which may leave unchanged pixels transparent."""

import numpy as np
from numpy.typing import NDArray

from scrollrender.kernels.compiling import kernel, wide
from scrollrender.pixels.arrays import Bytes, Ints

CODES = 4096
WIDEST_CODE = 12
TRIAL_CODES = 256  # A full dictionary is judged after each stretch of this many codes.
LONG_RUN = 8  # Once the dictionary has such a run of a symbol, measuring that symbol's runs pays.
UNUSED, UNCHANGED, CHANGED = 0, 1, 2


def usage_of(indices: Bytes, changed: Bytes) -> Bytes:
    """Say of each palette index whether it is UNUSED, only on UNCHANGED pixels, or CHANGED."""
    seen = np.zeros((2, 256), np.uint8)
    _mark_seen(indices, changed, seen)
    return np.maximum(seen[0] * UNCHANGED, seen[1] * CHANGED)


class Compressor:
    """It keeps its dictionary's memory from one picture to the next."""

    def __init__(self) -> None:
        self._longer = np.zeros(256 * CODES, np.uint16)
        self._slots = np.zeros(CODES, np.uint32)
        self._runs = np.zeros((256, CODES), np.uint16)
        self._runs[:, 0] = range(256)

    def compress(self, indices: Bytes, alternatives: Bytes, symbol_of: Bytes, depth: int) -> Bytes:
        """Return the codes for the indices' symbols, which have `depth` bits.

        An alternative may replace its index.
        """
        codes, most_repeats = np.empty(2 * len(indices) + 16, np.uint8), np.zeros(256, np.int64)
        dictionary = self._longer, self._slots, self._runs, most_repeats
        return codes[: _compress(indices, alternatives, symbol_of, depth, *dictionary, codes)]


def sparse_symbols(
    indices: Bytes, symbol_of: Bytes, changed: Bytes, transparent: int
) -> tuple[Bytes, Bytes]:
    """Return symbols in which unchanged stretches are transparent, and each one's alternative.

    A stretch of a single colour keeps it, since that colour often goes on to either side.
    """
    symbols = np.frombuffer(bytearray(indices.data).translate(symbol_of.data), np.uint8)
    alternatives = symbols.copy()
    _hide_unchanged(changed, transparent, symbols, alternatives)
    return symbols, alternatives


@kernel
def _mark_seen(indices: Bytes, changed: Bytes, seen: Bytes) -> None:
    for i in range(len(indices)):
        seen[changed[i], indices[i]] = 1


@kernel
def _hide_unchanged(changed: Bytes, transparent: int, symbols: Bytes, alternatives: Bytes) -> None:
    at, total = 0, len(changed)
    while at < total:
        while at < total and changed[np.uint64(at)]:
            at += 1
        start, is_mixed = at, False
        while at < total and not changed[np.uint64(at)]:
            is_mixed |= symbols[np.uint64(at)] != symbols[np.uint64(start)]
            at += 1
        if is_mixed:
            for i in range(start, at):
                symbols[np.uint64(i)] = transparent
        else:
            for i in range(start, at):
                alternatives[np.uint64(i)] = transparent


@kernel
def _compress(
    indices: Bytes,
    alternatives: Bytes,
    symbol_of: Bytes,
    depth: int,
    longer: NDArray[np.uint16],
    slots: NDArray[np.uint32],
    runs: NDArray[np.uint16],
    most_repeats: Ints,
    codes: Bytes,
) -> int:
    """Fill `codes` and return their length in bytes.

    `longer` holds the code of a string with one more symbol, or zero. `slots` lists its entries, so
    that it can be emptied quickly. A full dictionary is kept while it does better than its average.

    `runs` holds the code of a symbol with each number of repeats, up to its `most_repeats`.
    Measuring a run is quicker than following it through `longer`, where each step awaits the last.
    """
    clear, total = 1 << depth, len(indices)
    free, width = clear + 2, depth + 1
    pending, pending_bits, length = clear, width, 0
    at = cleared_at = spent_bits = trial_at = trial_codes = 0
    while at < total:
        index = indices[np.uint64(at)]
        first = symbol_of[index]
        code, slot = np.uint64(first), np.uint64(0)
        at += 1
        if most_repeats[first] >= LONG_RUN:
            start, end = at, min(at + most_repeats[first], total)
            while at < end and indices[np.uint64(at)] == index:
                at += 1
            code = np.uint64(runs[first, np.uint64(at - start)])
        while at < total:
            slot = np.uint64(symbol_of[indices[np.uint64(at)]]) * np.uint64(CODES) + code
            found = longer[slot]
            if found == 0:
                alternative = symbol_of[alternatives[np.uint64(at)]]
                found = longer[np.uint64(alternative) * np.uint64(CODES) + code]
                if found == 0:
                    break
            code = np.uint64(found)
            at += 1
        pending |= wide(code) << pending_bits
        pending_bits += width
        spent_bits += width
        if free < CODES:
            if free == 1 << width:
                width += 1
            if at < total:
                longer[slot], slots[free] = free, slot
                longest = runs[first, np.uint64(most_repeats[first])]
                if slot == np.uint64(first) * np.uint64(CODES) + longest:
                    most_repeats[first] += 1
                    runs[first, most_repeats[first]] = free
                free += 1
            trial_at, trial_codes = at, 0
        else:
            trial_codes += 1
        if trial_codes == TRIAL_CODES:
            is_worse = (at - trial_at) * spent_bits < (at - cleared_at) * TRIAL_CODES * WIDEST_CODE
            trial_at, trial_codes = at, 0
            if is_worse:
                pending |= clear << pending_bits
                pending_bits += width
                for entry in range(clear + 2, free):
                    longer[slots[entry]] = 0
                for symbol in range(clear):
                    most_repeats[symbol] = 0
                free, width, cleared_at, spent_bits = clear + 2, depth + 1, at, 0
        if at == total:
            pending |= clear + 1 << pending_bits
            pending_bits += width + 7  # This rounds up to a whole byte.
        while pending_bits >= 8:
            codes[length] = pending & 255
            pending, pending_bits, length = pending >> 8, pending_bits - 8, length + 1
    for entry in range(clear + 2, free):
        longer[slots[entry]] = 0
    return length
