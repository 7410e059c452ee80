"""The screen, beside the bitmap that it is fetched from and a readout of the registers."""

from typing import Any, NamedTuple

from scrollrender.levels.model import Parallax
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.rendering.baked_shot import BakedShot
from scrollrender.stills.canvas import FAINT, LETTER_WIDTH, LINE_HEIGHT, Canvas
from scrollrender.workbench import bitmap_view
from scrollrender.workbench.bitmap_view import (
    STRIP_LINES,
    STRIP_ZOOM,
    BitmapView,
    bitmap_picture_size,
)
from scrollrender.workbench.snapshot import BitmapSnapshot, Inspection

MARGIN = 10
TOP = MARGIN + LINE_HEIGHT + 2
COLUMN_LETTERS = 50
READOUT_LINES = 7
LEGEND = (
    ("current area", bitmap_view.CURRENT),
    ("visible", bitmap_view.VISIBLE),
    ("BOB area", bitmap_view.BOB_AREA),
    ("blitted now", bitmap_view.BLITTED),
    ("saved word", bitmap_view.SAVED),
    ("video split", bitmap_view.SPLIT),
)


class XRayLayout(NamedTuple):
    playfield: int  # The one that is shown.
    palette: Colours
    size: Size
    bitmap_x: int
    strip_y: int
    legend_y: int


def lay_out_xray(baked: BakedShot) -> XRayLayout:
    """Of several playfields, shows one that moves with the camera, preferably with BOBs."""
    if not baked.playfields:
        raise ScrollRenderError(
            f"{baked.shot.file}: no tile or image layer is shown, so there is no bitmap. "
            "Drop --xray."
        )
    shown = min(baked.playfields, key=lambda one: (one.parallax != Parallax(), not one.bobs))
    if len(baked.playfields) > 1:
        notice(f"the x-ray shows the playfield {shown.name!r}. Pick another with --show-layer.")
    number = baked.playfields.index(shown)
    plan, (width, height) = baked.scroll_plans[number], baked.shot.view
    bitmap_width, bitmap_height = bitmap_picture_size(plan.scroller.dimensions(plan.screen))
    narrowest = COLUMN_LETTERS * LETTER_WIDTH
    bitmap_x, strip_y = max(width, narrowest) + 2 * MARGIN, TOP + bitmap_height + TOP
    legend_y = strip_y + STRIP_LINES * STRIP_ZOOM + MARGIN // 2
    readout_end = TOP + height + MARGIN + READOUT_LINES * LINE_HEIGHT
    bottom = max(readout_end, legend_y + 2 * LINE_HEIGHT) + MARGIN
    size = bitmap_x + max(bitmap_width, narrowest) + MARGIN, bottom + bottom % 2
    return XRayLayout(number, shown.palette, size, bitmap_x, strip_y, legend_y)


def draw_xray(
    xray: XRayLayout, screen: Frame, inspection: Inspection, bitmap: BitmapSnapshot
) -> Frame:
    state, (height, width) = inspection.playfields[xray.playfield], screen.pixels.shape
    canvas, view, dimensions = (
        Canvas(xray.size),
        BitmapView(bitmap, xray.palette),
        bitmap.dimensions,
    )
    canvas.text("Screen", MARGIN, MARGIN, FAINT)
    canvas.paste(screen.colours(), MARGIN, TOP)
    if state["split"]:
        y = TOP + state["split"]["line"]
        for x in (MARGIN - 6, MARGIN + width + 1):
            canvas.line([(x, y), (x + 4, y)], bitmap_view.SPLIT)
    for row, text in enumerate(_readout(state, inspection)):
        canvas.text(text[:COLUMN_LETTERS], MARGIN, TOP + height + MARGIN + row * LINE_HEIGHT)

    x, shape = (
        xray.bitmap_x,
        f"{8 * dimensions.line_bytes}x{dimensions.bitmap_rows}x{dimensions.depth}",
    )
    canvas.text(f"Chip RAM: {shape}, {dimensions.bitmap_bytes:,} bytes", x, MARGIN, FAINT)
    canvas.paste(view.picture(state), x, TOP)
    canvas.text("Planelines where the top line starts", x, xray.strip_y - LINE_HEIGHT - 2, FAINT)
    canvas.paste(view.strip(), x, xray.strip_y)
    for entry, (text, colour) in enumerate(LEGEND):
        row, column = divmod(entry, 3)
        canvas.text(text, x + column * 16 * LETTER_WIDTH, xray.legend_y + row * LINE_HEIGHT, colour)
    return canvas.frame()


def _readout(state: dict[str, Any], inspection: Inspection) -> list[str]:
    x, y = inspection.camera
    saved, split = state["saved_word"], state["split"]
    word = "${values[0]:04X} from ${address:05X}, going {direction}"
    pointers = " ".join(f"${pointer:05X}" for pointer in state["pointers"][:5])
    return [
        f"frame    {inspection.frame}  at {x},{y}  {state['scroller']}",
        f"BPLxPT   {pointers}{' ...' * (len(state['pointers']) > 5)}",
        f"BPLCON1  ${state['bplcon1']:04X}  modulo {state['modulo']}",
        f"DDF      ${state['ddfstrt']:02X} to ${state['ddfstop']:02X}",
        "blits    {blit_count}  ({blit_clocks:,} clocks, BOBs: {bobs})".format(**state),
        f"saved    {word.format(**saved) if saved else '-'}",
        "split    " + (f"at screen line {split['line']}" if split else "-"),
    ]
