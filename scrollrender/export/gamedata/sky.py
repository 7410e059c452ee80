"""The sky, as the words of a real copper list."""

import numpy as np

from scrollrender.amiga.chipsets import Chipset
from scrollrender.amiga.display import FIRST_LINE
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.rgba import channels

COLOR00, BPLCON3 = 0x180, 0x106
LOW_NIBBLES = 0x200  # LOCT, in BPLCON3.
# BPLCON3 also says where the second playfield's colours begin.
SECOND_AT_8, SECOND_AT_16 = 0x0C00, 0x1000
LINE_START, EXACTLY = 0x07, 0xFFFE
END_OF_LINE_255, NEVER = 0xFFDF, 0xFFFF


def sky_list(sky: Colours, chipset: Chipset, *, is_dual: bool) -> bytes:
    """Return the copper list that draws `sky`, which has a colour for each line of the screen."""
    if not len(sky):
        return b""
    control = SECOND_AT_16 if is_dual else SECOND_AT_8
    words: list[int] = []
    has_wrapped = False
    for row in np.flatnonzero(np.diff(sky, prepend=0)).tolist():
        line = FIRST_LINE + row
        if line > 255 and not has_wrapped:  # The copper compares only eight bits of the line.
            words += END_OF_LINE_255, EXACTLY
            has_wrapped = True
        red, green, blue, _ = channels(sky)[row].tolist()
        words += (line & 255) << 8 | LINE_START, EXACTLY
        words += COLOR00, red >> 4 << 8 | green >> 4 << 4 | blue >> 4
        if chipset.colour_bits > 12:
            low = (red & 15) << 8 | (green & 15) << 4 | blue & 15
            words += BPLCON3, control | LOW_NIBBLES, COLOR00, low, BPLCON3, control
    return np.array([*words, NEVER, EXACTLY], ">u2").tobytes()
