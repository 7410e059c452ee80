"""Judging from a tile's art which of its pixels a game would treat as solid."""

import numpy as np

from scrollrender.levels.model import Tile
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.arrays import Flags, Ints

EDGE_SHARE = 1 / 4  # Art that ends within this share of a cell from its edge reaches the edge.
TRINKET_SHARE = 1 / 3  # From the side, loose art that covers less of its cell is decoration.
SPECK_SHARE = 1 / 8  # The same from above, where posts and trunks are small and do block.
LEAST_SLOPE_PX = 2  # How much a slope's halves differ in height.


def drawn_pixels(picture: Picture) -> Flags:
    """Return the pixels that are drawn. A translucent marker counts, and a soft shadow does not."""
    alpha = picture.colours() >> 24
    is_drawn: Flags = alpha > alpha.max(initial=0) // 4
    return is_drawn


def is_pickup(tile: Tile, cell_width: int) -> bool:
    """Say whether a tile is animated and does not join its neighbours, as a coin does not."""
    if len(tile.frames) < 2:
        return False
    frames = (drawn_pixels(stamp.picture) for stamp in tile.frames)
    return any(drawn.any(axis=0).sum() < cell_width and drawn.mean() < 0.7 for drawn in frames)


def solid_from_above(drawn: Flags) -> Flags:
    """Return one cell's solid pixels: all if it is mostly drawn, or else a box round its art."""
    body = _without_holes(drawn)
    if body.mean() >= 1 / 2:
        return np.ones_like(drawn)
    if body.mean() < SPECK_SHARE:
        return np.zeros_like(drawn)
    rows, columns = np.nonzero(drawn)
    box = np.zeros_like(drawn)
    box[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] = True
    return box


def solid_from_side(drawn: Flags) -> Flags:
    """Return one cell's solid pixels: a box with even sides, less any slope above or below."""
    if drawn.all() or not drawn.any():
        return drawn
    body, height = _without_holes(drawn), len(drawn)
    # A post has a cap, unlike a thin wall, which goes on in the next cell.
    if body.any(axis=0).mean() <= TRINKET_SHARE and (body[0] != body[-1]).any():
        return np.zeros_like(drawn)
    above, below = _gaps(body), _gaps(body[::-1])
    floor, ceiling = _slope(above), _slope(below)
    if floor is None and ceiling is None:
        return _box(body)
    # A column with no art has a gap at both ends, which only one of the slopes accounts for.
    has_art, rows = body.any(axis=0), np.arange(height)[:, np.newaxis]
    if floor is not None and (ceiling is None or _slope(below[has_art]) is None):
        return (rows >= floor) & (rows < height - _even_gap(below[has_art], height))
    if floor is None or _slope(above[has_art]) is None:
        floor = np.full_like(above, _even_gap(above[has_art], height))
    return (rows >= floor) & (rows < height - (below if ceiling is None else ceiling))


def _box(body: Flags) -> Flags:
    height, width = body.shape
    columns, rows = body.any(axis=0), body.any(axis=1)
    if body.mean() < TRINKET_SHARE and not (columns.all() or rows.all()):
        return np.zeros_like(body)
    top, bottom = (_even_gap(_gaps(one)[columns], height) for one in (body, body[::-1]))
    left, right = (_even_gap(_gaps(one)[rows], width) for one in (body.T, body.T[::-1]))
    is_fringe = top >= height * (1 - EDGE_SHARE) and np.ptp(_gaps(body)) > 0
    box = np.zeros_like(body)
    box[top : height - bottom, left : width - right] = not is_fringe  # Grass tips, that is.
    return box


def _gaps(body: Flags) -> Ints:
    """Return the number of empty pixels at the top of each column."""
    return np.where(body.any(axis=0), body.argmax(axis=0), len(body))


def _even_gap(gaps: Ints, side: int) -> int:
    """Return one gap for a whole edge. Ragged edges are rounded, so that neighbours agree."""
    gap, step = int(np.median(gaps)), max(int(side * EDGE_SHARE), 1)
    if gap <= step:
        return 0
    return gap if np.mean(gaps == gap) > 3 / 4 else (gap + step // 2) // step * step


def _slope(gaps: Ints) -> Ints | None:
    """Return the gaps put in order, if they rise or fall steadily."""
    if len(gaps) < 2:
        return None
    half = len(gaps) // 2
    fall = np.median(gaps[half:]) - np.median(gaps[:half])
    steady = np.sort(gaps) if fall > 0 else np.sort(gaps)[::-1]
    is_slope = abs(fall) >= LEAST_SLOPE_PX and np.abs(gaps - steady).mean() <= abs(fall) / 6
    return steady if is_slope else None


def _without_holes(drawn: Flags) -> Flags:
    """Fill each column from its first drawn pixel to its last."""
    return np.logical_or.accumulate(drawn) & np.logical_or.accumulate(drawn[::-1])[::-1]
