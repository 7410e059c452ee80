"""A shot's machines at one screen size, and the span buffer that stacks what they fetch."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scrollrender.amiga.display import chunky_lanes
from scrollrender.compose.compositor import Compositor
from scrollrender.compose.culling import DRAWN, SHOWN_BOB, cull_items
from scrollrender.pixels.arrays import Colours, Ints, Records
from scrollrender.pixels.colours import WHITE
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.rendering.baked_shot import BakedShot
from scrollrender.rendering.cues import Cue
from scrollrender.rendering.cycling import CyclingTexels, cycled_palette
from scrollrender.rendering.running import RunningPlayfield


class OnScreen(NamedTuple):
    """The items and BOBs that are on the screen. The next call of `cull` overwrites them."""

    drawn: Records
    bobs: Sequence[Records | None]  # The BOBs of each playfield.


class Stacker:
    def __init__(self, baked: BakedShot, size: Size, logged_blits: int) -> None:
        self.size, self._baked, self._draw_list = size, baked, baked.draw_list
        lanes = self._draw_list.lanes
        width, height = size
        self._lanes = chunky_lanes(lanes[-1].stop if lanes else 0, width, height)
        self.playfields = [
            RunningPlayfield(
                playfield,
                plan._replace(screen=plan.screen._replace(width=width, height=height)),
                self._lanes[own.start : own.stop],
                logged_blits,
            )
            for playfield, plan, own in zip(
                baked.playfields, baked.scroll_plans, lanes, strict=True
            )
        ]
        self._surfaces = self._draw_list.surfaces.rows.copy()
        for side, length in (("width", width), ("height", height)):
            self._surfaces[side][list(self._draw_list.playfield_surfaces)] = length
        self._reorders = bool(self._draw_list.y_carriers.any())
        self._usual_order = self._draw_list.order(np.zeros((len(self._draw_list.carriers), 2)))
        self._drawn = np.zeros(len(self._draw_list.items), DRAWN)
        self._bobs = np.zeros(len(baked.shot.timeline.moving_objects), SHOWN_BOB)
        self._bob_ends = np.zeros(len(self.playfields) + 1, np.int64)
        self._lone_palette = baked.lone_palette
        # Each run of cycling texels has a shift that is due, and a shift that its texels show.
        self._shifts: list[int] = []
        self._texel_shifts: list[int] = []

    @cached_property
    def compositor(self) -> Compositor:
        surfaces = self._draw_list.surfaces._replace(rows=self._surfaces)
        return Compositor(
            surfaces,
            self._lanes,
            self.size,
            self._baked.colouring.palette,
            has_alpha=self._baked.shot.has_alpha,
        )

    def fetch(self, cue: Cue, cut: bool, on_screen: OnScreen | None = None) -> None:
        """Move every playfield to the cue, fetch its pixels, and advance the colour cycles."""
        phases = cue.phases.tolist()
        for number, running in enumerate(self.playfields):
            running.show(
                cue.corners[number], phases, on_screen.bobs[number] if on_screen else None, cut
            )
        if self._draw_list.cycling:
            self._cycle(cue.time_ms)

    def _cycle(self, time_ms: int) -> None:
        baked = self._baked
        shifts = [baked.clocks.shift(one.motion, time_ms) for one in self._draw_list.cycling]
        if shifts != self._shifts and baked.lone_palette is not None:
            ranges = baked.playfields[0].ranges
            self._lone_palette = cycled_palette(baked.lone_palette, ranges, baked.clocks, time_ms)
        self._shifts = shifts

    @cached_property
    def _cycling(self) -> list[CyclingTexels]:
        """The cycling texels, with their colours as the compositor holds them: perhaps indices."""
        return [
            one._replace(colours=self.compositor.as_texels(one.colours, one.blend))
            for one in self._draw_list.cycling
        ]

    def cull(self, cue: Cue, positions: Ints, size: Size) -> OnScreen:
        """Return what is on a screen of this size, with the carriers at these positions."""
        draw_list = self._draw_list
        order = draw_list.order(cue.offsets) if self._reorders else self._usual_order
        count = cull_items(
            draw_list.items,
            order[:-1] if cue.tint == WHITE else order,
            self._surfaces,
            cue.phases,
            positions,
            size,
            self._drawn,
            self._bobs,
            self._bob_ends,
        )
        runs = pairwise(self._bob_ends.tolist())
        bobs = [self._bobs[first:end] if first < end else None for first, end in runs]
        return OnScreen(self._drawn[:count], bobs)

    def is_lone(self, on_screen: OnScreen) -> bool:
        """Return whether one opaque playfield is in front of all else."""
        return (
            self._baked.lone_palette is not None
            and on_screen.drawn[-1]["surface"] == self._draw_list.playfield_surfaces[0]
        )

    def lone_frame(self) -> Frame:
        """Return the lone playfield's frame as DMA gave it. The next fetch overwrites it."""
        width, _ = self.size
        return Frame(self._lanes[0, :, :width], self._lone_palette)

    def stacked(self, drawn: Records, tint: int, size: Size) -> Frame:
        """Compose the drawn items into a frame."""
        compositor = self.compositor
        compositor.scenery.texels[self._draw_list.tint_texel] = tint
        if self._texel_shifts != self._shifts:
            self._texel_shifts = self._shifts
            for one, shift in zip(self._cycling, self._shifts, strict=True):
                compositor.scenery.texels[one.texels] = one.at(shift)
        return Frame(compositor.compose(drawn, size), compositor.palette)

    def background(self, tint: int) -> Frame:
        """Return one pixel of the tinted background."""
        ends = self._draw_list.items["surface"][[0] if tint == WHITE else [0, -1]]
        return self.stacked(np.array([(surface, 0, 0) for surface in ends], DRAWN), tint, (1, 1))

    @cached_property
    def _sky(self) -> Colours:
        """The sky's colours as the compositor holds them: perhaps indices."""
        first = self._draw_list.sky_texels.start
        return self.compositor.scenery.texels[first:][
            : len(self._baked.colouring.backdrop.sky)
        ].copy()

    def spread_sky(self, lines_in_a_row: float) -> None:
        """Stretch the sky over the rows that are fetched, whose number a zoom changes."""
        if texels := self._draw_list.sky_texels:
            lines = ((np.arange(len(texels)) + 0.5) * lines_in_a_row).astype(np.int64)
            self.compositor.scenery.texels[texels.start : texels.stop] = self._sky.take(
                lines, mode="clip"
            )
