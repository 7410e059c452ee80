"""What can be said of a baked shot's colours before its frames are rendered."""

import numpy as np

from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import CLEAR, OPAQUE, WHITE
from scrollrender.pixels.palettes import distinct
from scrollrender.rendering.baked_shot import BakedShot
from scrollrender.shot.sight import shows_bars


def has_one_palette(baked: BakedShot) -> bool:
    """Return whether every frame is sure to be indexed, with the same palette."""
    shot = baked.shot
    untinted = bool((shot.timeline.tint == WHITE).all())
    always_shaded = baked.lone_palette is None and baked.colouring.palette is not None
    always_lone = baked.is_bare and untinted and not shows_bars(shot) and not _cycles(baked)
    return (always_lone or always_shaded) and not shot.framing.zooms


def _cycles(baked: BakedShot) -> bool:
    times_ms = baked.shot.timeline.times_ms
    return bool(baked.draw_list.cycling) and bool((times_ms != times_ms[0]).any())


def usual_colours(baked: BakedShot) -> Colours:
    """Return the colours that frames are likely to have, in the sheet's order if it has one."""
    if baked.lone_palette is not None:
        return baked.lone_palette
    if baked.sheet_palette is not None:
        colours = baked.sheet_palette
        empty = np.uint32(CLEAR) if baked.shot.has_alpha else colours | np.uint32(OPAQUE)
        return np.where(colours >= OPAQUE, colours, empty)
    runs = baked.draw_list.surfaces.texel_runs
    colours = distinct(np.concatenate([run.colours for run in runs if run.blend == "normal"]))
    return colours[colours >= OPAQUE]
