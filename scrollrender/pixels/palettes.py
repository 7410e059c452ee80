"""Choosing few colours to stand for many."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from scrollrender.pixels.arrays import Colours, Ints
from scrollrender.pixels.colours import OPAQUE, RGB_BITS
from scrollrender.pixels.rgba import channels, from_channels

SAMPLE_PIXELS = 1 << 16

Recolour = Callable[[Colours], Colours]


class ColourUsage(NamedTuple):
    colours: Colours  # A colour may appear more than once.
    weights: Ints  # How much each is used.


def count_colours(pictures: Iterable[Colours]) -> ColourUsage:
    found = [np.unique(picture, return_counts=True) for picture in pictures]
    return ColourUsage(*(np.concatenate(column) for column in zip(*found, strict=True)))


def distinct(colours: Colours) -> Colours:
    """Return each colour once, in ascending order."""
    # Sorting is far quicker than np.unique's hashing at these sizes.
    ordered = np.sort(colours, axis=None)
    return ordered[np.append(True, ordered[1:] != ordered[:-1])] if ordered.size else ordered


def quantise(colours: Colours, weights: Ints, most: int) -> Colours:
    """Return at most `most` opaque colours near these, or these if they are few enough."""
    if len(exact := distinct(colours | np.uint32(OPAQUE))) <= most:
        return exact
    # The square root keeps small, striking details from being outvoted by large areas.
    share = np.sqrt(weights)
    copies = np.ceil(share * (SAMPLE_PIXELS / share.sum())).astype(np.int64)
    sample = np.repeat(colours, copies)
    sample = sample[:: max(len(sample) // SAMPLE_PIXELS, 1)]
    picture = Image.fromarray(channels(sample)[np.newaxis, :, :3])
    reduced = picture.quantize(most, Image.Quantize.MEDIANCUT, kmeans=SAMPLE_PIXELS // 200)
    return distinct(from_channels(np.asarray(reduced.convert("RGB"))))


def nearest(colours: Colours, palette: Colours) -> Ints:
    """Return the index of the palette entry that is closest to each colour in RGB."""
    wanted, where = np.unique(colours & np.uint32(RGB_BITS), return_inverse=True)
    # Whole numbers this small are exact in floating point, so every machine picks the same.
    entries = channels(palette)[:, :3].astype(np.float64)
    lengths = (entries**2).sum(axis=1)
    found = np.empty(len(wanted), np.int64)
    for at in range(0, len(wanted), 4096):
        batch = channels(wanted[at : at + 4096])[:, :3]
        found[at : at + 4096] = (lengths - 2 * (batch @ entries.T)).argmin(axis=1)
    return found[where].reshape(colours.shape)


def merged_usage(usages: Sequence[ColourUsage]) -> ColourUsage:
    """Add up the usages, listing each visible colour once and making it opaque."""
    colours = np.concatenate([np.zeros(0, np.uint32), *(colours for colours, _ in usages)])
    weights = np.concatenate([np.zeros(0, np.int64), *(weights for _, weights in usages)])
    visible = colours >> 24 != 0
    merged, where = np.unique(colours[visible] | np.uint32(OPAQUE), return_inverse=True)
    return ColourUsage(merged, np.bincount(where, weights[visible], len(merged)).astype(np.int64))


@dataclass(frozen=True, eq=False)
class Palette:
    entries: Colours

    def recolour(self, colours: Colours) -> Colours:
        """Return each colour's nearest entry, with the colour's own alpha."""
        if not len(self.entries):
            return colours
        chosen = self.entries[nearest(colours, self.entries)] & np.uint32(RGB_BITS)
        return np.where(colours >> 24 != 0, chosen | colours & np.uint32(OPAQUE), np.uint32(0))
