"""Writing Aseprite files, chunk by chunk."""

import struct
import zlib
from itertools import repeat
from pathlib import Path

import numpy as np

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
HIDDEN, BACKGROUND, REFERENCE = 0, 1 | 8, 1 | 64


def chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def _text(text):
    return struct.pack("<H", len(text.encode())) + text.encode()


def layer(name, *, flags=1, depth=0, mode=0, opacity=255, is_group=False, tileset=None):
    kind, tail = (int(is_group), b"") if tileset is None else (2, struct.pack("<I", tileset))
    head = struct.pack("<3H4xHB3x", flags, kind, depth, mode, opacity)
    return chunk(0x2004, head + _text(name) + tail)


def _cel(number, kind, body, x=0, y=0, opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", number, x, y, opacity, kind, z) + body)


def cel(number, pixels, *, is_packed=True, size=None, **more):
    data = zlib.compress(pixels.tobytes()) if is_packed else pixels.tobytes()
    head = struct.pack("<HH", *(size or pixels.shape[1::-1]))
    return _cel(number, 2 * is_packed, head + data, **more)


def linked_cel(number, frame, **more):
    return _cel(number, 1, struct.pack("<H", frame), **more)


def tilemap(number, cells, *, size=None, **more):
    cells = np.array(cells, "<u4")
    masks = DIAGONAL - 1, ACROSS, DOWN, DIAGONAL
    head = struct.pack("<3H4I10x", *(size or cells.shape[::-1]), 32, *masks)
    return _cel(number, 3, head + zlib.compress(cells.tobytes()), **more)


def tileset(strip, count, *, flags=2 | 4):
    """The tiles lie one below another."""
    head = struct.pack("<3IHH16x", 0, flags, count, strip.shape[1], max(len(strip) // count, 1))
    data = zlib.compress(strip.tobytes())
    link = bytes(8 * (flags & 1))
    return chunk(0x2023, head + _text("set") + link + struct.pack("<I", len(data)) + data)


def palette(colours):
    entries = b"".join(b"\1\0" + bytes(list(colour)) + _text("c") for colour in colours)
    return chunk(0x2019, struct.pack("<3I8x", len(colours), 0, len(colours) - 1) + entries)


def old_palette(colours, kind=4):
    entries = b"".join(bytes(list(colour[:3])) for colour in colours)
    return chunk(kind, struct.pack("<HBB", 1, 0, len(colours)) + entries)


def tags(*entries):
    """Each entry is a name, the first and last frames, a direction and a number of repeats."""
    body = b"".join(struct.pack("<HHBH10x", *fields) + _text(name) for name, *fields in entries)
    return chunk(0x2018, struct.pack("<H8x", len(entries)) + body)


def _frame(chunks, duration_ms):
    body = b"".join(chunks)
    head = struct.pack("<IHHH2xI", len(body) + 16, 0xF1FA, len(chunks), duration_ms, len(chunks))
    return head + body


def write(name, size, *chunks, depth=32, flags=1, transparent=0, later=(), durations_ms=None):
    body = b"".join(map(_frame, [chunks, *later], durations_ms or repeat(100)))
    fields = len(body) + 128, 0xA5E0, 1 + len(later), *size, depth, flags, transparent
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(struct.pack("<I5HI10xB99x", *fields) + body)
    return Path(name)
