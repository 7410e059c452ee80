"""Drawing into a scroller's bitmap. The blitter draws blocks, and the CPU writes single words."""

from scrollrender.amiga.blitter import COOKIE_CUT, COPY_A, blit
from scrollrender.kernels.compiling import kernel, subroutine, wide
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers.context import ScrollContext, blocks_across

# What `blit_area` does with the picture.
DRAW, SAVE, CUT = map(wide, range(3))


@subroutine
def address_of(context: ScrollContext, column: int, line: int) -> int:
    """Return the address at which plane 0 of a map position lies in the bitmap.

    Lines wrap around the ring. Columns never do: past the bitmap's right edge they run on into the
    next planeline, which is the whole trick of XLimited.
    """
    dimensions, state = context.dimensions, context.state
    ring_line = (line + state.skew_lines) % (dimensions.rows * BLOCK)
    return (
        dimensions.draw_offset
        + ring_line * dimensions.row_stride
        + 2 * (column + state.skew_columns)
    )


@subroutine
def write_word(context: ScrollContext, address: int, value: int) -> None:
    """Write a word as the CPU does, and note it among the blits while the log has room."""
    state = context.state
    if state.cpu_writes < len(context.write_log):
        entry = context.write_log[state.cpu_writes]
        entry[0], entry[1], entry[2] = context.blitter.blits, address, value
    state.cpu_writes += 1
    context.chip[address >> 1] = value


@subroutine
def blits_per_area(context: ScrollContext) -> int:
    """Return how many blits an area takes: one if interleaved, or else one for each plane."""
    return (
        1
        if context.dimensions.plane_stride == context.dimensions.line_bytes
        else context.dimensions.depth
    )


@subroutine
def blit_area(
    context: ScrollContext,
    action: int,
    position: tuple[int, int],
    size: tuple[int, int],
    picture: tuple[int, int, int],
) -> None:
    """Blit between an interleaved picture and the bitmap, in two parts at the ring's end.

    `position` is a map column and line, `size` words and lines, and `picture` an address, the
    words in one of its planelines, and the distance to its mask. The caller sets up a CUT's shifts
    and word masks.
    """
    dimensions, regs = context.dimensions, context.blitter
    column, line = position
    words, lines = size
    picture_at, pitch_words, mask_offset = picture
    passes, ring_lines = blits_per_area(context), dimensions.rows * BLOCK
    bitmap_modulo = dimensions.line_bytes - 2 * words
    picture_modulo = 2 * (pitch_words * passes - words)
    if action != CUT:
        regs.bltcon0, regs.bltcon1, regs.bltafwm, regs.bltalwm = COPY_A, 0, 0xFFFF, 0xFFFF
    while lines > 0:
        part = min(lines, ring_lines - (line + context.state.skew_lines) % ring_lines)
        for plane in range(passes):
            in_bitmap = address_of(context, column, line) + plane * dimensions.plane_stride
            in_picture = picture_at + 2 * plane * pitch_words
            if action == SAVE:
                regs.bltapt, regs.bltamod = in_bitmap, bitmap_modulo
                regs.bltdpt, regs.bltdmod = in_picture, picture_modulo
            else:
                regs.bltapt, regs.bltamod = in_picture + mask_offset, picture_modulo
                regs.bltdpt, regs.bltdmod = in_bitmap, bitmap_modulo
            if action == CUT:
                regs.bltcon0 = regs.bltcon0 & 0xF000 | COOKIE_CUT
                regs.bltbpt, regs.bltbmod = in_picture, picture_modulo
                regs.bltcpt, regs.bltcmod = in_bitmap, bitmap_modulo
            regs.bltsizv, regs.bltsizh = part * dimensions.depth // passes, words
            blit(context.chip, regs, context.blit_log)
        picture_at += 2 * pitch_words * dimensions.depth * part
        line += part
        lines -= part


@subroutine
def _block_at(context: ScrollContext, column: int, row: int) -> int:
    # The fill column reads past the map's end, where nothing shows.
    inside = row < context.block_map.shape[0] and column < context.block_map.shape[1]
    return context.shown[context.block_map[row, column]] if inside else 0


@subroutine
def put(context: ScrollContext, column: int, row: int) -> None:
    """Blit one map cell into the bitmap."""
    dimensions, block = context.dimensions, _block_at(context, column, row)
    context.held[row % context.held.shape[0], column % context.held.shape[1]] = block
    picture = (context.state.sheet_at + 2 * block * BLOCK * dimensions.depth, wide(1), wide(0))
    if dimensions.mirrored:
        column = column % dimensions.columns - context.state.skew_columns
    for copy in range(2 if dimensions.mirrored else 1):
        position = (column + copy * dimensions.columns, row * BLOCK)
        blit_area(context, DRAW, position, (wide(1), wide(BLOCK)), picture)


@kernel
def _put_cells(
    context: ScrollContext, left: int, top: int, right: int, bottom: int, only_stale: bool
) -> None:
    """Blit a rectangle of cells, or only its stale ones.

    One kernel does both jobs, since each copy of the blitter is slow to compile.
    """
    for row in range(top, bottom):
        for column in range(left, right):
            held = context.held[row % context.held.shape[0], column % context.held.shape[1]]
            if not only_stale or held != _block_at(context, column, row):
                put(context, column, row)


def fill(context: ScrollContext, first_column: int, first_row: int) -> None:
    """Draw the whole bitmap, starting from this map cell."""
    end_column, end_row = (
        first_column + context.dimensions.columns,
        first_row + context.dimensions.rows,
    )
    _put_cells(context, first_column, first_row, end_column, end_row, False)


def refresh(context: ScrollContext) -> None:
    """Blit visible cells whose animation has moved on since they were drawn.

    Visible cells are whole, so this never disturbs the saved word. The others catch up here when
    they scroll in.
    """
    left, top = int(context.state["x"]) + BLOCK, int(context.state["y"]) + BLOCK
    right = blocks_across(left + context.dimensions.width)
    bottom = blocks_across(top + context.dimensions.height)
    _put_cells(context, left // BLOCK, top // BLOCK, right, bottom, True)
