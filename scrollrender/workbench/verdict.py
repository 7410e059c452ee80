"""A budget's figures, and whether the level fits."""

import math
from typing import Any

import numpy as np

from scrollrender.amiga.chipsets import CHIPSETS, COPPER_BYTES, Hardware
from scrollrender.bake.groups import LayerGroup, distinct_names, hardware_playfields
from scrollrender.bake.rules import hardware_objections
from scrollrender.levels.model import ObjectLayer
from scrollrender.messages.notices import muted, notice
from scrollrender.messages.wording import counted
from scrollrender.pixels.geometry import BLOCK
from scrollrender.rendering.baked_shot import BakedShot
from scrollrender.shot.model import Shot
from scrollrender.workbench.budget import Budget, measure_budget
from scrollrender.workbench.cpu_time import Work, frame_work
from scrollrender.workbench.top_speed import top_speed


def _memory(budget: Budget) -> dict[str, int]:
    parts = {
        "bitmap_bytes": sum(bitmap.bitmap_bytes for bitmap in budget.bitmaps),
        "block_bytes": sum(playfield.sheet.nbytes for playfield in budget.baked.playfields),
        "bob_bytes": budget.bob_bytes,
        "copper_bytes": COPPER_BYTES * int(budget.tally["copper_length"].max()),
    }
    more_bitmaps = (budget.hardware.buffers - 1) * parts["bitmap_bytes"]
    return parts | {"chip_bytes": sum(parts.values()) + more_bitmaps}


def _playfields(budget: Budget) -> list[dict[str, Any]]:
    baked = budget.baked
    numbers = [
        number
        for one, number in hardware_playfields(baked.stack).items()
        if isinstance(one, LayerGroup)
    ]
    names = distinct_names([one for one in baked.stack if isinstance(one, LayerGroup)])
    return [
        {
            "name": name,
            "scroller": plan.scroller.name,
            "bitmap_width": 8 * bitmap.line_bytes,
            "bitmap_rows": bitmap.bitmap_rows,
            "planes": playfield.depth,
            "colours": baked.colouring.colour_counts[number],
            "blocks": len(playfield.sheet) // BLOCK,
        }
        for name, playfield, plan, bitmap, number in zip(
            names, baked.playfields, baked.scroll_plans, budget.bitmaps, numbers, strict=True
        )
    ]


def budget_facts(budget: Budget) -> dict[str, Any]:
    """Return a budget's figures and problems, ready to be written as JSON."""
    baked, shot, tally, steady = budget.baked, budget.shot, budget.tally, budget.steady
    worst = int(np.where(steady, budget.loads, -1).argmax())
    # A path of cuts alone still pays for its display.
    blitter = np.where(steady, tally["blitter"], 0)
    cpu = np.where(steady, tally["cpu"], 0)
    bus, free = budget.bus, budget.bus.free_slots
    others = np.unique(tally[["other_blitter", "other_cpu"]][steady]).tolist() or [
        frame_work(baked)
    ]
    busiest = max((Work(*one) for one in others), key=bus.slots_for)
    slots = int(tally["display"][worst] + blitter[worst] + cpu[worst])
    facts: dict[str, Any] = {
        "level": shot.level.name,
        "machine": budget.hardware.machine,
        "standard": budget.hardware.standard,
        "buffers": budget.hardware.buffers,
        "view": list(shot.view),
        "fps": float(shot.settings.fps),
        "frames": len(tally),
        **_memory(budget),
        "chip_limit": budget.model.chip_bytes,
        "bitmap_rows": max((bitmap.bitmap_rows for bitmap in budget.bitmaps), default=0),
        "colours": sum(baked.colouring.colour_counts),
        "planes": sum(playfield.depth for playfield in baked.playfields),
        "playfields": _playfields(budget),
        "max_blits_per_frame": int(tally["blits"][steady].max(initial=0)),
        "max_slots_per_frame": slots,
        "frame_slots": budget.standard.slots,
        "max_frame_load": slots / budget.standard.slots,
        "worst_frame": {
            "frame": worst,
            "position": shot.timeline.camera[worst].tolist(),
            "display_slots": int(tally["display"][worst]),
            "blitter_slots": int(blitter[worst]),
            "cpu_slots": int(cpu[worst]),
        },
        "max_speed": top_speed(
            baked.playfields,
            baked.scroll_plans,
            lambda scrolling: (
                bus.slots_for(busiest.plus(scrolling, budget.hardware.buffers)) <= free
            ),
        ),
        "cuts": {
            "count": int((~steady).sum()),
            "max_blits": int(tally["blits"][~steady].max()),
            "frames_to_fill": math.ceil((tally["blitter"] + tally["cpu"])[~steady].max() / free)
            if free > 0
            else None,
        },
        "not_counted": _not_counted(baked),
    }
    problems = _problems(budget, facts)
    return facts | {"fits": not problems, "problems": problems}


def _not_counted(baked: BakedShot) -> list[str]:
    objects = sum(len(one.objects) for one in baked.stack if isinstance(one, ObjectLayer))
    quads = objects - sum(len(playfield.bobs) for playfield in baked.playfields)
    others = [f"{counted(quads, 'object')} that the blitter does not draw"] if quads else []
    return ["the game's own CPU time", "code, the map, sound and hardware sprites", *others]


def _problems(budget: Budget, facts: dict[str, Any]) -> list[str]:
    baked, chipset = budget.baked, CHIPSETS[budget.model.chipset]
    problems = hardware_objections(baked.shot, baked.stack, chipset, budget.standard)
    playfields = len(baked.colouring.colour_counts)
    most = chipset.colours(playfields)
    each = " for each playfield" if playfields > 1 else ""
    for playfield in facts["playfields"]:
        if playfield["colours"] > most or playfield["planes"] > (most - 1).bit_length():
            problems.append(
                f"{playfield['name']!r} has {playfield['colours']} colours "
                f"in {playfield['planes']} planes, and {chipset.name} allows {most}{each}. "
                f"Cut colours, or see what --chipset {budget.model.chipset} makes of them."
            )
    if (excess := facts["chip_bytes"] - facts["chip_limit"]) > 0:
        bitmaps = facts["bitmap_bytes"] * facts["buffers"]
        cut = (
            "buffers, planes or the view"
            if bitmaps > facts["block_bytes"]
            else "distinct blocks or planes"
        )
        problems.append(f"chip RAM is {excess:,} bytes short. Cut {cut}.")
    if facts["max_frame_load"] > 1:
        worst = facts["worst_frame"]
        problems.append(
            f"frame {worst['frame']:,}, at {worst['position'][0]},{worst['position'][1]}, "
            f"needs {facts['max_frame_load']:.0%} of a frame. "
            f"{_lightening(facts)} planes, animated tiles or BOBs."
        )
    return problems


def _lightening(facts: dict[str, Any]) -> str:
    """Begin the remedy for late frames. It names a speed only if a slower one would be enough."""
    speed = facts["max_speed"]
    return f"Keep the speed to {speed} or less, or cut" if speed else "Cut"


def mention_late_frames(shot: Shot) -> None:
    """Give a notice if an A500 cannot scroll the shot in time."""
    with muted():
        budget = measure_budget(shot, Hardware("a500"))
    if len(late := np.flatnonzero((budget.loads > 1) & budget.steady)):
        notice(
            f"{shot.file}: an A500 will be late with about {counted(len(late), 'frame')}, from "
            f"frame {late[0]:,} on. {_lightening(budget_facts(budget))} colours or animated tiles."
        )
