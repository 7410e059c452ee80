"""Merging the backmost playfields by their indices, which is quicker than cutting them into spans.

Their pixels either hide what is behind or do not show, so many can be compared at once. They need
no spans of their own: they show wherever the background or the sky would.
"""

import numpy as np
from numpy.typing import NDArray

from scrollrender.compose.surfaces import KEYED, PLAYFIELD, SOLID
from scrollrender.compose.texels import Scenery
from scrollrender.kernels.compiling import subroutine, wide
from scrollrender.pixels.arrays import Colours, Records

NO_TEXEL = -1


@subroutine
def backmost_playfields(scenery: Scenery, drawn: Records) -> tuple[int, int]:
    """Return where the playfields to merge start and end in `drawn`. All behind them is solid."""
    first = end = 0
    for number in range(len(drawn)):
        surface = scenery.surfaces[drawn[number].surface]
        has_byte_indices = surface.source == PLAYFIELD and surface.pitch == 1
        if has_byte_indices and surface.coverage in (SOLID, KEYED):
            end = number + 1
        elif first == end and surface.coverage == SOLID:
            first = end = number + 1
        else:
            break
    if end - first < 2:  # A single playfield has nothing to be merged with.
        return 0, 0
    return first, end


@subroutine
def merge_line(scenery: Scenery, playfields: Records, y: int, merged: NDArray[np.int32]) -> None:
    """Give each pixel of a line the texel of the nearest playfield that shows there."""
    for x in range(len(merged)):
        merged[x] = NO_TEXEL
    for number in range(len(playfields)):
        quad = playfields[number]
        surface = scenery.surfaces[quad.surface]
        if not 0 <= y - quad.y < surface.height:
            continue
        # The compiler takes many pixels at once only if the loop counts along slices from zero.
        line = merged[max(quad.x, 0) :]
        indices = scenery.lanes[surface.lane, y - quad.y, max(-quad.x, 0) : surface.width]
        first, least = surface.texels, np.uint8(surface.coverage == KEYED)
        for i in range(min(len(indices), len(line))):
            if indices[i] >= least:
                line[i] = first + indices[i]


@subroutine
def show_merged(
    texels: Colours, merged: NDArray[np.int32], x: int, length: int, pixels: Colours
) -> None:
    """Colour those pixels of a span at which a merged playfield shows."""
    for i in range(length):
        texel = wide(merged[np.uint64(x + i)])
        if texel != NO_TEXEL:
            pixels[np.uint64(x + i)] = texels[np.uint64(texel)]
