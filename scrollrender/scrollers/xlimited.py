"""XLimited, from Georg Steger's ScrollingTricks: sideways scrolling in a bitmap one screen wide.

The plane pointers just keep advancing. What leaves on the left comes back on the right, a planeline
lower, and is replaced there by the column that scrolls in, a few blocks for each pixel.
"""

from scrollrender.kernels.compiling import kernel, subroutine, wide
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers.bitmap import address_of, blits_per_area, fill, put, write_word
from scrollrender.scrollers.context import (
    LEFT,
    NO_DIRECTION,
    RIGHT,
    BitmapDimensions,
    Screen,
    ScrollContext,
    Scroller,
    blocks_across,
    plan_bitmap,
    scrolling_columns,
)


def run_on_dimensions(screen: Screen, rows: int) -> BitmapDimensions:
    """Plan a bitmap with a tail for the pointers to run on into: a word for each map column."""
    columns = scrolling_columns(screen)
    # The offset is absorbed by the columns that are in view, unless the view is tiny.
    excess = max(0, screen.fetch - 1 - blocks_across(screen.width))
    tail_rows = (screen.map_columns + excess) // columns // screen.depth + 1
    return plan_bitmap(screen, columns, rows, spare_rows=tail_rows)


def _dimensions(screen: Screen) -> BitmapDimensions:
    return run_on_dimensions(screen, blocks_across(screen.phase_y + screen.height))


@subroutine
def fill_column(context: ScrollContext, direction: int, first_row: int, end_row: int) -> None:
    """Draw some rows of the column that a step in `direction` brings in.

    The columns at either edge share memory, one planeline apart, so the blocks spoil one word of a
    neighbour. That word is saved first, and put back if the next step turns around.
    """
    if first_row == end_row:
        return
    dimensions, state, planes = context.dimensions, context.state, blits_per_area(context)
    column = state.x // BLOCK
    if direction == RIGHT:
        column += dimensions.columns
        last_plane = (dimensions.depth - planes) * dimensions.plane_stride
        spoilt_at = address_of(context, column, end_row * BLOCK - 1) + last_plane
    else:
        spoilt_at = address_of(context, column, first_row * BLOCK)
    if state.direction == -direction:
        for plane in range(planes):
            saved_at = state.saved_at + plane * dimensions.plane_stride
            write_word(context, saved_at, wide(context.saved_words[plane]))
    for plane in range(planes):
        context.saved_words[plane] = context.chip[
            (spoilt_at + plane * dimensions.plane_stride) >> 1
        ]
    state.direction, state.saved_at = direction, spoilt_at
    for row in range(first_row, end_row):
        put(context, column, row)


@kernel
def scroll(context: ScrollContext, x: int, y: int) -> None:
    state, rows, top = context.state, context.dimensions.rows, y // BLOCK + 1
    while state.x != x:
        direction = RIGHT if x > state.x else LEFT
        if direction == LEFT:
            state.x -= 1
        step = state.x % BLOCK
        fill_column(
            context, direction, top + step * rows // BLOCK, top + (step + 1) * rows // BLOCK
        )
        if direction == RIGHT:
            state.x += 1


def start(context: ScrollContext, x: int, y: int) -> None:
    state, top = context.state, y // BLOCK + 1
    state.x, state.y, state.direction = x - x % BLOCK, y, NO_DIRECTION
    state.skew_lines = -top * BLOCK
    fill(context, x // BLOCK, top)
    scroll(context, x, y)


SCROLLER = Scroller("xlimited", "x", _dimensions, start, scroll)
