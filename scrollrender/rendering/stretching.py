"""Resampling a mosaic, which is the stacked layers cut finer than a pixel, into the picture.

Between its borders, a mosaic's row holds every cell's first slice, then every cell's second, and
so on. Interleaving them in memory would cost about as much as averaging them.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.kernels.compiling import kernel, subroutine, wide
from scrollrender.pixels.alpha import premultiplied, straightened, with_alpha_of
from scrollrender.pixels.arrays import Colours, Floats, Ints, Records
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.shot.glide import rounded

WEIGHT_BITS = 11
WHOLE_WEIGHT = 1 << WEIGHT_BITS
# Sums hold red, green and blue side by side, so that one multiplication weighs all three.
_FIELD = 21
_ONES = 1 | 1 << _FIELD | 1 << 2 * _FIELD
_KEPT_BITS = 2  # The bits of a channel's fraction that are kept between the two passes.

# An entry's share in an output pixel. `last` marks the one that completes the pixel.
# The fields are narrow, as a wide zoom reads all the taps again for each row.
TAP = np.dtype((np.record, [("entry", "u4"), ("pixel", "u4"), ("weight", "u2"), ("last", "u2")]))


class Strip(NamedTuple):
    """Some of a mosaic's rows, between two rows of background that count only at its ends."""

    first_row: int
    colours: Colours


class _Scratch(NamedTuple):
    """Room for one row as it is averaged across. Each number holds three channels."""

    entries: Ints
    totals: NDArray[np.uint64]  # The running total at each edge of an output pixel.


def _places(across: Floats, slices: int) -> Ints:
    """Return where in a mosaic's row each entry is kept, from left to right."""
    places = np.arange(len(across) + 1)
    places[1:-1] = places[1:-1].reshape(slices, -1).T.ravel()
    return places


def enlarged_mosaic(
    mosaic: Frame, across: Floats, down: Floats, size: Size, *, slices_across: int = 1
) -> Frame:
    """Return the picture of a mosaic whose edges all lie at whole output pixels.

    The frame keeps the largest scale that it can, and the output repeats its pixels.
    """
    edges = [
        np.minimum(one, side).astype(np.int64)
        for one, side in zip((across, down), size, strict=True)
    ]
    inner = np.concatenate([one[one < side] for one, side in zip(edges, size, strict=True)])
    scale = int(np.gcd.reduce(inner)) or 1
    columns, rows = (
        np.searchsorted(one, np.arange(0, side, scale), side="right")
        for one, side in zip(edges, size, strict=True)
    )
    columns = _places(across, slices_across)[columns]
    used, repeats = np.unique(rows, return_inverse=True)
    pixels = mosaic.pixels.take(used, axis=0).take(columns, axis=1).take(repeats, axis=0)
    return Frame(pixels, mosaic.palette, scale, size)


def averaged_mosaic(
    strips: Iterable[Strip],
    across: Floats,
    down: Floats,
    size: Size,
    *,
    slices_across: int = 1,
    has_alpha: bool = False,
) -> Frame:
    """Return the picture in which each pixel is the mean of the entries that it covers."""
    width, height = size
    columns, rows = _taps(across, width), _taps(down, height)
    columns["entry"] = _places(across, slices_across)[columns["entry"]]
    scratch = _Scratch(np.empty(len(across) + 1, np.int64), np.zeros(width + 1, np.uint64))
    # Alpha is averaged as a second, grey picture.
    pictures = np.empty((2 if has_alpha else 1, height, width), np.uint32)
    lines, sums = np.zeros((2, len(pictures), width), np.int64)
    done, row_entries = 0, rows["entry"].astype(np.int64)
    for first_row, colours in strips:
        last_row = first_row + len(colours) - 1  # It is the background, or the next strip's.
        is_last = last_row == len(down)
        end = len(rows) if is_last else int(np.searchsorted(row_entries, last_row))
        mosaics = [premultiplied(colours), colours >> np.uint32(24)] if has_alpha else [colours]
        for mosaic, line, total, picture in zip(mosaics, lines, sums, pictures, strict=True):
            _average(mosaic, first_row, rows[done:end], columns, scratch, line, total, picture)
        done = end
    if has_alpha:
        return Frame(straightened(with_alpha_of(*pictures)), has_alpha=True)
    return Frame(pictures[0])


def _taps(edges: Floats, pixels: int) -> Records:
    """Return the taps along one axis. A pixel's weights add up to one, so flat colours stay."""
    entry_edges = rounded(edges * WHOLE_WEIGHT).clip(0, pixels * WHOLE_WEIGHT)
    cuts = np.sort(np.append(entry_edges, np.arange(pixels + 1) * WHOLE_WEIGHT))
    weights = np.diff(cuts)
    starts, weights = cuts[:-1][weights > 0], weights[weights > 0]
    taps = np.empty(len(starts), TAP)
    taps["entry"] = np.searchsorted(entry_edges, starts, side="right")
    taps["pixel"], taps["weight"] = starts >> WEIGHT_BITS, weights
    taps["last"] = (starts + weights) % WHOLE_WEIGHT == 0
    return taps


@subroutine
def _average_across(source: Colours, columns: Records, scratch: _Scratch, line: Ints) -> None:
    """Average one row. Only the middle loop must go singly, so it does as little as it can."""
    entries, starts, ends = scratch.entries, scratch.totals, scratch.totals[1:]
    for x in range(len(source)):
        colour = wide(source[x])
        entries[x] = (
            colour & 255 | (colour & 0xFF00) << _FIELD - 8 | (colour & 0xFF0000) << 2 * _FIELD - 16
        )
    # Totals may wrap around, which leaves their differences right.
    total, drop = np.uint64(0), WEIGHT_BITS - _KEPT_BITS
    for number in range(len(columns)):
        tap = columns[number]
        total += np.uint64(entries[tap.entry]) * np.uint64(tap.weight)
        ends[tap.pixel] = total
    for x in range(len(line)):
        line[x] = wide(ends[x] - starts[x]) + (_ONES << drop - 1) >> drop & _ONES * 1023


@kernel
def _average(
    mosaic: Colours,
    first_row: int,
    rows: Records,
    columns: Records,
    scratch: _Scratch,
    line: Ints,
    sums: Ints,
    picture: Colours,
) -> None:
    """Average one strip into the picture. `sums` carries an unfinished row to the next strip."""
    drop, entry, entry_was_whole = WEIGHT_BITS + _KEPT_BITS, -1, False
    for number in range(len(rows)):
        tap = rows[number]
        weight, pixels = wide(tap.weight), picture[tap.pixel]
        if tap.entry != entry:
            entry, entry_was_whole = wide(tap.entry), False
            _average_across(mosaic[entry - first_row], columns, scratch, line)
        if entry_was_whole and weight == WHOLE_WEIGHT:
            above = picture[wide(tap.pixel) - 1]
            for x in range(len(pixels)):
                pixels[x] = above[x]
        elif tap.last:
            for x in range(len(pixels)):
                mean = sums[x] + line[x] * weight + (_ONES << drop - 1) >> drop
                pixels[x] = (
                    OPAQUE
                    | mean & 255
                    | mean >> _FIELD - 8 & 0xFF00
                    | mean >> 2 * _FIELD - 16 & 0xFF0000
                )
                sums[x] = 0
        else:
            for x in range(len(sums)):
                sums[x] += line[x] * weight
        entry_was_whole = weight == WHOLE_WEIGHT
