"""The bytes of a playfield's files. `levels` has their readers."""

import struct

import numpy as np

from scrollrender.amiga.chipsets import Chipset
from scrollrender.export.gamedata.content import MOST_IN_A_WORD, SHEET_COLUMNS, GameLayer
from scrollrender.levels.amiga_sheets import ACE_HEADER, ACE_INTERLEAVED
from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.levels.ilbm import (
    CRNG,
    FULL_BYTE_CMAP,
    RANGE_ACTIVE,
    RANGE_REVERSE,
    TRANSPARENT_COLOUR,
)
from scrollrender.levels.readers import RAW_HEADER
from scrollrender.pixels.geometry import BLOCK
from scrollrender.pixels.rgba import channels, to_rgb12

SHEET_WIDTH = SHEET_COLUMNS * BLOCK
DEMO_DEPTH, DEMO_ROWS = 4, 256  # ScrollingTricks' demos fail on a shorter sheet.
WHOLE_BMHD = struct.Struct(">HH4xBBBBHBBHH")
PAL_LORES, PAL_ASPECT, PAL_PAGE = 0x21000, (44, 44), (320, 256)


def raw_map(layer: GameLayer) -> bytes:
    cells = layer.blocks.cells
    rows, columns = cells.shape
    return RAW_HEADER.pack(columns, rows, 1, BLOCK, BLOCK, cells.itemsize) + cells.tobytes()


def raw_blocks(layer: GameLayer) -> bytes:
    least = SHEET_WIDTH // 8 * DEMO_DEPTH * DEMO_ROWS if layer.depth == DEMO_DEPTH else 0
    return _colour_words(layer) + _sheet(layer, SHEET_COLUMNS).ljust(least, b"\0")


def ilbm(layer: GameLayer) -> bytes:
    masking = TRANSPARENT_COLOUR if layer.colours.is_see_through else 0
    size, compression, transparent = (SHEET_WIDTH, layer.sheet_rows), 0, 0
    header = WHOLE_BMHD.pack(
        *size,
        layer.depth,
        masking,
        compression,
        FULL_BYTE_CMAP,
        transparent,
        *PAL_ASPECT,
        *PAL_PAGE,
    )
    chunks = [
        _chunk(b"BMHD", header),
        _chunk(b"CMAP", channels(layer.colours.palette)[:, :3].tobytes()),
        _chunk(b"CAMG", PAL_LORES.to_bytes(4)),
        *(_chunk(b"CRNG", _crng(one)) for one in layer.colours.ranges),
        _chunk(b"BODY", _sheet(layer, SHEET_COLUMNS)),
    ]
    return _chunk(b"FORM", b"ILBM" + b"".join(chunks))


def ace_columns(layer: GameLayer) -> int:
    """Return the columns of ACE's sheet: one, as its tile buffer wants, unless that is too tall."""
    return 1 if BLOCK * len(layer.planes) <= MOST_IN_A_WORD else SHEET_COLUMNS


def ace_bitmap(layer: GameLayer) -> bytes:
    columns = ace_columns(layer)
    rows = -(-len(layer.planes) // columns)
    flags = ACE_INTERLEAVED if layer.depth > 1 else 0  # To ACE, one plane is never interleaved.
    header = ACE_HEADER.pack(BLOCK * columns, BLOCK * rows, layer.depth, 0, flags)
    return header + _sheet(layer, columns)


def ace_palette(layer: GameLayer, chipset: Chipset) -> bytes:
    palette, is_aga = layer.colours.palette, chipset.colour_bits > 12
    longs = np.pad(channels(palette)[:, :3], ((0, 0), (1, 0))).tobytes()
    return struct.pack(">BH", is_aga, len(palette)) + (longs if is_aga else _colour_words(layer))


def animations(layer: GameLayer) -> bytes:
    words: list[int] = []
    for steps in layer.blocks.animations:
        words += len(steps), *(word for step in steps for word in step)
    return np.array(words, ">u2").tobytes()


def _crng(cycling: ColourRange) -> bytes:
    flags = RANGE_ACTIVE | (RANGE_REVERSE if cycling.reverse else 0)
    return CRNG.pack(cycling.rate, flags, cycling.low, cycling.high)


def _colour_words(layer: GameLayer) -> bytes:
    return to_rgb12(layer.colours.palette).astype(">u2").tobytes()


def _sheet(layer: GameLayer, columns: int) -> bytes:
    """Return the blocks as an interleaved bitmap, with empty blocks to fill the last row."""
    planes = np.pad(layer.planes, ((0, -len(layer.planes) % columns), (0, 0), (0, 0)))
    return planes.reshape(-1, columns, BLOCK * layer.depth).swapaxes(1, 2).astype(">u2").tobytes()


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + len(data).to_bytes(4) + data + bytes(len(data) % 2)
