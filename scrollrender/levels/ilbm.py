"""IFF ILBM pictures, as Deluxe Paint and its successors save them."""

import struct
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.levels.pictures import Picture
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import OPAQUE, RGB_BITS
from scrollrender.pixels.planar import to_chunky
from scrollrender.pixels.rgba import from_channels
from scrollrender.settings.limits import IMAGE_PIXELS

BMHD = struct.Struct(">HH4xBBBBH")
MASK_PLANE, TRANSPARENT_COLOUR, LASSO = 1, 2, 3
BYTE_RUN = 1
FULL_BYTE_CMAP = 0x80
CAMG_HAM, CAMG_HALF_BRITE = 0x800, 0x80
CRNG = struct.Struct(">2xhHBB")
RANGE_ACTIVE, RANGE_REVERSE = 1, 2
NO_RATE = 36  # Deluxe Paint's way to say that a range stands still.


def read_ilbm(data: bytes, file: Path, notices: list[str]) -> Picture:
    def refuse(problem: str) -> ScrollRenderError:
        return ScrollRenderError(f"{file}: {problem}. Save it as a plain ILBM or as PNG.")

    if data[8:12] != b"ILBM":
        raise refuse("this IFF file is not an ILBM")
    all_chunks = _chunks(data)
    chunks = dict(all_chunks)
    if len(chunks.get(b"BMHD", b"")) < BMHD.size or b"BODY" not in chunks:
        raise refuse("the BMHD or BODY chunk is missing or cut short")
    width, height, depth, masking, compression, flags, transparent = BMHD.unpack_from(
        chunks[b"BMHD"]
    )
    camg = int.from_bytes(chunks.get(b"CAMG", b"")[:4])
    IMAGE_PIXELS.check(width * height, file)
    if camg & CAMG_HAM and depth in (5, 6, 8):
        raise refuse("a HAM picture cannot be cut into tiles")
    if not (
        width and height and (1 <= depth <= 8 or depth in (24, 32)) and compression <= BYTE_RUN
    ):
        raise refuse(f"cannot read {width}×{height}×{depth} with compression {compression}")

    planes = depth + 1 if masking == MASK_PLANE else depth
    shape = (height, planes, 2 * -(-width // 16))
    size, body = shape[0] * shape[1] * shape[2], chunks[b"BODY"]
    try:
        if compression == BYTE_RUN:  # TIFF knows the same scheme as PackBits.
            body = Image.frombytes("L", (size, 1), body, "packbits", "L").tobytes()
        planelines = np.frombuffer(body, np.uint8, size).reshape(shape)
    except ValueError:
        raise refuse("the BODY chunk is cut short") from None
    pixels = to_chunky(planelines[:, :depth])[:, :width]
    if masking == LASSO:
        notices.append(f"{file}: the lasso mask is not applied.")
    ranges = _active_ranges(all_chunks)

    if depth > 8:
        picture = Picture(pixels | np.uint32(OPAQUE) if depth == 24 else pixels)
        if ranges:
            notices.append(f"{file}: a picture with no palette cannot cycle its colours.")
    else:
        cmap = chunks.get(b"CMAP", b"")
        half_brite = depth == 6 and bool(
            camg & CAMG_HALF_BRITE or (not camg and len(cmap) // 3 == 32)
        )
        palette = _palette(cmap, depth, flags, half_brite)
        if masking == TRANSPARENT_COLOUR and transparent < len(palette):
            palette[transparent] &= RGB_BITS
        ranges = _apart(ranges, min(len(palette), 32 if half_brite else 256), file, notices)
        if half_brite and len(palette) == 64:  # The dim colours follow their registers.
            ranges += [one.moved_to(one.low + 32) for one in ranges]
        picture = replace(Picture.indexed(pixels.astype(np.uint16), palette), ranges=tuple(ranges))
    if masking != MASK_PLANE:
        return picture
    return picture.masked(to_chunky(planelines[:, depth:])[:, :width] == 1)


def _chunks(data: bytes) -> list[tuple[bytes, bytes]]:
    chunks, at = [], 12
    while at + 8 <= len(data):
        length = int.from_bytes(data[at + 4 : at + 8])
        chunks.append((data[at : at + 4], data[at + 8 : at + 8 + length]))
        at += 8 + length + length % 2
    return chunks


def _active_ranges(chunks: list[tuple[bytes, bytes]]) -> list[ColourRange]:
    whole = (chunk for name, chunk in chunks if name == b"CRNG" and len(chunk) >= CRNG.size)
    return [
        ColourRange(low, high, rate, bool(flags & RANGE_REVERSE))
        for rate, flags, low, high in map(CRNG.unpack_from, whole)
        if flags & RANGE_ACTIVE and rate > 0 and rate != NO_RATE and low < high
    ]


def _apart(
    ranges: list[ColourRange], entries: int, file: Path, notices: list[str]
) -> list[ColourRange]:
    """Cut the ranges to the palette, and drop any that overlaps an earlier one.

    Ranges that overlap would make a frame depend on all the frames before it.
    """
    kept: list[ColourRange] = []
    for one in dict.fromkeys(one._replace(high=min(one.high, entries - 1)) for one in ranges):
        if one.length < 2:
            continue
        if any(one.low <= other.high and other.low <= one.high for other in kept):
            notices.append(
                f"{file}: the cycling range {one.low} to {one.high} overlaps an earlier one, "
                "and is not played."
            )
        else:
            kept.append(one)
    return kept


def _palette(cmap: bytes, depth: int, flags: int, half_brite: bool) -> Colours:
    if len(cmap) < 3:
        return from_channels(np.repeat(np.linspace(0, 255, 1 << depth)[:, np.newaxis], 3, axis=1))
    rgb: NDArray[Any] = np.frombuffer(cmap, np.uint8, min(len(cmap) // 3, 256) * 3).reshape(-1, 3)
    if not flags & FULL_BYTE_CMAP and not (rgb & 15).any():
        rgb = rgb | rgb >> 4  # Old programs leave the low nibbles empty: $F0 means full.
    if half_brite:
        bright = np.pad(rgb[:32], ((0, max(32 - len(rgb), 0)), (0, 0)))
        rgb = np.concatenate([bright, (bright >> 5) * 17])
    return from_channels(rgb)
