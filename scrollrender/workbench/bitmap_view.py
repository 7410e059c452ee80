"""A scroller's bitmap as it lies in chip RAM, with the areas that matter marked on it."""

from typing import Any

import numpy as np

from scrollrender.pixels.arrays import Colours, Ints
from scrollrender.pixels.colours import OPAQUE, pack
from scrollrender.pixels.geometry import BLOCK, Rect, Size
from scrollrender.pixels.planar import to_chunky
from scrollrender.scrollers.context import BitmapDimensions, blocks_across
from scrollrender.workbench.snapshot import BitmapSnapshot

CURRENT, VISIBLE, BOB_AREA = pack(255, 0, 0), pack(255, 255, 0), pack(0, 230, 255)
BLITTED, SAVED, SPLIT = pack(0, 255, 80), pack(255, 0, 255), pack(255, 255, 255)

STRIP_LINES, STRIP_ZOOM = 10, 4


def bitmap_picture_size(dimensions: BitmapDimensions) -> Size:
    # Separate planes overlap as they run on; this shows the first, with its way ahead.
    reach = dimensions.bitmap_bytes - (dimensions.depth - 1) * dimensions.plane_stride
    return 8 * dimensions.line_bytes, max(dimensions.bitmap_rows, reach // dimensions.row_stride)


class BitmapView:
    """Draws a bitmap with a row for each row of memory, so what has wrapped shows on the left."""

    def __init__(self, bitmap: BitmapSnapshot, palette: Colours) -> None:
        self.dimensions, self._axes, self._state, self._chip = bitmap
        self._palette = palette | np.uint32(OPAQUE)
        _, self._rows = bitmap_picture_size(self.dimensions)

    def _areas(self) -> tuple[Rect, Rect, Rect]:
        """Return the current, visible and BOB areas, in map pixels."""
        dimensions, state, axes = self.dimensions, self._state, self._axes
        x, y = int(state.x), int(state.y)
        visible = Rect.at(x + BLOCK, y + BLOCK, dimensions.width, dimensions.height)
        first_column = visible.left // BLOCK * BLOCK
        top = y // BLOCK * BLOCK + (0 if "y" in axes else BLOCK)
        current = Rect.at(
            x if "x" in axes else first_column,
            top,
            dimensions.columns * BLOCK,
            dimensions.rows * BLOCK,
        )
        bob_width = min(blocks_across(dimensions.width) + 1, dimensions.columns) * BLOCK
        return current, visible, Rect.at(first_column, visible.top, bob_width, dimensions.height)

    def _addresses(self, columns: Ints, lines: Ints) -> Ints:
        dimensions, state = self.dimensions, self._state
        ring_lines = (lines + state.skew_lines) % (dimensions.rows * BLOCK)
        return (
            dimensions.draw_offset
            + ring_lines * dimensions.row_stride
            + 2 * (columns + state.skew_columns)
        )

    def _cell_of(self, addresses: Ints) -> tuple[Ints, Ints]:
        """Return the picture's row and word for addresses in the bitmap."""
        rows = np.minimum(addresses // self.dimensions.row_stride, self._rows - 1)
        return rows, addresses % self.dimensions.line_bytes // 2

    def _words(self, addresses: Ints) -> Any:
        return self._chip.take(addresses >> 1, mode="wrap").astype(">u2").view(np.uint8)

    def picture(self, state: dict[str, Any]) -> Colours:
        dimensions = self.dimensions
        current, visible, bob_area = self._areas()
        # The current area is read from wherever its first plane now starts, to keep its colours.
        rows, words = np.mgrid[: self._rows, : dimensions.line_bytes // 2]
        starts = rows * dimensions.row_stride + 2 * words
        in_use = np.zeros(rows.shape, np.bool_)
        lines, columns = np.mgrid[current.top : current.bottom, : dimensions.columns]
        area = self._addresses(columns + current.left // BLOCK, lines)
        starts[self._cell_of(area)] = area
        in_use[self._cell_of(area)] = True
        planes = (
            starts[:, np.newaxis]
            + np.arange(dimensions.depth)[:, np.newaxis] * dimensions.plane_stride
        )
        picture = self._palette.take(to_chunky(self._words(planes)), mode="clip")

        by_word = picture.reshape(*rows.shape, BLOCK)
        by_word[~in_use] = _mixed(_mixed(by_word[~in_use], OPAQUE), OPAQUE)
        blitted = self._blitted(state["blits"], rows.shape)
        by_word[blitted] = _mixed(by_word[blitted], BLITTED)
        self._outline(picture, bob_area, BOB_AREA)
        self._outline(picture, current, CURRENT)
        self._outline(picture, visible, VISIBLE)
        if state["split"]:
            xs = np.arange(visible.left, visible.right)
            for line in (
                visible.top + state["split"]["line"] - 1,
                visible.top + state["split"]["line"],
            ):
                self._plot(picture, xs[xs & 4 == 0], np.array(line), SPLIT)
        if state["saved_word"]:
            row, word = self._cell_of(np.array(state["saved_word"]["address"]))
            by_word[max(int(row) - 1, 0) : row + 2, word] = SAVED
        return picture

    def _blitted(self, blits: list[dict[str, int]], shape: tuple[int, ...]) -> Any:
        blitted = np.zeros(shape, np.bool_)
        dimensions = self.dimensions
        for blit in blits:
            lines, words = np.mgrid[: blit["bltsizv"], : blit["bltsizh"]]
            addresses = blit["bltdpt"] + lines * (2 * blit["bltsizh"] + blit["bltdmod"]) + 2 * words
            if addresses.max() < min(
                dimensions.bitmap_bytes, (self._rows + 1) * dimensions.row_stride
            ):
                blitted[self._cell_of(addresses)] = True
        return blitted

    def _plot(self, picture: Colours, xs: Ints, lines: Ints, colour: int) -> None:
        rows, words = self._cell_of(self._addresses(xs // BLOCK, lines))
        picture[rows, words * BLOCK + xs % BLOCK] = colour

    def _outline(self, picture: Colours, area: Rect, colour: int) -> None:
        for line in (area.top, area.bottom - 1):
            self._plot(picture, np.arange(area.left, area.right), np.array(line), colour)
        for x in (area.left, area.right - 1):
            self._plot(picture, np.array(x), np.arange(area.top, area.bottom), colour)

    def strip(self) -> Colours:
        """Draw raw planelines, enlarged, around where plane 0 of the top visible line starts."""
        dimensions = self.dimensions
        current, visible, _ = self._areas()
        xs = np.arange(current.left, current.right)
        bits = self._addresses(xs // BLOCK, np.array(visible.top)) * 8 + xs % BLOCK
        width = 8 * dimensions.line_bytes
        first = max(int(bits[0]) // width - 2, 0)
        words = self._words(
            first * dimensions.line_bytes + 2 * np.arange(STRIP_LINES * width // BLOCK)
        )
        strip = np.array([pack(30, 32, 44), pack(110, 114, 130)], np.uint32)[np.unpackbits(words)]
        strip[bits - first * width] = np.where(
            (xs >= visible.left) & (xs < visible.right), VISIBLE, CURRENT
        )
        zoomed = strip.reshape(STRIP_LINES, width).repeat(STRIP_ZOOM, axis=0)
        zoomed[STRIP_ZOOM - 1 :: STRIP_ZOOM] = OPAQUE
        return zoomed


def _mixed(colours: Colours, other: int) -> Colours:
    half = np.uint32(0x7F7F7F)
    return (colours >> 1 & half) + (np.uint32(other) >> 1 & half) | np.uint32(OPAQUE)
