"""XYUnlimited2: XYLimited without the tail that grows with the level.

Whenever the pointers have run on by a whole pixel row, a lap, they go back and the ring starts one
row later instead. What had spilled into the spare row below the ring is copied to its first row.
"""

from scrollrender.amiga.blitter import COPY_A, blit
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers import xylimited
from scrollrender.scrollers.context import (
    BitmapDimensions,
    Screen,
    ScrollContext,
    Scroller,
    plan_bitmap,
    scrolling_columns,
    with_room_for_offset,
)


def _dimensions(screen: Screen) -> BitmapDimensions:
    columns = scrolling_columns(screen._replace(fetch=4))  # The original's width in every mode.
    dimensions = plan_bitmap(screen, columns, xylimited.ring_rows(screen), spare_rows=1)
    return with_room_for_offset(dimensions)


def _lap_px(context: ScrollContext) -> int:
    return 8 * context.dimensions.row_stride


def _set_lap(context: ScrollContext, lap: int) -> None:
    context.state.skew_lines, context.state.skew_columns = lap, -lap * _lap_px(context) // BLOCK


def _copy_row(context: ScrollContext, from_row: int, to_row: int) -> None:
    dimensions, regs = context.dimensions, context.blitter
    regs.bltcon0, regs.bltcon1, regs.bltafwm, regs.bltalwm = COPY_A, 0, 0xFFFF, 0xFFFF
    regs.bltapt, regs.bltamod = dimensions.draw_offset + from_row * dimensions.row_stride, 0
    regs.bltdpt, regs.bltdmod = dimensions.draw_offset + to_row * dimensions.row_stride, 0
    regs.bltsizv, regs.bltsizh = dimensions.depth, dimensions.columns
    blit(context.chip, regs, context.blit_log)


def scroll(context: ScrollContext, x: int, y: int) -> None:
    lap_px, spare_row = _lap_px(context), context.dimensions.rows * BLOCK
    while (lap := int(context.state.skew_lines)) != x // lap_px:
        if x // lap_px > lap:
            xylimited.scroll(context, (lap + 1) * lap_px, y)
            _copy_row(context, spare_row, 0)
            _set_lap(context, lap + 1)
        else:
            xylimited.scroll(context, lap * lap_px, y)
            _copy_row(context, 0, spare_row)
            _set_lap(context, lap - 1)
    xylimited.scroll(context, x, y)


def start(context: ScrollContext, x: int, y: int) -> None:
    _set_lap(context, x // _lap_px(context))
    xylimited.start(context, x, y)


SCROLLER = Scroller("xyunlimited2", "xy", _dimensions, start, scroll)
