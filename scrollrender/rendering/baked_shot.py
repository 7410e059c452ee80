"""Baking a shot: all the work that its frames have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scrollrender.bake.blocks import Needs, cut_into_blocks
from scrollrender.bake.clocks import Clocks, make_clocks
from scrollrender.bake.colouring import Colouring, settle_colours
from scrollrender.bake.groups import LayerGroup, Stacked, objects_above, stack_layers
from scrollrender.bake.playfield import Playfield, make_playfield
from scrollrender.bake.rules import (
    BakeRules,
    Purpose,
    bake_rules,
    refuse_objections,
)
from scrollrender.bake.scrolling import ScrollPlan, plan_scrolling
from scrollrender.bake.sprites import BobChoice, choose_bobs
from scrollrender.levels.model import Parallax
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.geometry import Rect
from scrollrender.rendering.draw_list import DrawList, make_draw_list
from scrollrender.rendering.sky import make_backdrop
from scrollrender.shot.framing import camera_reach
from scrollrender.shot.model import Shot
from scrollrender.shot.sight import Sights, fetch_corners, layer_starts, sights_from, sights_of


@dataclass(frozen=True, eq=False)
class BakedShot:
    shot: Shot
    stack: Sequence[Stacked]
    playfields: Sequence[Playfield]
    scroll_plans: Sequence[ScrollPlan]  # One plan for each playfield.
    draw_list: DrawList
    clocks: Clocks
    colouring: Colouring
    # A lone playfield is the only one, and hides all behind it. With nothing in front of it,
    # DMA gives the frame, in this palette.
    lone_palette: Colours | None
    sheet_palette: Colours | None  # The first palette that all of a playfield's pictures share.

    @property
    def is_bare(self) -> bool:
        """Whether nothing but a tint can ever be in front of a lone playfield."""
        return self.lone_palette is not None and len(self.stack) == 1


def bake_shot(shot: Shot, purpose: Purpose = Purpose.PICTURES) -> BakedShot:
    rules = bake_rules(shot.settings, purpose)
    clocks = make_clocks(shot.layers, shot.timeline.loop_ms)
    # Flattening a translucent layer freezes cycling colours, but real hardware has no choice.
    apart = rules.keep_translucent_apart or (
        bool(clocks.ranges) and not rules.palette_for_each_speed
    )
    stack = stack_layers(
        shot.layers, keep_translucent_apart=apart, objects_on_top=rules.objects_on_top
    )
    if purpose is not Purpose.GAME:  # A budget lists the objections instead.
        refuse_objections(shot, stack)

    sights, groups = sights_of(shot), objects_above(stack)
    # A BOB is part of its playfield, so it cannot have a fraction of its own.
    moving_objects = () if shot.framing.smooth else shot.timeline.moving_objects
    bobs = {group: choose_bobs(group, above, moving_objects) for group, above in groups.items()}
    blocks = {
        group: cut_into_blocks(
            group.layers,
            _needs(shot, sights, group.style.parallax, bobs[group], rules),
            clocks,
            shot.file,
        )
        for group in groups
    }
    colouring = settle_colours(shot, rules, stack, blocks, make_backdrop(shot, rules))
    sheet_palettes = [one.sheet_palette for one in blocks.values() if one.sheet_palette is not None]
    playfields = {
        group: make_playfield(
            group,
            blocks.pop(group),
            bobs[group].first_pictures,
            colouring.recolours[group],
            colouring.playing[group],
            # Only a lone playfield can reach a PNG as it is, so only its order matters.
            keep_order=rules.keep_sheet_order and len(groups) == 1,
        )
        for group in groups
    }
    return BakedShot(
        shot=shot,
        stack=stack,
        playfields=list(playfields.values()),
        scroll_plans=[plan_scrolling(shot, sights, one) for one in playfields.values()],
        draw_list=make_draw_list(shot, sights, stack, playfields, colouring, clocks),
        clocks=clocks,
        colouring=colouring,
        lone_palette=_lone_palette(stack, playfields),
        sheet_palette=next(iter(sheet_palettes), None),
    )


def _needs(
    shot: Shot, sights: Sights, parallax: Parallax, bobs: BobChoice, rules: BakeRules
) -> Needs:
    """Return the area, the times and the views that a playfield has to be baked for."""
    if rules.whole_level:
        cameras = np.vstack(
            [camera_reach(shot.level.bounds, shot.framing), shot.timeline.exact_camera]
        )
        sights = sights_from(shot, cameras, np.append([1, 1], shot.timeline.zoom))
    corners = fetch_corners(shot, sights, parallax)
    ends = np.ceil(layer_starts(shot, sights, parallax)) + np.ceil(sights.size)
    if parallax == Parallax():  # What lies outside never shows, and would cost a palette entry.
        ends = np.minimum(ends, shot.level.bounds.far_corner)
    return Needs(
        area=Rect(*corners.min(axis=0).tolist(), *ends.max(axis=0).astype(np.int64).tolist()),
        times_ms=shot.timeline.times_ms,
        view_corners=None if rules.whole_level else corners,
        view_sizes=ends.astype(np.int64) - corners,
        bob_pictures=bobs.pictures,
    )


def _lone_palette(
    stack: Sequence[Stacked], playfields: Mapping[LayerGroup, Playfield]
) -> Colours | None:
    """Return the palette of the only playfield, if it is at the back and hides all behind it."""
    if len(playfields) != 1 or stack[0] not in playfields:
        return None
    (playfield,) = playfields.values()
    hides_all = playfield.blend == "normal" and (playfield.colours >= OPAQUE).all()
    if hides_all and len(playfield.palette) <= 256:
        return playfield.palette | np.uint32(OPAQUE)
    return None
