"""Planar tile sheets as Amiga games load them: ScrollingTricks' raw blocks, and ACE's bitmaps."""

import struct
from pathlib import Path

import numpy as np

from scrollrender.levels.pictures import Picture
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.geometry import BLOCK
from scrollrender.pixels.planar import to_chunky
from scrollrender.pixels.rgba import from_channels, from_rgb12
from scrollrender.settings.limits import IMAGE_PIXELS

RAW_LINE_BYTES = 40
ACE_HEADER = struct.Struct(">HHBBB2x")
ACE_INTERLEAVED = 1


def read_raw_blocks(data: bytes, file: Path) -> Picture:
    """Read a raw sheet. It has no header, so its depth is worked out from its size."""
    rows_at = {
        depth: rows
        for depth in range(1, 9)
        for rows, rest in [divmod(len(data) - (2 << depth), RAW_LINE_BYTES * depth)]
        if rows >= BLOCK and not rest
    }
    # Two depths can fit, but never both with a round number of rows.
    depths = [depth for depth, rows in rows_at.items() if rows % 8 == 0] or list(rows_at)
    if len(depths) != 1:
        raise ScrollRenderError(
            f"{file}: {len(data):,} bytes do not tell a raw sheet's depth. It must hold 2^depth "
            "palette words, then whole rows of blocks, 320 pixels wide. Is it cut short?"
        )
    depth = depths[0]
    IMAGE_PIXELS.check(rows_at[depth] * RAW_LINE_BYTES * 8, file)
    planelines = np.frombuffer(data, np.uint8, offset=2 << depth).reshape(-1, depth, RAW_LINE_BYTES)
    palette = from_rgb12(np.frombuffer(data, ">u2", 1 << depth))
    return Picture(to_chunky(planelines).astype(np.uint8), palette)


def read_ace_bitmap(data: bytes, file: Path, sources: Sources) -> Picture:
    width, height, depth, version, flags = ACE_HEADER.unpack_from(
        data.ljust(ACE_HEADER.size, b"\0")
    )
    IMAGE_PIXELS.check(width * height, file)
    line_bytes = -(-width // 8)
    size = height * depth * line_bytes
    if version != 0 or depth > 8 or not 0 < size <= len(data) - ACE_HEADER.size:
        raise ScrollRenderError(
            f"{file}: not a whole ACE bitmap (version {version}, {width}×{height}×{depth}, "
            f"{len(data):,} bytes). Convert it again with bitmap_conv."
        )
    body = np.frombuffer(data, np.uint8, size, ACE_HEADER.size)
    if flags & ACE_INTERLEAVED:
        planelines = body.reshape(height, depth, line_bytes)
    else:
        planelines = body.reshape(depth, height, line_bytes).swapaxes(0, 1)
    palette_file = _palette_beside(file, sources)
    palette = _read_ace_palette(sources.read(palette_file, file), palette_file)
    return Picture.indexed(to_chunky(planelines)[:, :width].astype(np.uint8), palette)


def _palette_beside(file: Path, sources: Sources) -> Path:
    palettes = [name for name in sources.names_in(file.parent) if name.lower().endswith(".plt")]
    namesakes = [name for name in palettes if name.lower() == f"{file.stem}.plt".lower()]
    if len(namesakes or palettes) != 1:
        found = (
            f"{', '.join(palettes[:8])} could each be it" if palettes else "there is no .plt file"
        )
        raise ScrollRenderError(
            f"{file}: an ACE bitmap needs a palette, and {found}. Put {file.stem}.plt beside it."
        )
    return file.with_name((namesakes or palettes)[0])


def _read_ace_palette(data: bytes, file: Path) -> Colours:
    kind, count = data[:1], int.from_bytes(data[1:3])
    if kind == b"\0" and 0 < 2 * count <= len(data) - 3:
        return from_rgb12(np.frombuffer(data, ">u2", count, 3))
    if kind == b"\1" and 0 < 4 * count <= len(data) - 3:
        return from_channels(np.frombuffer(data, np.uint8, 4 * count, 3).reshape(-1, 4)[:, 1:])
    problem = "is in ACE's obsolete format" if kind > b"\1" else "is empty or cut short"
    raise ScrollRenderError(f"{file}: the palette {problem}. Convert it again with palette_conv.")
