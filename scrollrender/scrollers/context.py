"""What every scroller works on: a bitmap's dimensions, the moving state, and the machine.

Scrollers count as the originals do: at position x, y the screen shows the block map from pixel
x + 16, y + 16. The map's first column and row are guards that never appear.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.amiga.memory import Registers, register_file
from scrollrender.pixels.arrays import Ints, Words
from scrollrender.pixels.geometry import BLOCK


class Screen(NamedTuple):
    """The screen that a scroller is asked to show."""

    width: int
    height: int
    depth: int
    map_columns: int
    fetch: int = 1  # Words for each bitplane fetch: 1, 2 or 4.
    interleaved: bool = True
    # On an axis that stands still: how far into a block the view may start.
    phase_x: int = 0
    phase_y: int = 0


class BitmapDimensions(NamedTuple):
    """The dimensions of a scroller's bitmap, which lies at the start of chip RAM."""

    width: int
    height: int
    depth: int
    fetch_px: int
    columns: int  # Blocks across the current bitmap area.
    rows: int
    line_bytes: int  # One plane of one pixel row: a planeline.
    plane_stride: int  # Bytes from one plane to the next.
    row_stride: int
    draw_offset: int  # Bytes that move the guard column to the end of the first fetch.
    bitmap_rows: int
    bitmap_bytes: int
    prefetch: bool = True  # One more fetch a line, for BPLCON1 to shift in.
    mirrored: bool = False  # Every block is drawn twice, `columns` apart.


STATE = register_file(
    "x y "
    "skew_columns skew_lines "  # Added to a map position to find it in the bitmap.
    "direction saved_at "  # The last sideways step that drew, and where it saved a word.
    "sheet_at "
    "cpu_writes"  # The number of writes since the frame began.
)
WRITE_FIELDS = ("before_blit", "address", "value")
NO_DIRECTION, LEFT, RIGHT = 0, -1, 1


class ScrollContext(NamedTuple):
    dimensions: BitmapDimensions
    state: Registers
    chip: Words
    blitter: Registers
    blit_log: Ints
    write_log: Ints
    block_map: NDArray[np.int32]
    shown: NDArray[np.int32]  # The block that each map entry stands for now; animation changes it.
    held: NDArray[np.int32]  # The block last drawn for each cell in the bitmap, as a ring.
    saved_words: Words


class Scroller(NamedTuple):
    """A scrolling algorithm. `start` and `scroll` take the position to reach."""

    name: str
    axes: str
    dimensions: Callable[[Screen], BitmapDimensions]
    start: Callable[[ScrollContext, int, int], None]  # This fills the whole bitmap.
    scroll: Callable[[ScrollContext, int, int], None]  # This moves a pixel at a time.


def blocks_across(pixels: int) -> int:
    return -(-pixels // BLOCK)


def aligned(words: int, fetch: int) -> int:
    return -(-words // fetch) * fetch


def scrolling_columns(screen: Screen) -> int:
    """Count the view's columns, a guard column and a fill column, rounded up to whole fetches."""
    return aligned(blocks_across(screen.width) + 2, screen.fetch)


def plan_bitmap(
    screen: Screen, columns: int, rows: int, *, spare_rows: int = 0, mirrored: bool = False
) -> BitmapDimensions:
    line_bytes = 2 * columns * (2 if mirrored else 1)
    bitmap_rows = rows * BLOCK + spare_rows
    return BitmapDimensions(
        width=screen.width,
        height=screen.height,
        depth=screen.depth,
        fetch_px=16 * screen.fetch,
        columns=columns,
        rows=rows,
        line_bytes=line_bytes,
        plane_stride=line_bytes if screen.interleaved else rows * BLOCK * line_bytes,
        row_stride=line_bytes * screen.depth if screen.interleaved else line_bytes,
        draw_offset=2 * screen.fetch - 2,
        bitmap_rows=bitmap_rows,
        bitmap_bytes=bitmap_rows * screen.depth * line_bytes,
        mirrored=mirrored,
    )


def with_room_for_offset(dimensions: BitmapDimensions) -> BitmapDimensions:
    """Lengthen a bitmap that has no tail to absorb the draw offset."""
    return dimensions._replace(bitmap_bytes=dimensions.bitmap_bytes + dimensions.draw_offset)
