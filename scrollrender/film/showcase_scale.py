"""The scale of a shot that the showcase directs: a room is whole, and a map's void out of view."""

import math
from collections.abc import Sequence
from dataclasses import replace
from operator import gt, truediv

from scrollrender.levels.backdrops import backdrop_height
from scrollrender.levels.model import Layer, Level
from scrollrender.pixels.geometry import Size
from scrollrender.script.commands.overlays import lacks_path
from scrollrender.script.commands.showcase import Showcase
from scrollrender.script.notes import ScriptNotes
from scrollrender.script.parsed import Script
from scrollrender.settings.options import Settings
from scrollrender.settings.presets import ANIMATION_PRESETS
from scrollrender.shot.framing import Framing
from scrollrender.shot.sizing import frame_level
from scrollrender.shot.suited_scale import (
    SCALES,
    closer_scales,
    is_too_close,
    room_scale,
    suited_scale,
)
from scrollrender.showcase.outline import has_slanted_grid
from scrollrender.showcase.plan import scale_without_void

WIDER, WIDEST = 0.5, 0.25  # The zooms for art that is too large for the picture.
CLOSEST = 1.5  # How much closer than its game a showcase may come, to hide a backdrop's edge.
ROOM_SCREENS = 1.5  # A level up to this many of its game's screens wide and high is a room.


def frame_script(
    level: Level,
    layers: Sequence[Layer],
    script: Script,
    settings: Settings,
    why_no_zoom: str | None,
) -> Framing:
    """Return the framing for a script that does not zoom."""
    is_free = bool(settings.preset or script.is_default) and not (settings.scale or settings.view)
    if not (settings.size and is_free and _showcase_is_the_path(script)):
        return frame_level(level, layers, settings, why_no_zoom)
    scale = _showcase_scale(
        level, layers, settings.size, is_video=settings.preset not in ANIMATION_PRESETS
    )
    framing = frame_level(level, layers, replace(settings, scale=scale), why_no_zoom)
    may_widen = scale == 1 and not why_no_zoom
    zoom = _opening_zoom(level, layers, settings.size) if may_widen else 1.0
    return framing._replace(suits_showcase=True, showcase_zoom=zoom)


def with_scale_noted(
    notes: ScriptNotes, level: Level, layers: Sequence[Layer], framing: Framing
) -> ScriptNotes:
    """Add `set scale` to the showcase's plain commands, if alone they would get another scale."""
    if not (framing.suits_showcase and framing.size):
        return notes
    if framing.scale == suited_scale(level, layers, framing.size):
        return notes
    *others, showcase = notes.expansions
    lines = [f"set scale {framing.scale}", *showcase.lines]
    return notes._replace(expansions=[*others, showcase._replace(lines=lines)])


def _showcase_is_the_path(script: Script) -> bool:
    others = [one for one in script.commands if not isinstance(one, Showcase)]
    return len(script.commands) - len(others) == 1 and lacks_path(others)


def _showcase_scale(level: Level, layers: Sequence[Layer], size: Size, *, is_video: bool) -> int:
    whole = room_scale(level, layers, size)
    if level.viewport and max(map(truediv, level.size, level.viewport)) > ROOM_SCREENS:
        whole = None
    if whole and not has_slanted_grid(layers):
        return whole
    usual = suited_scale(level, layers, size)
    if level.viewport and not whole:
        usual = _game_scale(level, layers, level.viewport, size) or usual
    if clear := scale_without_void(level, layers, size, closer_scales(level, size, usual)):
        return int(clear)
    filling = math.ceil(max(side / own for side, own in zip(size, level.size, strict=True)))
    if not whole and not is_video and filling == usual + 1:
        return filling  # Only video suffers from an odd scale, and this one loses the bars.
    return whole or usual


def _game_scale(level: Level, layers: Sequence[Layer], viewport: Size, size: Size) -> int | None:
    """Return the scale that shows about as much as the game does, unless that brings in bars."""
    wanted = size[1] / viewport[1]
    scale = int(_nearest(SCALES, wanted))
    reach = backdrop_height(layers)
    # A view that is taller than the game's must not show where the sky ends.
    if reach is not None and max(reach, viewport[1]) < size[1] / scale:
        scale = next((one for one in SCALES if wanted <= one <= CLOSEST * wanted), scale)
    return None if any(map(gt, (size[0] / scale, size[1] / scale), level.size)) else scale


def _nearest(choices: Sequence[float], wanted: float) -> float:
    return min(choices, key=lambda one: abs(math.log(one / wanted)))


def _opening_zoom(level: Level, layers: Sequence[Layer], size: Size) -> float:
    if not level.viewport:
        return WIDER if _needs_wider_view(level, layers, size) else 1.0
    filling = max(map(truediv, size, level.size))
    zooms = [1.0, *(zoom for zoom in (WIDER, WIDEST) if zoom >= filling)]
    return _nearest(zooms, size[1] / level.viewport[1])


def _needs_wider_view(level: Level, layers: Sequence[Layer], size: Size) -> bool:
    """Say whether scale 1 is too close, and a wider view brings in neither bars nor void."""
    view = (size[0] / WIDER, size[1] / WIDER)
    if any(map(gt, view, level.size)) or not is_too_close(level, layers, size):
        return False
    return not has_slanted_grid(layers) or bool(scale_without_void(level, layers, size, [WIDER]))
