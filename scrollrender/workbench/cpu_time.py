"""What the CPU adds to a frame, for the loop in disk/player.s on a 68000 in chip RAM.

The blitter has priority there, so the two take turns.
"""

from typing import NamedTuple

import numpy as np

from scrollrender.pixels.geometry import BLOCK
from scrollrender.rendering.baked_shot import BakedShot

# These costs are in colour clocks. They follow the loop's instructions, and tests/emulator
# compares them with FS-UAE.
CLOCKS_A_FRAME = 1200
CLOCKS_A_COLOUR = 24  # The copper list is built anew for each frame.
CLOCKS_A_SKY_BAND = 75
CLOCKS_A_STEP = 160
CLOCKS_A_BLIT = 108
CLOCKS_AN_ANIMATED_CELL = 39  # Each cell in view is checked.


class Work(NamedTuple):
    blitter: float  # Bus slots.
    cpu: float  # Colour clocks, if nothing holds the CPU up.

    def plus(self, other: "Work", times: int = 1) -> "Work":
        return Work(self.blitter + times * other.blitter, self.cpu + times * other.cpu)


class Bus(NamedTuple):
    """The bus slots of a frame, as the display leaves them."""

    free_slots: int
    plane_slots: int
    plane_share: float  # The bitplanes' share of the slots while a line is being fetched.

    def slots_for(self, work: Work) -> int:
        """Return the slots that the work takes, with those lost while the CPU sets up blits."""
        spare = max(1 - self.plane_share, 0)
        if not (work.cpu and spare and self.plane_slots) or self.free_slots <= 0:
            return round(work.blitter + work.cpu)
        fetching = self.plane_slots / self.plane_share
        quiet = max(self.free_slots - spare * fetching, 0)
        # A 68000 wants every other slot, so four planes do not slow it.
        while_fetching = work.blitter / spare + work.cpu * max(0.5 / spare, 1)
        times_a_frame = quiet / (work.blitter + work.cpu) + fetching / while_fetching
        return round(self.free_slots / times_a_frame)


def scrolling_work(blitter_slots: int, blits: int, steps: float = 0) -> Work:
    return Work(blitter_slots, CLOCKS_A_BLIT * blits + CLOCKS_A_STEP * steps)


def frame_work(baked: BakedShot) -> Work:
    """Return the work that every frame needs, however slow the scrolling is."""
    bands = np.count_nonzero(np.diff(baked.colouring.backdrop.sky, prepend=0))
    clocks = CLOCKS_A_FRAME + CLOCKS_A_SKY_BAND * int(bands)
    for playfield, plan in zip(baked.playfields, baked.scroll_plans, strict=True):
        clocks += CLOCKS_A_COLOUR * len(playfield.palette)
        if playfield.animations:
            cells = (plan.screen.width // BLOCK + 1) * (plan.screen.height // BLOCK + 1)
            clocks += CLOCKS_AN_ANIMATED_CELL * cells
    return Work(0, clocks)
