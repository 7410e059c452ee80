"""Making a shot of a level that is loaded and a script that is parsed."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from operator import gt

import numpy as np

from scrollrender.bake.clocks import cycles_in, make_clocks
from scrollrender.film.faults import fault_notices
from scrollrender.film.ground import solid_layers, with_actors
from scrollrender.film.layers import shown_layers, with_shown_places
from scrollrender.film.showcase_scale import frame_script, with_scale_noted
from scrollrender.levels.model import Layer, Level
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import collected_notices, muted, notice
from scrollrender.messages.omissions import merged
from scrollrender.script.cast import Props
from scrollrender.script.commands.acting import Action
from scrollrender.script.commands.effects import PlaySound
from scrollrender.script.commands.overlays import ShowOverlay, lacks_path
from scrollrender.script.director import ZoomsUnframed
from scrollrender.script.notes import ScriptNotes
from scrollrender.script.parsed import Script
from scrollrender.script.parser import parse_script
from scrollrender.script.performing import perform_script
from scrollrender.settings.limits import FRAMES, WHOLE_PIXELS, WHOLE_SIDE
from scrollrender.settings.options import Settings
from scrollrender.shot.clips import dressed
from scrollrender.shot.loops import looped
from scrollrender.shot.model import Shot
from scrollrender.shot.sizing import zoom_obstacle
from scrollrender.shot.timeline import Timeline
from scrollrender.wayfinding.model import JumpReach

NO_ZOOM_ON_HARDWARE = "a real Amiga cannot zoom. Give a path without it."
LONGEST_WHOLE_MS = 10_000


def make_shot(
    level: Level, script: Script, settings: Settings, *, on_hardware: bool = False
) -> tuple[Shot, ScriptNotes]:
    """`on_hardware` keeps to what a real machine's scroller can follow."""
    level = with_shown_places(level, settings)
    direct = _whole_shot if settings.whole else _directed
    shot, notes = direct(level, script, settings, on_hardware)
    if settings.loop or (settings.whole and not _sets_the_time(script)):
        shot = replace(shot, timeline=looped(shot.timeline, settings.fps))
        mention_retiming(level, shot.layers, shot.timeline)
    return _with_dressed_actors(shot), notes


def _with_dressed_actors(shot: Shot) -> Shot:
    """Clips are chosen last, so that on a loop's way back an actor faces the way that it goes."""
    timeline = shot.timeline
    actors = [dressed(one, timeline.times_ms, timeline.loop_ms) for one in timeline.actors]
    return replace(
        shot, layers=with_actors(shot.layers, actors), timeline=replace(timeline, actors=actors)
    )


def _directed(
    level: Level, script: Script, settings: Settings, on_hardware: bool
) -> tuple[Shot, ScriptNotes]:
    with collected_notices() as layer_notices:
        layers = shown_layers(level, settings)
    layer_notices += fault_notices(layers, settings)
    obstacle = NO_ZOOM_ON_HARDWARE if on_hardware else zoom_obstacle(settings)
    framing = frame_script(level, layers, script, settings, obstacle)
    props = Props(
        script.costumes,
        partial(solid_layers, level, settings),
        settings.gravity,
        JumpReach(*settings.reach),
    )
    try:
        with collected_notices() as path_notices:
            timeline, notes = perform_script(script, level, layers, framing, settings.fps, props)
    except ZoomsUnframed:
        smooth = replace(settings, motion="smooth")
        framing = frame_script(level, layers, script, smooth, None)._replace(zooms=True)
        path_notices = []
        timeline, notes = perform_script(script, level, layers, framing, settings.fps, props)
    notes = with_scale_noted(notes, level, layers, framing)
    if not framing.centres_small_levels and any(map(gt, framing.view, level.size)):
        view, size = ("{}x{}".format(*one) for one in (framing.view, level.size))
        path_notices.append(
            f"{level.file}: the {view} view is larger than the {size} level, so the background "
            "pads it. To set the picture's size instead, use --size."
        )
    of_layers = (layer.notices for layer in layers)
    for text in merged(chain(path_notices, layer_notices, level.notices, *of_layers), level.file):
        notice(text)
    return Shot(level, settings, layers, framing, timeline), notes


def _sets_the_time(script: Script) -> bool:
    """Say whether a whole level lasts as long as its commands, as films, titles and actors need."""
    has_timed_parts = any(
        isinstance(one, ShowOverlay | Action | PlaySound) for one in script.commands
    )
    return (bool(script.shots) or has_timed_parts) and not lacks_path(script.commands)


def _whole_shot(
    level: Level, script: Script, settings: Settings, on_hardware: bool
) -> tuple[Shot, ScriptNotes]:
    """Replace the path with a wait that has all of the level in view."""
    with muted():  # Notices about the written path do not apply.
        written, written_notes = _directed(level, script, settings, on_hardware)
    periods = [
        one for one in make_clocks(written.layers).periods_ms if cycles_in(LONGEST_WHOLE_MS, one)
    ]
    wait = f"wait {min(math.lcm(*periods), LONGEST_WHOLE_MS)}ms" if periods else ""
    timeline = written.timeline
    if _sets_the_time(script):
        wait = f"wait {len(timeline) - 1}f"
    if settings.size and any(map(gt, level.size, settings.size)):
        _check_shrinking(level, settings)
        # This zoom only gets the shot framed for zooming. `_zoomed_to_fit` sets the real one.
        wait, settings = f"zoom 1; {wait}", replace(settings, view=None)
    else:
        WHOLE_SIDE.check(max(level.size), level.file)
        scale = settings.scale or (None if settings.size else 1)
        settings = replace(settings, view=level.size, scale=scale, motion="pixel")
    shot, notes = _directed(
        level, parse_script(wait, "--whole", script.folder), settings, on_hardware
    )
    held = _zoomed_to_fit(shot) if shot.framing.zooms else shot.timeline
    if _sets_the_time(script):
        held = replace(
            held,
            tint=timeline.tint,
            brightness=timeline.brightness,
            veil=timeline.veil,
            journeys=timeline.journeys,
        )
    frames = np.arange(len(held)).clip(max=len(timeline) - 1 if _sets_the_time(script) else 0)
    held = replace(held, actors=[actor.in_frames(frames) for actor in timeline.actors])
    notes = notes._replace(
        overlay_requests=written_notes.overlay_requests, sound_requests=written_notes.sound_requests
    )
    return replace(shot, timeline=held, stitched=not shot.framing.zooms), notes


def _check_shrinking(level: Level, settings: Settings) -> None:
    WHOLE_PIXELS.check(math.prod(level.size), level.file)
    if settings.chipset != "none":
        raise ScrollRenderError(
            f"{level.file}: --whole must shrink it to fit the size, which --chipset "
            f"{settings.chipset} cannot do. Drop the chipset, or the size."
        )


def _zoomed_to_fit(shot: Shot) -> Timeline:
    """Return the timeline with all of the level in view. The bars beside it cost nothing."""
    extent, count = np.array(shot.framing.extent), len(shot.timeline)
    camera = shot.level.bounds.centre - extent / 2
    zoom = (extent / shot.level.size).min()
    return replace(
        shot.timeline, exact_camera=np.tile(camera, (count, 1)), zoom=np.full(count, zoom)
    )


def mention_retiming(level: Level, layers: Sequence[Layer], timeline: Timeline) -> None:
    loop_ms, periods = timeline.loop_ms or 1, make_clocks(layers).periods_ms
    speeds = {period: cycles_in(loop_ms, period) * period / loop_ms for period in periods}
    worst = max(speeds, key=lambda period: abs(speeds[period] - 1), default=None)
    if worst and len(timeline) > 1 and abs(speeds[worst] - 1) > 0.1:
        how = f"runs at {speeds[worst]:.0%} of its speed" if speeds[worst] else "stands still"
        length = f" of {worst / 1000:g} s" if worst < FRAMES.most * 1000 else ""
        notice(
            f"{level.file}: to fit a loop of {loop_ms / 1000:g} s, an animation{length} {how}. "
            "A longer loop changes animations less."
        )
