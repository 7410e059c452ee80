"""The measures by which a marker's picture differs from a picture of art."""

from typing import NamedTuple

import numpy as np

from scrollrender.levels.model import Tint
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.colours import RGB_BITS, unpack

MOST_COLOURS = 3  # A fill, an outline and a letter.
MAIN_SHARE = 0.85  # The other pixels may be smoothed edges.
MOST_EDGES = 6  # A line across a letter in a box meets about so many.
MOST_ALPHA = 230


class TileLook(NamedTuple):
    colour: int  # The commonest, without alpha or tint.
    is_simple: bool  # It has very few colours, and no texture.
    is_flat: bool  # It is a shape in one colour.
    is_translucent: bool
    is_loud: bool  # Its commonest colour is bright and saturated.
    is_pure: bool  # That colour is close to red, green, blue, cyan, magenta or yellow.


def look_of(picture: Picture, tint: Tint) -> TileLook | None:
    """Measure a picture as a layer with this tint shows it. Return None if it is blank."""
    pixels = picture.colours()
    visible = pixels > RGB_BITS
    if not visible.any():
        return None
    hues = np.where(visible, pixels & RGB_BITS, np.uint32(RGB_BITS + 1))
    colours, counts = np.unique(hues[visible], return_counts=True)
    colour, shares = int(colours[counts.argmax()]), np.sort(counts)[::-1] / counts.sum()
    edges = np.count_nonzero(hues[1:] != hues[:-1]) + np.count_nonzero(hues[:, 1:] != hues[:, :-1])
    red, green, blue, _ = unpack(colour)
    low, middle, high = sorted((red * tint.red, green * tint.green, blue * tint.blue))
    return TileLook(
        colour=colour,
        is_simple=bool(
            shares[:MOST_COLOURS].sum() >= MAIN_SHARE and edges <= MOST_EDGES * sum(hues.shape)
        ),
        is_flat=len(colours) == 1,
        is_translucent=bool(np.median(pixels[visible] >> 24) * tint.opacity <= MOST_ALPHA),
        is_loud=high >= 190 and low <= 0.3 * high,
        is_pure=high >= 220 and low <= 0.25 * high and not 0.25 * high < middle < 0.9 * high,
    )
