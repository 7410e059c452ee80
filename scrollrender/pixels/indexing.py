"""Finding a true-colour frame's own palette, where it has 256 colours or fewer."""

import numpy as np

from scrollrender.kernels.compiling import kernel, wide
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import CLEAR, RGB_BITS
from scrollrender.pixels.frame import Frame

SLOTS = 2048
TOO_MANY = -1
CLEAR_MARK = 1  # It stands in for CLEAR, since a zero marks a free slot.


def indexed(frame: Frame, preferred: Colours | None = None) -> Frame | None:
    """Return the frame with a palette, which starts with `preferred` if there is room.

    Return None if the frame has too many colours.
    """
    if frame.palette is not None:
        return frame
    indices, palette = np.empty(frame.pixels.shape, np.uint8), np.zeros(256, np.uint32)
    seeds = [palette[:0]] if preferred is None or len(preferred) > 256 else [preferred, palette[:0]]
    pixels = _marked(frame.pixels) if frame.has_alpha else frame.pixels
    for seed in seeds:
        palette[: len(seed)] = _marked(seed)
        table = np.zeros((SLOTS, 2), np.uint32)
        count = _index(pixels.ravel(), palette, len(seed), table, indices.ravel())
        if count != TOO_MANY:
            palette[palette == CLEAR_MARK] = CLEAR
            return frame._replace(pixels=indices, palette=palette[:count])
    return None


def _marked(colours: Colours) -> Colours:
    return np.maximum(colours, np.uint32(CLEAR_MARK))


@kernel
def _index(colours: Colours, palette: Colours, count: int, table: Colours, indices: Bytes) -> int:
    """Fill `indices` and extend `palette`. Return the number of colours, or TOO_MANY.

    `table` hashes (colour, index). No colour is zero, so a zero marks a free slot.
    """
    for i in range(len(colours)):
        colour = colours[i]
        slot = wide(colour & RGB_BITS) * 0x9E3779B1 >> 21 & SLOTS - 1
        while table[slot, 0] != colour:
            if table[slot, 0] != 0:
                slot = slot + 1 & SLOTS - 1
                continue
            index = 0
            while index < count and palette[index] != colour:
                index += 1
            if index == 256:
                return TOO_MANY
            palette[index], count = colour, max(count, index + 1)
            table[slot, 0], table[slot, 1] = colour, index
        indices[i] = table[slot, 1]
    return count
