"""The fastest scrolling that the CPU and the blitter can keep up with."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence

import numpy as np

from scrollrender.bake.playfield import Playfield
from scrollrender.bake.scrolling import ScrollPlan
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers.machine import Machine
from scrollrender.settings.limits import LEVEL_SIDE
from scrollrender.workbench.cpu_time import Work, scrolling_work


def top_speed(
    playfields: Sequence[Playfield], plans: Sequence[ScrollPlan], holds_rate: Callable[[Work], bool]
) -> int | None:
    """Return the top speed along the path's axes, in pixels a frame. None if nothing scrolls."""
    costs = [
        (abs(playfield.parallax.factor["xy".index(axis)]), _step_work(playfield, plan, axis))
        for playfield, plan in zip(playfields, plans, strict=True)
        for axis in plan.axes or plan.scroller.axes[0]
    ]
    if not any(factor for factor, _ in costs):
        return None

    def is_too_fast(speed: int) -> bool:
        runs = [_worst_run(steps, math.ceil(speed * factor)) for factor, steps in costs]
        return not holds_rate(Work(*np.sum(runs, axis=0)))

    return bisect_right(range(1, LEVEL_SIDE.most), False, key=is_too_fast)


def _step_work(playfield: Playfield, plan: ScrollPlan, axis: str) -> Floats:
    """Measure the cost of each of a block's sixteen steps, with the other axis in mid-block."""
    screen = plan.screen._replace(map_columns=plan.screen.width // BLOCK + 4)
    machine = Machine(plan.scroller, screen, np.zeros((1, 1), np.int32), playfield.sheet[:BLOCK])
    other = BLOCK // 2 if len(plan.axes) == 2 else 0
    steps = []
    for step in range(BLOCK + 1):
        machine.move(*((step, other) if axis == "x" else (other, step)), cut=step == 0)
        blitter = machine.context.blitter
        steps.append(scrolling_work(int(blitter["clocks"]), int(blitter["blits"]), 1))
    return np.array(steps[1:], np.float64)


def _worst_run(steps: Floats, pixels: int) -> Floats:
    blocks, rest = divmod(pixels, BLOCK)
    runs = [np.roll(steps, -at, axis=0)[:rest].sum(axis=0) for at in range(BLOCK)]
    return np.add(blocks * steps.sum(axis=0), np.max(runs, axis=0))
