"""Choosing the scroller and the screen for a playfield's path."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.bake.groups import LayerGroup, Stacked
from scrollrender.bake.playfield import Playfield
from scrollrender.messages.errors import ScrollRenderError, UsageError
from scrollrender.pixels.arrays import Flags, Ints
from scrollrender.pixels.geometry import BLOCK
from scrollrender.scrollers import scroller_named
from scrollrender.scrollers.context import Screen, Scroller
from scrollrender.settings.options import Settings
from scrollrender.shot.model import Shot
from scrollrender.shot.sight import Sights, fetch_corners, fetch_sizes, sights_of

WAYS = {"x": "sideways", "y": "vertically"}


class ScrollPlan(NamedTuple):
    scroller: Scroller
    screen: Screen
    axes: str  # The axes on which the playfield moves.


def plan_scrolling(shot: Shot, sights: Sights, playfield: Playfield) -> ScrollPlan:
    """Choose a playfield's scroller, and a screen as large as any frame needs."""
    positions = fetch_corners(shot, sights, playfield.parallax)
    width, height = fetch_sizes(shot, sights).max(axis=0).tolist()
    moves = _first_moves(positions, shot.timeline.cuts)
    settings = shot.settings
    phase_x, phase_y = (positions % BLOCK).max(axis=0).tolist()
    screen = Screen(
        width,
        height,
        depth=playfield.depth,
        map_columns=playfield.block_map.shape[1],
        fetch=settings.fetch,
        interleaved=settings.layout == "interleaved",
        phase_x=phase_x,
        phase_y=phase_y,
    )
    return ScrollPlan(_choose_scroller(settings, moves, shot.file), screen, "".join(moves))


def check_scrolling(shot: Shot, stack: Sequence[Stacked]) -> None:
    """Raise the errors that `plan_scrolling` would, without baking the level."""
    sights = sights_of(shot)
    for parallax in {one.style.parallax for one in stack if isinstance(one, LayerGroup)}:
        moves = _first_moves(fetch_corners(shot, sights, parallax), shot.timeline.cuts)
        _choose_scroller(shot.settings, moves, shot.file)


def _first_moves(positions: Ints, cuts: Flags) -> dict[str, int]:
    """Return each axis on which a playfield scrolls, with the first frame in which it does."""
    moved = (np.diff(positions, axis=0) != 0) & ~cuts[1:, np.newaxis]
    return {
        axis: int(column.argmax()) + 1
        for axis, column in zip("xy", moved.T, strict=True)
        if column.any()
    }


def _choose_scroller(settings: Settings, moves: dict[str, int], subject: object) -> Scroller:
    name = settings.scroller
    if settings.layout == "planes":
        if name not in ("auto", "xlimited"):
            raise UsageError(f"--layout planes is for xlimited, not {name}. Drop one of the two.")
        name = "xlimited"
    elif name == "auto":
        name = "xylimited" if "y" in moves else "xlimited"
    scroller = scroller_named(name)
    for axis, frame in moves.items():
        if axis not in scroller.axes:
            option = "--layout planes" if settings.layout == "planes" else "--scroller"
            raise ScrollRenderError(
                f"{subject}: {name} cannot scroll {WAYS[axis]}, but the path does "
                f"in frame {frame:,}. Change the path, or leave out {option} to get xylimited."
            )
    return scroller
