"""Measuring how much there is to see in each cell of a thumbnail."""

import numpy as np

from scrollrender.pixels.arrays import Floats

# A colour difference (0 to 1) under FAINT is only texture. One over STRONG counts in full.
FAINT, STRONG = 0.02, 0.2

REPEATS = (1, 2, 3, 4)  # Patterns of this many tiles are fill.
SHADES = 6  # The shades of each channel, when colours are counted.
OUTLINE = 0.3  # The weight of a cell that borders on void.


def content(thumbnail: Floats, cells_a_tile: tuple[int, int]) -> Floats:
    """Score each cell: high if it does not repeat its neighbours, and higher in a rare colour."""
    across, down = (
        _novelty(thumbnail, axis, cells) for axis, cells in zip((1, 0), cells_a_tile, strict=True)
    )
    # A level horizon or a plain wall changes along one axis only, and a thing along both.
    detail = (across + down) / 4 + np.sqrt(across * down) / 2
    # Where nothing is drawn there is nothing to see, though it differs from what is beside it.
    worth: Floats = detail * _rarity(thumbnail) * np.sqrt(thumbnail[..., 3])
    return worth


def away_from_void(cover: Floats, cells: int) -> Floats:
    """Return weights that discount a map's outline, which has contrast but is nothing to see."""
    for axis in (0, 1):
        beside = [_shifted(cover, lag, axis) for lag in (-cells, 0, cells)]
        cover = np.min(beside, axis=0)
    return OUTLINE + (1 - OUTLINE) * cover


def _shifted(cells: Floats, lag: int, axis: int) -> Floats:
    return cells.take(np.arange(cells.shape[axis]) + lag, axis, mode="clip")


def _novelty(thumbnail: Floats, axis: int, cells_a_tile: int) -> Floats:
    # NumPy compares whole planes much faster than it does four neighbouring numbers.
    planes = np.ascontiguousarray(np.moveaxis(thumbnail, 2, 0))

    def difference(lag: int) -> Floats:
        largest: Floats = np.abs(planes - _shifted(planes, lag, axis + 1)).max(axis=0)
        return largest

    before, after = (
        np.min([difference(side * tiles * cells_a_tile) for tiles in REPEATS], axis=0)
        for side in (-1, 1)
    )
    novelty: Floats = np.clip((np.maximum(before, after) - FAINT) / (STRONG - FAINT), 0, 1)
    return novelty


def _rarity(thumbnail: Floats) -> Floats:
    shades = np.round(thumbnail * (SHADES - 1)).astype(np.int64)
    colours = shades @ SHADES ** np.arange(4)
    share = np.bincount(colours.ravel())[colours] / colours.size
    rarity: Floats = np.clip(-np.log10(share) / 2, 0.2, 1.2)
    return rarity
