"""A plot of each frame's load along the path."""

import math

import numpy as np

from scrollrender.overlays.labels import LETTER_WIDTH, one_line
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.colours import pack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Rect
from scrollrender.stills.canvas import FAINT, INK, LINE_HEIGHT, Canvas
from scrollrender.workbench.budget import Budget

SIZE = (640, 280)
MARGIN = 8
AREA = Rect(48, 44, 624, 236)  # The part of the picture that holds the bars.
DISPLAYING, BLITTING, OVER = pack(70, 100, 170), pack(90, 200, 130), pack(240, 80, 70)
CUT_MARK, GRID = pack(230, 190, 80), pack(50, 54, 72)


def plot_load(budget: Budget) -> Frame:
    canvas = Canvas(SIZE)
    count = len(budget.loads)
    timeline = budget.shot.timeline
    display = budget.tally["display"] / budget.standard.slots
    loads = np.where(budget.steady, budget.loads, display)
    step = math.ceil(max(loads.max(), 1)) / 4
    ceiling = 4 * step * 1.05

    def height(load: float) -> int:
        return AREA.bottom - round(load / ceiling * AREA.height)

    for line in range(5):
        y = height(line * step)
        canvas.line([(AREA.left, y), (AREA.right, y)], GRID)
        share = f"{line * step:.0%}"
        canvas.text(share, max(AREA.left - 4 - len(share) * LETTER_WIDTH, 0), y - 6, FAINT)
    # A column shows the worst of the frames that fall in it.
    firsts = np.arange(AREA.width) * count // AREA.width
    columns = (np.maximum.reduceat(series, firsts) for series in (display, loads, timeline.cuts))
    for x, (fixed, load, has_cut) in enumerate(zip(*columns, strict=True), AREA.left):
        canvas.fill(Rect(x, height(load), x + 1, AREA.bottom), OVER if load > 1 else BLITTING)
        canvas.fill(Rect(x, height(fixed), x + 1, AREA.bottom), DISPLAYING)
        if has_cut:
            canvas.fill(Rect(x, AREA.bottom + 1, x + 1, AREA.bottom + 5), CUT_MARK)
    canvas.line([(AREA.left, height(1)), (AREA.right, height(1))], INK)

    _label_frames(canvas, timeline.camera)
    canvas.text(_title(budget), MARGIN, MARGIN)
    _draw_legend(canvas)
    return canvas.frame()


def _label_frames(canvas: Canvas, camera: Ints) -> None:
    """Write the numbers and positions of a few frames under their bars, where there is room."""
    count = len(camera)
    free_from = 0
    for number in sorted({(count - 1) * quarter // 4 for quarter in range(5)}):
        lines = f"frame {number}", "{},{}".format(*camera[number])
        half_width = max(map(len, lines)) * LETTER_WIDTH // 2
        middle = AREA.left + round((number + 0.5) / count * AREA.width)
        middle = min(middle, SIZE[0] - MARGIN - half_width)
        if middle - half_width < free_from:
            continue
        free_from = middle + half_width + LETTER_WIDTH
        for row, text in enumerate(lines):
            x = middle - len(text) * LETTER_WIDTH // 2
            canvas.text(text, x, AREA.bottom + MARGIN + row * LINE_HEIGHT, FAINT)


def _title(budget: Budget) -> str:
    subject = f": share of a {budget.standard.name} frame's bus slots on the {budget.model.name}"
    room = (SIZE[0] - 2 * MARGIN) // LETTER_WIDTH - len(subject)
    return one_line(budget.shot.level.name)[:room] + subject


def _draw_legend(canvas: Canvas) -> None:
    legend = (
        ("bitplanes, copper, refresh", DISPLAYING),
        ("blitter and CPU", BLITTING),
        ("too slow", OVER),
        ("cut", CUT_MARK),
    )
    x = AREA.left
    for text, colour in legend:
        canvas.fill(Rect.at(x, 26, 8, 8), colour)
        canvas.text(text, x + 12, 24, FAINT)
        x += (len(text) + 4) * LETTER_WIDTH
