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
from scrollrender.scrollers.context import BitmapDimensions

SPLIT_CLOCK = 0xD8  # Where the usual screen's last fetch ends.


def copper_list_for(dimensions: BitmapDimensions) -> Ints:
    """Return an empty list with room for the display registers and two sets of plane pointers."""
    return copper.empty_list(copper.BPLPT + 2 * dimensions.depth + 1)


@kernel
def write_copper_list(dimensions: BitmapDimensions, state: Registers, copper_list: Ints) -> None:
    fetch_px, unit_clocks = dimensions.fetch_px, dimensions.fetch_px // 2
    first_px = state.x + BLOCK * (1 + state.skew_columns) + 8 * dimensions.draw_offset
    # With a prefetch, the window's edge hides the first unit but for what the delay pushes in.
    early_units = 1 if dimensions.prefetch else 0
    pointer = (-(-first_px // fetch_px) - early_units) * fetch_px // 8
    units = -(-dimensions.width // fetch_px) + early_units
    left, first_line = window_corner(dimensions.width, dimensions.height, fetch_px)
    ddfstrt = UNSCROLLED_DDFSTRT + (left - FIRST_POSITION) // 2 - early_units * unit_clocks
    modulo = dimensions.row_stride - units * fetch_px // 8
    window = first_line << 16 | left

    at = wide(0)
    for register, value in (
        (copper.FMODE, fetch_px // 16 - 1),
        (copper.BPLCON0, dimensions.depth << 12),
        (copper.BPLCON1, encode_delay(-first_px % fetch_px)),
        (copper.BPL1MOD, modulo),
        (copper.BPL2MOD, modulo),
        (copper.DDFSTRT, ddfstrt),
        (copper.DDFSTOP, ddfstrt + (units - 1) * unit_clocks),
        (copper.DIWSTRT, window),
        (copper.DIWSTOP, window + (dimensions.height << 16 | dimensions.width)),
    ):
        at = emit(copper_list, at, register, value)

    ring_lines = dimensions.rows * BLOCK
    top = (state.y + BLOCK + state.skew_lines) % ring_lines
    for plane in range(dimensions.depth):
        start = pointer + plane * dimensions.plane_stride + top * dimensions.row_stride
        at = emit(copper_list, at, copper.BPLPT + plane, start)
    if top + dimensions.height > ring_lines:
        # The video split: at the ring's end, carry on from its first row. A wide fetch starts too
        # early for the pointers to be written on its own line, so follow the last fetch before it.
        clock = min(max(ddfstrt + units * unit_clocks, SPLIT_CLOCK), copper.LAST_CLOCK)
        at = emit(copper_list, at, copper.WAIT - clock, first_line + ring_lines - top - 1)
        for plane in range(dimensions.depth):
            at = emit(
                copper_list, at, copper.BPLPT + plane, pointer + plane * dimensions.plane_stride
            )
    emit(copper_list, at, copper.WAIT, copper.END_OF_FRAME)
