"""Counting a playfield's distinct blocks without keeping them."""

from collections.abc import Iterable, Iterator

import numpy as np

from scrollrender.bake.atlas import Atlas
from scrollrender.bake.fragments import TileFragments, cut, paint, signatures
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import BLOCK, Rect

AT_ONCE = 2048  # This many blocks are painted together, so that they stay in the CPU's cache.


def count_blocks(atlas: Atlas, windows: Iterable[Rect], states: Ints, most: int) -> int:
    """Return a lower bound on the number of distinct blocks. Counting stops past `most`.

    Each row of `states` has a phase for each clock.
    """
    weights = (
        np.random.default_rng(0).integers(1 << 63, size=BLOCK * BLOCK // 2, dtype=np.uint64) * 2 + 1
    )
    hashes, count = [np.zeros(0, np.uint64)], 0
    for fragments, cells in _fragments_in(atlas, windows):
        _, examples = np.unique(signatures(fragments, cells), return_index=True)
        for at in range(0, len(examples), AT_ONCE):
            chosen = examples[at : at + AT_ONCE]
            own = fragments.of_blocks(chosen, cells)
            own_states = states if atlas.clock[own.tile].any() else states[:1]
            for phases in own_states:
                words = (
                    paint(atlas, own, len(chosen), phases).reshape(len(chosen), -1).view(np.uint64)
                )
                hashes.append((words ^ words >> np.uint64(29)) @ weights)
                count += len(chosen)
        if count > most * 17 // 16:
            ordered = np.sort(np.concatenate(hashes))
            hashes = [ordered[np.append(True, ordered[1:] != ordered[:-1])]]
            if (count := len(hashes[0])) > most:
                return count
    return len(np.unique(np.concatenate(hashes)))


def _fragments_in(atlas: Atlas, windows: Iterable[Rect]) -> Iterator[tuple[TileFragments, int]]:
    for window in windows:
        if (fragments := cut(atlas, window)) is None:
            yield from _fragments_in(atlas, halves(window))
        else:
            yield fragments, window.width * window.height


def halves(window: Rect) -> tuple[Rect, Rect]:
    """Split a window across its longer side."""
    if window.width > window.height:
        middle = window.left + window.width // 2
        return window._replace(right=middle), window._replace(left=middle)
    middle = window.top + window.height // 2
    return window._replace(bottom=middle), window._replace(top=middle)
