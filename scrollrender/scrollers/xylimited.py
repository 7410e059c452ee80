"""XYLimited: XLimited in a ring of rows, for scrolling both ways.

The current area's top row is the fill row and its left column the fill column. Each is replaced by
the one that scrolls in, spread over a block's sixteen steps. When one axis crosses into the next
block, the other's half-finished fill is moved along with it.
"""

from scrollrender.kernels.compiling import kernel, subroutine
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers.bitmap import fill, put
from scrollrender.scrollers.context import (
    LEFT,
    NO_DIRECTION,
    RIGHT,
    BitmapDimensions,
    Screen,
    ScrollContext,
    Scroller,
    blocks_across,
)
from scrollrender.scrollers.xlimited import fill_column, run_on_dimensions


def ring_rows(screen: Screen) -> int:
    """Count the view's rows, a guard row and a fill row."""
    return blocks_across(screen.height) + 2


def _dimensions(screen: Screen) -> BitmapDimensions:
    return run_on_dimensions(screen, ring_rows(screen))


@subroutine
def done_before(step: int, blocks: int) -> int:
    """Count the blocks of a fill that earlier steps have drawn. The last step always draws."""
    if blocks < BLOCK:
        return step * blocks // BLOCK
    return step * (blocks // BLOCK) + min(step, blocks % BLOCK)


@subroutine
def _step_sideways(context: ScrollContext, direction: int) -> None:
    state, columns, rows = context.state, context.dimensions.columns, context.dimensions.rows
    if direction == LEFT:
        state.x -= 1
    left, step, top = state.x // BLOCK, state.x % BLOCK, state.y // BLOCK
    row_done = done_before(state.y % BLOCK, columns)
    crossing = step == BLOCK - 1
    if crossing and direction == LEFT:
        if row_done:
            put(context, left, top + rows)
        put(context, left + row_done, top)
    first, end = done_before(step, rows - 1), done_before(step + 1, rows - 1)
    fill_column(context, direction, top + 1 + first, top + 1 + end)
    if direction == RIGHT:
        state.x += 1
        if crossing:
            put(context, left + columns, top)
            if row_done:
                put(context, left + row_done, top + rows)
    if done_before(state.x % BLOCK, rows - 1) == 0:
        # No fill is under way, and vertical steps may now reuse the saved word's address.
        state.direction = NO_DIRECTION


@subroutine
def _step_vertically(context: ScrollContext, down: bool) -> None:
    state, columns, rows = context.state, context.dimensions.columns, context.dimensions.rows
    if not down:
        state.y -= 1
    left, top, step = state.x // BLOCK, state.y // BLOCK, state.y % BLOCK
    column_done = done_before(state.x % BLOCK, rows - 1)
    carry_column = step == BLOCK - 1 and column_done > 0
    handed_over = top + 1 + column_done
    if carry_column and not down:
        put(context, left + columns, top + 1)
        fill_column(context, LEFT, handed_over, handed_over + 1)
    for column in range(done_before(step, columns), done_before(step + 1, columns)):
        put(context, left + column, top + rows if down else top)
    if down:
        state.y += 1
        if carry_column:
            put(context, left, top + 1)
            fill_column(context, RIGHT, handed_over, handed_over + 1)


@kernel
def scroll(context: ScrollContext, x: int, y: int) -> None:
    state = context.state
    while state.y != y:
        _step_vertically(context, y > state.y)
    while state.x != x:
        _step_sideways(context, RIGHT if x > state.x else LEFT)


def start(context: ScrollContext, x: int, y: int) -> None:
    context.state.x, context.state.y = x - x % BLOCK, y - y % BLOCK
    context.state.direction = NO_DIRECTION
    fill(context, x // BLOCK, y // BLOCK)
    scroll(context, x, y)


SCROLLER = Scroller("xylimited", "xy", _dimensions, start, scroll)
