"""Blitter objects: cookie-cut into the bitmap, and taken out again before it scrolls."""

from collections.abc import Sequence

import numpy as np

from scrollrender.kernels.compiling import kernel, wide
from scrollrender.pixels.arrays import Records, Words, record_type
from scrollrender.pixels.geometry import BLOCK
from scrollrender.pixels.planar import MaskedPicture
from scrollrender.scrollers.bitmap import CUT, DRAW, SAVE, blit_area
from scrollrender.scrollers.context import BitmapDimensions, ScrollContext

BOB_SHAPE = record_type("address words lines")
BOB_BACKGROUND = record_type("column line words lines address")


class Bobs:
    """The pictures of one playfield's BOBs in chip RAM, and the backgrounds that they hide."""

    def __init__(
        self, pictures: Sequence[MaskedPicture], most: int, dimensions: BitmapDimensions, at: int
    ) -> None:
        self.pictures, self.at = pictures, at
        self.shapes = np.zeros(len(pictures), BOB_SHAPE)
        largest = 0
        for number, (image, _) in enumerate(pictures):
            lines, _, words = image.shape
            self.shapes[number] = at, words, lines
            at += 2 * image.nbytes
            largest = max(
                largest, min(words, dimensions.columns + 1) * min(lines, dimensions.height)
            )
        self.backgrounds_at = at
        self.end = at + most * largest * dimensions.depth * 2
        self.hidden = np.zeros(most, BOB_BACKGROUND)
        self.count = 0

    def load(self, chip: Words) -> None:
        parts = [part.ravel() for picture in self.pictures for part in picture]
        if parts:
            chip[self.at // 2 : self.backgrounds_at // 2] = np.concatenate(parts)

    def draw(self, context: ScrollContext, visible: Records) -> None:
        """Draw records of a picture's number and its x and y on the screen, back to front."""
        self.count = _draw(context, self.shapes, visible, self.hidden, self.backgrounds_at)

    def erase(self, context: ScrollContext) -> None:
        if self.count:
            _erase(context, self.hidden, self.count)
            self.count = 0


@kernel
def _draw(
    context: ScrollContext, shapes: Records, visible: Records, hidden: Records, background_at: int
) -> int:
    dimensions, regs = context.dimensions, context.blitter
    view_x, view_y = context.state.x + BLOCK, context.state.y + BLOCK
    count = 0
    for bob in range(len(visible)):
        shape = shapes[visible[bob].picture]
        image_at, pitch, height = shape.address, shape.words, shape.lines
        x, y = view_x + visible[bob].x, view_y + visible[bob].y
        shift = x % BLOCK
        # Only the visible columns are whole, so nothing outside them may change.
        left, top = max(x // BLOCK, view_x // BLOCK), max(y, view_y)
        right = min(x // BLOCK + pitch, (view_x + dimensions.width - 1) // BLOCK + 1)
        lines = min(y + height, view_y + dimensions.height) - top
        if left >= right or lines <= 0:
            continue
        words = right - left
        blit_area(context, SAVE, (left, top), (words, lines), (background_at, words, wide(0)))
        entry = hidden[count]
        entry.column, entry.line, entry.address = left, top, background_at
        entry.words, entry.lines = words, lines
        background_at += 2 * words * lines * dimensions.depth
        count += 1

        regs.bltcon0 = regs.bltcon1 = shift << 12
        regs.bltafwm = 0xFFFF
        regs.bltalwm = 0xFFFF << shift & 0xFFFF  # What is shifted out would enter the next line.
        if left > x // BLOCK and shift:
            # Cut on the left: start a word early, masked to the bits that get shifted in.
            left, words, regs.bltafwm = left - 1, words + 1, (1 << shift) - 1
        source = image_at + 2 * ((top - y) * dimensions.depth * pitch + left - x // BLOCK)
        mask_offset = 2 * height * dimensions.depth * pitch
        blit_area(context, CUT, (left, top), (words, lines), (source, pitch, mask_offset))
    return count


@kernel
def _erase(context: ScrollContext, hidden: Records, count: int) -> None:
    for bob in range(count - 1, -1, -1):
        entry = hidden[bob]
        background = (entry.address, entry.words, wide(0))
        blit_area(context, DRAW, (entry.column, entry.line), (entry.words, entry.lines), background)
