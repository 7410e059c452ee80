"""Any part of a level as a plain picture, however large the level is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
from PIL import Image

from scrollrender.film.layers import without_parallax
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.rgba import channels, from_channels
from scrollrender.rendering.baked_shot import bake_shot
from scrollrender.rendering.renderer import ShotRenderer
from scrollrender.settings.options import Settings
from scrollrender.shot.actors import standing
from scrollrender.shot.framing import Framing
from scrollrender.shot.model import Shot
from scrollrender.shot.timeline import still_timeline
from scrollrender.stills.canvas import PAPER

WINDOW_PX = 2048


def windows_in(area: Rect) -> Iterator[Rect]:
    """Cut an area into pieces that are small enough to draw, row by row."""
    for top in range(area.top, area.bottom, WINDOW_PX):
        for left in range(area.left, area.right, WINDOW_PX):
            yield Rect(
                left, top, min(left + WINDOW_PX, area.right), min(top + WINDOW_PX, area.bottom)
            )


def draw_area(
    shot: Shot, area: Rect, times_ms: Sequence[int], background: int | None = None
) -> Iterator[Colours]:
    """Yield the area at each time, in exact colours. Outside the level, all is zero."""
    bounds = shot.level.bounds
    count = len(times_ms)
    if not area.overlaps(bounds):
        yield from [np.zeros((area.height, area.width), np.uint32)] * count
        return
    inner = area.within(bounds)
    timeline = still_timeline(np.tile(inner.corner, (count, 1)), np.array(times_ms))
    timeline = replace(timeline, actors=standing(shot.timeline.actors, count))
    layers = without_parallax(shot.layers)
    plain = Shot(
        shot.level,
        Settings(background=background),
        layers,
        Framing((inner.width, inner.height)),
        timeline,
    )
    renderer = ShotRenderer(bake_shot(plain))
    margins = [
        (inner.top - area.top, area.bottom - inner.bottom),
        (inner.left - area.left, area.right - inner.right),
    ]
    for number in range(count):
        colours = renderer.frame(number).colours()
        yield colours if inner == area else np.pad(colours, margins)


def shrunk(picture: Colours, times: int, paper: int = PAPER) -> Colours:
    """Shrink a picture, and give what lies outside the level the paper's colour."""
    if (picture == picture[0, 0]).all():  # Most windows of a sparse level are of one colour.
        picture, times = picture[::times, ::times], 1
    shown = np.where(picture == 0, np.uint32(paper), picture)
    return from_channels(np.asarray(Image.fromarray(channels(shown)).reduce(times)))


def shrinkage(area: Rect, longest_side: int) -> int:
    """Return the power of two by which an area must shrink to come within a size."""
    return 1 << (-(-max(area.width, area.height) // longest_side) - 1).bit_length()


def level_overview(shot: Shot, longest_side: int, paper: int = PAPER) -> Colours:
    """Draw the whole level, shrunk to a size. A sky's middle colour stands in for the sky."""
    sky = shot.settings.sky
    background = sky[len(sky) // 2] if sky else shot.settings.background
    return shrunk_area(
        shot.level.bounds,
        longest_side,
        lambda window: next(draw_area(shot, window, [0], background)),
        paper,
    )


def shrunk_area(
    area: Rect, longest_side: int, draw: Callable[[Rect], Colours], paper: int = PAPER
) -> Colours:
    """Draw an area a window at a time, shrunk by a power of two to come within a size."""
    times = shrinkage(area, longest_side)
    rows = groupby(windows_in(area), lambda window: window.top)
    return np.block([[shrunk(draw(window), times, paper) for window in row] for _, row in rows])
