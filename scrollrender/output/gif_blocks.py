"""The bytes of a GIF89a file's parts."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Bytes
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.rgba import channels

TRAILER = b";"
_LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_HAS_TABLE, _EIGHT_BIT_COLOUR = 0x80, 0x70
_KEEP, _ERASE = 1 << 2, 2 << 2
_BLOCK = 255


class Area(NamedTuple):
    rows: slice
    columns: slice


class GifImage(NamedTuple):
    """The compressed pixels of one area."""

    codes: Bytes
    depth: int  # The bits of a symbol.
    transparent: int | None  # The symbol that leaves a pixel as it was.
    own_table: Sequence[int]  # It is empty if the picture uses the file's table.

    @property
    def cost(self) -> int:
        return len(self.codes) + len(_table(self.own_table))


def depth_for(count: int) -> int:
    """Return the bits that tell this many symbols apart. GIF's LZW needs at least two."""
    return max((count - 1).bit_length(), 2)


def header(size: Size, table: Sequence[int], *, plays_once: bool) -> bytes:
    flags = _HAS_TABLE | _EIGHT_BIT_COLOUR | depth_for(len(table)) - 1
    start = struct.pack("<6s2H3B", b"GIF89a", *size, flags, 0, 0) + _table(table or [0])
    return start if plays_once else start + _LOOP_FOREVER


def image(picture: GifImage, area: Area, hundredths: int, *, is_erased: bool) -> bytes:
    """Return one frame. If it `is_erased`, its area turns clear when its time is up."""
    control = (_ERASE if is_erased else _KEEP) | (picture.transparent is not None)
    flags = _HAS_TABLE | depth_for(len(picture.own_table)) - 1 if picture.own_table else 0
    rows, columns = area
    width, height = columns.stop - columns.start, rows.stop - rows.start
    codes = picture.codes.tobytes()
    blocks = (codes[at : at + _BLOCK] for at in range(0, len(codes), _BLOCK))
    return b"".join(
        [
            struct.pack("<3sBHBx", b"!\xf9\x04", control, hundredths, picture.transparent or 0),
            struct.pack("<c4HB", b",", columns.start, rows.start, width, height, flags),
            _table(picture.own_table),
            bytes([picture.depth]),
            *(bytes([len(block)]) + block for block in blocks),
            b"\0",
        ]
    )


def _table(colours: Sequence[int]) -> bytes:
    if not colours:
        return b""
    entries = channels(np.array(colours, np.uint32))[:, :3].tobytes()
    return entries.ljust(3 << depth_for(len(colours)), b"\0")
