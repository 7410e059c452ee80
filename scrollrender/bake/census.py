"""Counting a playfield's distinct blocks without keeping them."""

from collections.abc import Iterable, Iterator

import numpy as np

from scrollrender.bake.atlas import Atlas
from scrollrender.bake.fragments import TileFragments, cut, paint, signatures
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import BLOCK, Rect

AT_ONCE = 2048  # Blocks that are painted together, which then stay in the processor's cache.


def count_blocks(atlas: Atlas, windows: Iterable[Rect], states: Ints, most: int) -> int:
    """At least as many as it says, in these rows of the clocks' phases. It stops past `most`."""
    weights = (
        np.random.default_rng(0).integers(1 << 63, size=BLOCK * BLOCK // 2, dtype=np.uint64) * 2 + 1
    )
    hashes, count = [np.zeros(0, np.uint64)], 0
    for fragments, cells in _fragments_in(atlas, windows):
        _, examples = np.unique(signatures(fragments, cells), return_index=True)
        for at in range(0, len(examples), AT_ONCE):
            chosen = examples[at : at + AT_ONCE]
            own = fragments.of_blocks(chosen, cells)
            for phases in states if atlas.clock[own.tile].any() else states[:1]:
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
    if window.width > window.height:
        middle = window.left + window.width // 2
        return window._replace(right=middle), window._replace(left=middle)
    middle = window.top + window.height // 2
    return window._replace(bottom=middle), window._replace(top=middle)
