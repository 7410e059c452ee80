"""Look-up tables for light, alpha and blend modes.

Palette shading works at four bits a component. One table for a light's colour and a palette index
would take a megabyte; one for red and one for green and blue together take 4 kB and 64 kB.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Bytes, Colours, Ints
from scrollrender.pixels.blend_modes import BLEND_FUNCTIONS
from scrollrender.pixels.palettes import nearest
from scrollrender.pixels.rgba import from_rgb12, to_rgb12

ALPHA_SHADES = 32
# A shaded pixel holds LIT | $0RGB. The display's own look-up, `entry`, brings it into the palette.
LIT = 0x1000
SCALING, ADDING = 0, 1  # The two kinds of light table.


class Tables(NamedTuple):
    """The look-up tables for palette shading."""

    red: Bytes  # [kind, light's red, index] -> red
    green_blue: Bytes  # [kind, light's green and blue, index] -> green and blue
    alpha: Bytes  # [shade, front, back] -> one component
    rgb12: Ints  # [pixel] -> $0RGB
    entry: Bytes  # [pixel] -> palette index


def mode_tables(modes: Sequence[str]) -> Bytes:
    """Return a table of one blended component, indexed by [mode, front, back]."""
    front, back = np.mgrid[:256, :256] / 255 if modes else np.zeros((2, 0))
    blends = [BLEND_FUNCTIONS[mode](front, back) * 255 + 0.5 for mode in modes]
    return np.array(blends, np.uint8).reshape(-1, 256, 256)


def shading_tables(palette: Colours) -> Tables:
    rgb12 = np.concatenate([np.resize(to_rgb12(palette), LIT), np.arange(LIT)])
    index = np.concatenate([np.arange(LIT) % 256, nearest(from_rgb12(np.arange(LIT)), palette)])
    light = np.arange(16)[:, np.newaxis]
    red, green, blue = (
        np.stack([(part * light + 7) // 15, np.minimum(part + light, 15)])
        for part in (rgb12[:256] >> shift & 15 for shift in (8, 4, 0))
    )
    green_blue = (green[:, :, np.newaxis] << 4 | blue[:, np.newaxis]).reshape(2, 256, 256)
    shade, front, back = np.mgrid[:ALPHA_SHADES, :16, :16]
    alpha = back + (front - back) * shade / (ALPHA_SHADES - 1) + 0.5
    red, green_blue, alpha, index = (
        table.astype(np.uint8) for table in (red, green_blue, alpha, index)
    )
    return Tables(red, green_blue, alpha, rgb12, index)
