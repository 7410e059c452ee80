"""The screen, beside the bitmap that it is fetched from and a readout of the registers."""

from typing import Any, NamedTuple

from scrollrender.levels.model import Parallax
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.overlays.labels import LETTER_WIDTH
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.rendering.baked_shot import BakedShot
from scrollrender.stills.canvas import FAINT, LINE_HEIGHT, Canvas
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
NARROWEST_COLUMN = 300
READOUT_HEIGHT = 94  # This includes the gap below the screen.
READOUT_GAP = 6
READOUT_LINE_HEIGHT = 10
POINTERS_A_LINE = 4
LEGEND_COLUMNS = (0, 14, 26)  # Where each column starts, in letters.
LEGEND = (
    ("current area", bitmap_view.CURRENT),
    ("visible", bitmap_view.VISIBLE),
    ("BOB area", bitmap_view.BOB_AREA),
    ("blitted now", bitmap_view.BLITTED),
    ("saved word", bitmap_view.SAVED),
    ("video split", bitmap_view.SPLIT),
)


class XRayArrangement(NamedTuple):
    """What a shot's x-ray shows, and where its parts lie."""

    playfield: int  # The index of the playfield that is shown.
    palette: Colours
    size: Size
    bitmap_x: int
    strip_y: int
    legend_y: int


def arrange_xray(baked: BakedShot) -> XRayArrangement:
    """Arrange the x-ray for a playfield that moves with the camera, preferably one with BOBs."""
    if not baked.playfields:
        raise ScrollRenderError(
            f"{baked.shot.file}: no tile or image layer is shown, so there is no bitmap. "
            "Drop --xray."
        )
    shown = min(baked.playfields, key=lambda one: (one.parallax != Parallax(), not one.bobs))
    if len(baked.playfields) > 1:
        notice(f"the x-ray shows the playfield {shown.name!r}. Pick another with --show-layer.")
    number = baked.playfields.index(shown)
    plan = baked.scroll_plans[number]
    width, height = baked.shot.view
    bitmap_width, bitmap_height = bitmap_picture_size(plan.scroller.dimensions(plan.screen))
    bitmap_x = max(width, NARROWEST_COLUMN) + 2 * MARGIN
    strip_y = TOP + bitmap_height + TOP
    legend_y = strip_y + STRIP_LINES * STRIP_ZOOM + MARGIN // 2
    readout_end = TOP + height + READOUT_HEIGHT
    bottom = max(readout_end, legend_y + 2 * LINE_HEIGHT) + MARGIN
    size = bitmap_x + max(bitmap_width, NARROWEST_COLUMN) + MARGIN, bottom + bottom % 2
    return XRayArrangement(number, shown.palette, size, bitmap_x, strip_y, legend_y)


def draw_xray(
    xray: XRayArrangement, screen: Frame, inspection: Inspection, bitmap: BitmapSnapshot
) -> Frame:
    state = inspection.playfields[xray.playfield]
    height, width = screen.pixels.shape
    canvas = Canvas(xray.size)
    view = BitmapView(bitmap, xray.palette)
    dimensions = bitmap.dimensions
    canvas.text(f"Screen: {state['scroller']}", MARGIN, MARGIN, FAINT)
    canvas.paste(screen.colours(), MARGIN, TOP)
    if state["split"]:
        y = TOP + state["split"]["line"]
        for x in (MARGIN - 6, MARGIN + width + 1):
            canvas.line([(x, y), (x + 4, y)], bitmap_view.SPLIT)
    for row, text in enumerate(_readout(state, inspection)):
        canvas.text(text, MARGIN, TOP + height + READOUT_GAP + row * READOUT_LINE_HEIGHT)

    x = xray.bitmap_x
    shape = f"{8 * dimensions.line_bytes}x{dimensions.bitmap_rows}x{dimensions.depth}"
    canvas.text(f"Chip RAM: {shape}, {dimensions.bitmap_bytes:,} bytes", x, MARGIN, FAINT)
    canvas.paste(view.picture(state), x, TOP)
    canvas.text("Planelines where the top line starts", x, xray.strip_y - LINE_HEIGHT - 2, FAINT)
    canvas.paste(view.strip(), x, xray.strip_y)
    for entry, (text, colour) in enumerate(LEGEND):
        row, column = divmod(entry, len(LEGEND_COLUMNS))
        left = x + LEGEND_COLUMNS[column] * LETTER_WIDTH
        canvas.text(text, left, xray.legend_y + row * LINE_HEIGHT, colour)
    return canvas.frame()


def _readout(state: dict[str, Any], inspection: Inspection) -> list[str]:
    """Return the lines under the screen. Each is short enough for the narrowest column."""
    x, y = inspection.camera
    saved, split = state["saved_word"], state["split"]
    word = "${values[0]:04X} at ${address:05X}, going {direction}"
    pointers = [f"${pointer:05X}" for pointer in state["pointers"]]
    first, rest = pointers[:POINTERS_A_LINE], pointers[POINTERS_A_LINE:]
    if len(rest) > POINTERS_A_LINE:
        rest[POINTERS_A_LINE - 1 :] = ["..."]
    rows = [
        ("frame", f"{inspection.frame} at {x},{y}"),
        ("BPLxPT", " ".join(first)),
        ("", " ".join(rest)),
        ("BPLCON1", f"${state['bplcon1']:04X}  modulo {state['modulo']}"),
        ("DDF", f"${state['ddfstrt']:02X} to ${state['ddfstop']:02X}"),
        ("blits", f"{state['blit_count']} ({state['blit_clocks']:,} clocks)"),
        ("BOBs", str(state["bobs"])),
        ("saved", word.format(**saved) if saved else "-"),
        ("split", f"at screen line {split['line']}" if split else "-"),
    ]
    return [f"{name:<8}{value}" for name, value in rows if value]
