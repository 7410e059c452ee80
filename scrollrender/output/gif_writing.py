"""Writing a GIF in which each frame holds only the area that changes."""

import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.output.gif_blocks import TRAILER, Area, header, image
from scrollrender.output.gif_packing import Packer
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import CLEAR
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size


class _Shown(NamedTuple):
    indices: Bytes
    palette: Colours
    colours: Colours
    hundredths: int


class GifWriter:
    """It runs one frame behind, since only the frame before can erase a pixel that turns clear."""

    def __init__(self, file: Path, size: Size, *, has_alpha: bool, plays_once: bool) -> None:
        self._file, self._size = file, size
        self._has_alpha, self._plays_once = has_alpha, plays_once
        self._packer = Packer(has_alpha=has_alpha)
        # The header's colour table is known only at the end, so the frames wait in this file.
        self._body = tempfile.TemporaryFile(dir=file.parent)  # noqa: SIM115, closed by close().
        self._canvas: Colours | None = None  # What a viewer shows under the waiting frame.
        self._first: _Shown | None = None
        self._waiting: _Shown | None = None

    def add(self, frame: Frame, hundredths: int) -> None:
        """Take an indexed frame whose colours are opaque or CLEAR. It must not change later."""
        frame = frame.enlarged()
        assert frame.palette is not None
        shown = _Shown(frame.pixels, frame.palette, frame.colours(), hundredths)
        if self._waiting:
            self._store(self._waiting, shown)
        self._first, self._waiting = self._first or shown, shown

    def finish(self) -> None:
        assert self._waiting
        assert self._first
        self._store(self._waiting, self._waiting if self._plays_once else self._first)
        self._body.seek(0)
        with self._file.open("wb") as file:
            file.write(header(self._size, list(self._packer.shared), plays_once=self._plays_once))
            shutil.copyfileobj(self._body, file)
            file.write(TRAILER)

    def close(self) -> None:
        self._body.close()

    def _store(self, shown: _Shown, following: _Shown) -> None:
        colours = shown.colours
        changed = np.ones(colours.shape, bool) if self._canvas is None else colours != self._canvas
        covered, is_erased = changed, False
        if self._has_alpha:
            vanishing = (following.colours == CLEAR) & (colours != CLEAR)
            covered, is_erased = changed | vanishing, bool(vanishing.any())
        area = _area_around(covered)
        picture = self._packer.pack(
            shown.indices[area].flatten(), shown.palette, changed[area].ravel().view(np.uint8)
        )
        self._body.write(image(picture, area, shown.hundredths, is_erased=is_erased))
        self._canvas = colours
        if is_erased:
            self._canvas = colours.copy()
            self._canvas[area] = CLEAR


def _area_around(marked: NDArray[np.bool_]) -> Area:
    """Return the least area that holds every marked pixel. A frame needs at least one pixel."""
    rows, columns = (np.flatnonzero(marked.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    return Area(slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1))
