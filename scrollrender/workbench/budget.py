"""What a level costs a real machine, measured by running its path."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from scrollrender.amiga import copper
from scrollrender.amiga.chipsets import (
    COPPER_SLOTS,
    MODELS,
    REFRESH_SLOTS,
    STANDARDS,
    Hardware,
    Model,
    Standard,
)
from scrollrender.bake.rules import Purpose
from scrollrender.pixels.arrays import Flags, Floats, Records, record_type
from scrollrender.rendering.baked_shot import BakedShot, bake_shot
from scrollrender.rendering.renderer import ShotRenderer
from scrollrender.rendering.sky import sky_copper_list
from scrollrender.scrollers.context import BitmapDimensions
from scrollrender.scrollers.machine import Machine
from scrollrender.shot.model import Shot
from scrollrender.workbench.cpu_time import Bus, Work, frame_work, scrolling_work

# These figures are measured in each frame. From `display` on, they are bus slots or colour clocks.
# `cpu` is what the blitter loses to the CPU. The last two are the work
# that does not grow with speed.
TALLY = record_type("blits copper_length display blitter cpu other_blitter other_cpu")


@dataclass(frozen=True, eq=False)
class Budget:
    hardware: Hardware
    baked: BakedShot
    bitmaps: Sequence[BitmapDimensions]  # One for each playfield.
    bob_bytes: int
    tally: Records
    bus: Bus  # The bus in the frame whose display takes the most slots.

    @property
    def shot(self) -> Shot:
        return self.baked.shot

    @property
    def model(self) -> Model:
        return MODELS[self.hardware.machine]

    @property
    def standard(self) -> Standard:
        return STANDARDS[self.hardware.standard]

    @property
    def loads(self) -> Floats:
        """Return the share of its bus slots that each frame needs."""
        return (
            self.tally["display"] + self.tally["blitter"] + self.tally["cpu"]
        ) / self.standard.slots

    @property
    def steady(self) -> Flags:
        """Flag the frames that are not cuts."""
        return ~self.shot.timeline.cuts


def measure_budget(shot: Shot, hardware: Hardware) -> Budget:
    baked = bake_shot(shot, Purpose.GAME)
    buffers = hardware.buffers
    renderer = ShotRenderer(baked)
    tally = np.zeros(len(shot.timeline), TALLY)
    machines = [running.machine for running in renderer.stacker.playfields]
    standard = STANDARDS[hardware.standard]
    buses = set()
    sky_length = len(sky_copper_list(baked.colouring.backdrop.sky))
    plane_share = sum(one.depth for one in baked.playfields) / (8 * shot.settings.fetch)
    fixed = frame_work(baked)
    for number, steps in enumerate(_steps(baked).tolist()):
        renderer.fetch(number)
        planes = sum(machine.plane_slots for machine in machines)
        copper_length = sky_length + sum(copper.real_length(one.copper_list) for one in machines)
        display = REFRESH_SLOTS * standard.lines + planes + COPPER_SLOTS * copper_length
        bus = Bus(standard.slots - display, planes, plane_share)
        buses.add(bus)
        other = fixed
        scrolling = scrolling_work(0, 0, steps)
        for machine in machines:
            other = other.plus(_work_besides_scrolling(machine, buffers))
            scrolling = scrolling.plus(scrolling_work(machine.scroll_clocks, machine.scroll_blits))
        work = other.plus(scrolling, buffers)
        blits = sum(machine.context.blitter["blits"] for machine in machines)
        lost = bus.slots_for(work) - work.blitter
        tally[number] = blits, copper_length, display, work.blitter, lost, *other
    bob_bytes = sum(
        bobs.backgrounds_at - bobs.at + buffers * (bobs.end - bobs.backgrounds_at)
        for bobs in (machine.bobs for machine in machines)
    )
    bitmaps = [machine.dimensions for machine in machines]
    return Budget(hardware, baked, bitmaps, bob_bytes, tally, min(buses))


def _steps(baked: BakedShot) -> Floats:
    """Return, for each frame, the pixels that its playfields scroll by in all."""
    timeline = baked.shot.timeline
    moves = np.abs(np.diff(timeline.camera, axis=0, prepend=timeline.camera[:1]))
    speeds = sum((np.abs(one.parallax.factor) for one in baked.playfields), np.zeros(2))
    return np.where(timeline.cuts, 0, moves @ speeds)


def _work_besides_scrolling(machine: Machine, buffers: int) -> Work:
    """Return the work for animated tiles, in every buffer, and for BOBs, in only the next one."""
    blitter = machine.context.blitter
    return scrolling_work(
        blitter["clocks"] - machine.scroll_clocks + (buffers - 1) * machine.animation_clocks,
        blitter["blits"] - machine.scroll_blits + (buffers - 1) * machine.animation_blits,
    )
