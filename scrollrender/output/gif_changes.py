"""Finding the area in which each frame of a GIF differs from what a viewer shows already."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scrollrender.output.gif_blocks import Area
from scrollrender.output.lzw import usage_of
from scrollrender.pixels.arrays import Bytes, Colours, Flags
from scrollrender.pixels.colours import CLEAR
from scrollrender.pixels.frame import Frame


class Change(NamedTuple):
    """The part of a frame that must be stored. Its pixels are in flat arrays."""

    area: Area
    indices: Bytes
    changed: Bytes  # It is 1 where a pixel must be drawn.
    palette: Colours
    usage: Bytes  # How each entry of the palette is used.
    hundredths: int
    is_erased: bool  # The area turns clear when its time is up.


@dataclass(frozen=True, eq=False)
class _Shown:
    indices: Bytes
    palette: Colours
    hundredths: int

    @cached_property
    def colours(self) -> Colours:
        return Frame(self.indices, self.palette).colours()


class ChangeFinder:
    """It runs one frame behind, since only the frame before can erase a pixel that turns clear."""

    def __init__(self, *, has_alpha: bool, plays_once: bool) -> None:
        self._has_alpha, self._plays_once = has_alpha, plays_once
        self._first: _Shown | None = None
        self._waiting: _Shown | None = None
        # A viewer shows this frame under the waiting one, but for the area that was erased.
        self._before: _Shown | None = None
        self._erased: Area | None = None

    def add(self, frame: Frame, hundredths: int) -> Change | None:
        """Take an indexed frame of opaque or CLEAR colours. Return the previous frame's change."""
        frame = frame.enlarged()
        assert frame.palette is not None
        # The renderer may draw the next frame into the same arrays.
        shown = _Shown(frame.pixels.copy(), frame.palette.copy(), hundredths)
        change = self._change(self._waiting, shown) if self._waiting else None
        self._first, self._waiting = self._first or shown, shown
        return change

    def finish(self) -> Change:
        """Return the last frame's change."""
        assert self._waiting
        assert self._first
        return self._change(self._waiting, self._waiting if self._plays_once else self._first)

    def _change(self, shown: _Shown, following: _Shown) -> Change:
        changed = _differences(self._before, shown)
        if self._erased:
            changed[self._erased] = shown.colours[self._erased] != CLEAR
        covered, is_erased = changed, False
        if self._has_alpha:
            vanishing = (following.colours == CLEAR) & (shown.colours != CLEAR)
            covered, is_erased = changed | vanishing, bool(vanishing.any())
        area = _area_around(covered)
        self._before, self._erased = shown, area if is_erased else None
        indices, marks = shown.indices[area].ravel(), changed[area].ravel().view(np.uint8)
        usage = usage_of(indices, marks)[: len(shown.palette)]
        return Change(area, indices, marks, shown.palette, usage, shown.hundredths, is_erased)


def _differences(before: _Shown | None, shown: _Shown) -> Flags:
    """Mark the pixels whose colour differs. Indices tell, if each has a colour of its own."""
    if before is None:
        return np.ones(shown.indices.shape, bool)
    entries = shown.palette.tolist()
    differences: Flags
    if entries == before.palette.tolist() and len(set(entries)) == len(entries):
        differences = shown.indices != before.indices
    else:
        differences = shown.colours != before.colours
    return differences


def _area_around(marked: Flags) -> Area:
    """Return the least area that holds every marked pixel. A frame needs at least one pixel."""
    rows, columns = (np.flatnonzero(marked.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    return Area(slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1))
