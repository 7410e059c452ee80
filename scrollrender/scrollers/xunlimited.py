"""XUnlimited: a bitmap twice as wide, whose halves are alike, so the display can jump back.

Its size does not depend on the level's, but every block is drawn twice.
"""

from scrollrender.kernels.compiling import kernel
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers.bitmap import fill, put
from scrollrender.scrollers.context import (
    BitmapDimensions,
    Screen,
    ScrollContext,
    Scroller,
    blocks_across,
    plan_bitmap,
    with_room_for_offset,
)


def _dimensions(screen: Screen) -> BitmapDimensions:
    columns = blocks_across(screen.width) + 2
    columns += columns % 2 if screen.fetch == 4 else 0  # Both halves together must be aligned.
    rows = blocks_across(screen.phase_y + screen.height)
    return with_room_for_offset(plan_bitmap(screen, columns, rows, mirrored=True))


@kernel
def scroll(context: ScrollContext, x: int, y: int) -> None:
    state, columns, rows = context.state, context.dimensions.columns, context.dimensions.rows
    top = y // BLOCK + 1
    while state.x != x:
        right = x > state.x
        at = state.x if right else state.x - 1
        step = at % BLOCK
        for row in range(step * rows // BLOCK, (step + 1) * rows // BLOCK):
            put(context, at // BLOCK + (columns if right else 0), top + row)
        state.x += 1 if right else -1
    state.skew_columns = -(x // BLOCK // columns * columns)


def start(context: ScrollContext, x: int, y: int) -> None:
    top = y // BLOCK + 1
    context.state.x, context.state.y, context.state.skew_lines = x - x % BLOCK, y, -top * BLOCK
    fill(context, x // BLOCK, top)
    scroll(context, x, y)


SCROLLER = Scroller("xunlimited", "x", _dimensions, start, scroll)
