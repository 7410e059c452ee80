"""YUnlimited2: vertical scrolling in a ring of block rows, closed by the copper's video split."""

from scrollrender.kernels.compiling import kernel
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers.bitmap import fill, put
from scrollrender.scrollers.context import (
    BitmapDimensions,
    Screen,
    ScrollContext,
    Scroller,
    aligned,
    blocks_across,
    plan_bitmap,
    with_room_for_offset,
)
from scrollrender.scrollers.xylimited import done_before, ring_rows


def _dimensions(screen: Screen) -> BitmapDimensions:
    columns = aligned(blocks_across(screen.phase_x + screen.width), screen.fetch)
    dimensions = plan_bitmap(screen, columns, ring_rows(screen))
    if screen.phase_x == 0:
        return dimensions._replace(draw_offset=0, prefetch=False)
    # A view that starts inside a block needs a fixed delay, and so a fetch ahead of the picture.
    return with_room_for_offset(dimensions._replace(draw_offset=2 * screen.fetch))


@kernel
def scroll(context: ScrollContext, x: int, y: int) -> None:
    state, columns, rows = context.state, context.dimensions.columns, context.dimensions.rows
    end = x // BLOCK + 1 + columns
    while state.y != y:
        down = y > state.y
        at = state.y if down else state.y - 1
        steps_left = BLOCK - at % BLOCK  # Counted backwards: the later steps draw more.
        first, last = done_before(steps_left, columns), done_before(steps_left - 1, columns)
        for column in range(end - first, end - last):
            put(context, column, at // BLOCK + (rows if down else 0))
        state.y += 1 if down else -1


def start(context: ScrollContext, x: int, y: int) -> None:
    left = x // BLOCK + 1
    context.state.x, context.state.y, context.state.skew_columns = x, y - y % BLOCK, -left
    fill(context, left, y // BLOCK)
    scroll(context, x, y)


SCROLLER = Scroller("yunlimited2", "y", _dimensions, start, scroll)
