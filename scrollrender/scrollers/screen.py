"""The copper list that shows a scroller's bitmap at its current position."""

from scrollrender.amiga import copper
from scrollrender.amiga.copper import emit
from scrollrender.amiga.display import (
    FIRST_POSITION,
    UNSCROLLED_DDFSTRT,
    encode_delay,
    window_corner,
)
from scrollrender.amiga.memory import Registers
from scrollrender.kernels.compiling import kernel, wide
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers.context import Layout

SPLIT_CLOCK = 0xD8  # Where the usual screen's last fetch ends.


def copper_list_for(layout: Layout) -> Ints:
    """Return an empty list with room for the display registers and two sets of plane pointers."""
    return copper.empty_list(copper.BPLPT + 2 * layout.depth + 1)


@kernel
def write_copper_list(layout: Layout, state: Registers, copper_list: Ints) -> None:
    fetch_px, unit_clocks = layout.fetch_px, layout.fetch_px // 2
    first_px = state.x + BLOCK * (1 + state.skew_columns) + 8 * layout.draw_offset
    # With a prefetch, the window's edge hides the first unit but for what the delay pushes in.
    early_units = 1 if layout.prefetch else 0
    pointer = (-(-first_px // fetch_px) - early_units) * fetch_px // 8
    units = -(-layout.width // fetch_px) + early_units
    left, first_line = window_corner(layout.width, layout.height, fetch_px)
    ddfstrt = UNSCROLLED_DDFSTRT + (left - FIRST_POSITION) // 2 - early_units * unit_clocks
    modulo = layout.row_stride - units * fetch_px // 8
    window = first_line << 16 | left

    at = wide(0)
    for register, value in (
        (copper.FMODE, fetch_px // 16 - 1),
        (copper.BPLCON0, layout.depth << 12),
        (copper.BPLCON1, encode_delay(-first_px % fetch_px)),
        (copper.BPL1MOD, modulo),
        (copper.BPL2MOD, modulo),
        (copper.DDFSTRT, ddfstrt),
        (copper.DDFSTOP, ddfstrt + (units - 1) * unit_clocks),
        (copper.DIWSTRT, window),
        (copper.DIWSTOP, window + (layout.height << 16 | layout.width)),
    ):
        at = emit(copper_list, at, register, value)

    ring_lines = layout.rows * BLOCK
    top = (state.y + BLOCK + state.skew_lines) % ring_lines
    for plane in range(layout.depth):
        start = pointer + plane * layout.plane_stride + top * layout.row_stride
        at = emit(copper_list, at, copper.BPLPT + plane, start)
    if top + layout.height > ring_lines:
        # The video split: at the ring's end, carry on from its first row. A wide fetch starts too
        # early for the pointers to be written on its own line, so follow the last fetch before it.
        clock = min(max(ddfstrt + units * unit_clocks, SPLIT_CLOCK), copper.LAST_CLOCK)
        at = emit(copper_list, at, copper.WAIT - clock, first_line + ring_lines - top - 1)
        for plane in range(layout.depth):
            at = emit(copper_list, at, copper.BPLPT + plane, pointer + plane * layout.plane_stride)
    emit(copper_list, at, copper.WAIT, copper.END_OF_FRAME)
