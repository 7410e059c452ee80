"""GIF's LZW compression, which may leave unchanged pixels transparent."""

import numpy as np
from numpy.typing import NDArray

from scrollrender.kernels.compiling import kernel, wide
from scrollrender.pixels.arrays import Bytes

CODES = 4096
WIDEST_CODE = 12
TRIAL_CODES = 256  # A full dictionary is judged after each stretch of this many codes.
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

    def compress(self, symbols: Bytes, alternatives: Bytes, depth: int) -> Bytes:
        """Return the codes for symbols of `depth` bits. An alternative may replace its symbol."""
        codes = np.empty(2 * len(symbols) + 16, np.uint8)
        return codes[: _compress(symbols, alternatives, depth, self._longer, self._slots, codes)]


def plain_symbols(indices: Bytes, symbol_of: Bytes) -> Bytes:
    """Return each pixel's own symbol."""
    return np.frombuffer(bytearray(indices.data).translate(symbol_of.data), np.uint8)


def sparse_symbols(own: Bytes, changed: Bytes, transparent: int) -> tuple[Bytes, Bytes]:
    """Return symbols in which unchanged stretches are transparent, and each one's alternative.

    A stretch of a single colour keeps it, since that colour often goes on to either side.
    """
    symbols, alternatives = own.copy(), own.copy()
    _hide_unchanged(changed, transparent, symbols, alternatives)
    return symbols, alternatives


@kernel
def _mark_seen(indices: Bytes, changed: Bytes, seen: Bytes) -> None:
    for i in range(len(indices)):
        seen[changed[i], indices[i]] = 1


@kernel
def _hide_unchanged(changed: Bytes, transparent: int, symbols: Bytes, alternatives: Bytes) -> None:
    start, is_mixed = 0, False
    for i in range(len(changed) + 1):
        if i < len(changed) and not changed[i]:
            is_mixed |= symbols[i] != symbols[start]
            continue
        hidden = symbols if is_mixed else alternatives
        for at in range(start, i):
            hidden[np.uint64(at)] = transparent
        start, is_mixed = i + 1, False


@kernel
def _compress(
    symbols: Bytes,
    alternatives: Bytes,
    depth: int,
    longer: NDArray[np.uint16],
    slots: NDArray[np.uint32],
    codes: Bytes,
) -> int:
    """Fill `codes` and return their length in bytes.

    `longer` holds the code of a string with one more symbol, or zero. `slots` lists its entries, so
    that it can be emptied quickly. A full dictionary is kept while it does better than its average.
    """
    clear, total = 1 << depth, len(symbols)
    free, width = clear + 2, depth + 1
    pending, pending_bits, length = clear, width, 0
    at = cleared_at = spent_bits = trial_at = trial_codes = 0
    while at < total:
        code, slot = np.uint64(symbols[at]), np.uint64(0)
        at += 1
        while at < total:
            slot = np.uint64(symbols[np.uint64(at)]) * np.uint64(CODES) + code
            found = longer[slot]
            if found == 0:
                found = longer[np.uint64(alternatives[np.uint64(at)]) * np.uint64(CODES) + code]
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
