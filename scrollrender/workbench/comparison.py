"""The same path on every scroller that can follow it, and in every kind of bitmap."""

from typing import Any

from scrollrender.messages.notices import muted
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers import scroller_named
from scrollrender.scrollers.context import blocks_across, scrolling_columns
from scrollrender.settings.options import SCROLLERS
from scrollrender.workbench.budget import Budget, measure_budget
from scrollrender.workbench.verdict import budget_facts

COMPARED = (
    "bitmap_bytes",
    "bitmap_rows",
    "chip_bytes",
    "max_blits_per_frame",
    "max_frame_load",
    "max_speed",
    "fits",
)


def compare_scrollers(budget: Budget) -> list[dict[str, Any]]:
    axes = {axis for plan in budget.baked.scroll_plans for axis in plan.axes}
    variants = [(name, "interleaved") for name in SCROLLERS]
    variants.insert(1, ("xlimited", "planes"))
    rows = []
    for name, layout in variants:
        if axes <= set(scroller_named(name).axes):
            shot = budget.shot.with_settings(scroller=name, layout=layout)
            with muted():  # The notices are those of the first run.
                facts = budget_facts(measure_budget(shot, budget.hardware))
            rows.append(
                {"scroller": name, "layout": layout} | {key: facts[key] for key in COMPARED}
            )
    return rows


def compare_bitmaps(budget: Budget) -> list[dict[str, Any]]:
    """Return XLimited's memory in each kind of bitmap, and what 16 pixels of level width add."""
    screens = [plan.screen for plan in budget.baked.scroll_plans]
    rows = []
    for kind in ("interleaved", "non-interleaved", "chunky"):
        for_each_column = tail = area = 0
        for screen in screens:
            word_bytes = BLOCK * -(-screen.depth // 8) if kind == "chunky" else 2 * screen.depth
            run_on = 2 if kind == "interleaved" else word_bytes
            for_each_column += run_on
            tail += run_on * (screen.map_columns - 1)
            area += word_bytes * scrolling_columns(screen) * BLOCK * blocks_across(screen.height)
        rows.append(
            {
                "bitmap": kind,
                "bytes_per_16_pixels": for_each_column,
                "extra_bytes": tail,
                "bytes": area + tail,
            }
        )
    return rows
