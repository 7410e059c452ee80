"""A chart of each frame's load along the path."""

import math

import numpy as np

from scrollrender.pixels.colours import pack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Rect
from scrollrender.stills.canvas import FAINT, INK, LETTER_WIDTH, Canvas
from scrollrender.workbench.budget import Budget

SIZE = (640, 280)
CHART = Rect(48, 44, 624, 236)
DISPLAYING, BLITTING, OVER = pack(70, 100, 170), pack(90, 200, 130), pack(240, 80, 70)
CUT_MARK, GRID = pack(230, 190, 80), pack(50, 54, 72)


def plot_load(budget: Budget) -> Frame:
    canvas, count, timeline = Canvas(SIZE), len(budget.loads), budget.shot.timeline
    display = budget.tally["display"] / budget.standard.slots
    loads = np.where(budget.steady, budget.loads, display)
    step = math.ceil(max(loads.max(), 1)) / 4
    ceiling = 4 * step * 1.05

    def height(load: float) -> int:
        return CHART.bottom - round(load / ceiling * CHART.height)

    for line in range(5):
        y = height(line * step)
        canvas.line([(CHART.left, y), (CHART.right, y)], GRID)
        canvas.text(f"{line * step:>6.0%}", CHART.left - 7 * LETTER_WIDTH, y - 6, FAINT)
    # A column shows the worst of the frames that fall in it.
    firsts = np.arange(CHART.width) * count // CHART.width
    columns = (np.maximum.reduceat(series, firsts) for series in (display, loads, timeline.cuts))
    for x, (fixed, load, has_cut) in enumerate(zip(*columns, strict=True), CHART.left):
        canvas.fill(Rect(x, height(load), x + 1, CHART.bottom), OVER if load > 1 else BLITTING)
        canvas.fill(Rect(x, height(fixed), x + 1, CHART.bottom), DISPLAYING)
        if has_cut:
            canvas.fill(Rect(x, CHART.bottom + 1, x + 1, CHART.bottom + 5), CUT_MARK)
    canvas.line([(CHART.left, height(1)), (CHART.right, height(1))], INK)

    for number in sorted({(count - 1) * quarter // 4 for quarter in range(5)}):
        x = CHART.left + round((number + 0.5) / count * CHART.width)
        for row, text in enumerate((f"frame {number}", "{},{}".format(*timeline.camera[number]))):
            width = len(text) * LETTER_WIDTH
            canvas.text(
                text, min(x - width // 2, CHART.right - width), CHART.bottom + 8 + 12 * row, FAINT
            )
    title = (
        f"{budget.shot.level.name[:30]}: share of a {budget.standard.name} frame's bus slots "
        f"on the {budget.model.name}"
    )
    canvas.text(title, CHART.left, 8)
    legend = (
        ("bitplanes, copper, refresh", DISPLAYING),
        ("blitter and CPU", BLITTING),
        ("too slow", OVER),
        ("cut", CUT_MARK),
    )
    x = CHART.left
    for text, colour in legend:
        canvas.fill(Rect.at(x, 26, 8, 8), colour)
        canvas.text(text, x + 12, 24, FAINT)
        x += (len(text) + 5) * LETTER_WIDTH
    return canvas.frame()
