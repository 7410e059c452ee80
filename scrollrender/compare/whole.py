"""Looking at all of a level, a window at a time, so that its size does not matter.

One picture would miss what animations show later, and what a parallax layer keeps behind others. So
there is a pass for all layers and one for each other speed, at every moment that a frame begins.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from scrollrender.bake.clocks import STILL, make_clocks
from scrollrender.bake.cycles import ranges_in
from scrollrender.film.areas import LevelPass, draw_area, layers_at_speed, windows_in
from scrollrender.film.model import Film
from scrollrender.film.motion import layer_speeds
from scrollrender.geometry import Rect
from scrollrender.levels.model import Parallax
from scrollrender.notices import notice
from scrollrender.script.shot import Shot

HASH_DIGITS = 12
MOST_MOMENTS = 64
MOST_PIXELS = 1 << 30  # In a pass. A huge level gets fewer moments.


def distinct_shots(film: Film) -> Iterator[Shot]:
    seen = set()
    for number, placed in enumerate(film.shots):
        key = (placed.level_key, placed.settings.show_layer, placed.settings.hide_layer)
        if key not in seen:
            seen.add(key)
            yield film.shot(number)


def passes_over(*shots: Shot) -> list[LevelPass]:
    speeds = {speed for shot in shots for speed in layer_speeds(shot.layers)} - {Parallax()}
    area = Rect.union(shot.level.bounds for shot in shots)
    most = max(min(MOST_MOMENTS, MOST_PIXELS // (area.width * area.height)), 1)
    passes = []
    for speed in [None, *sorted(speeds)]:
        clocks = [make_clocks(layers_at_speed(shot, speed)) for shot in shots]
        ends = (one for clock in clocks for one in clock.ends_ms[STILL + 1 :])
        # One step tells the pixels that cycle from those that only look like them.
        steps = (one.first_step_ms for clock in clocks for one in clock.ranges)
        times = sorted({0, *steps, *(int(time) for one in ends for time in one[:-1])})
        if len(times) > most:
            notice(
                f"{shots[0].file}: the whole level is checked at {most} of {len(times)} moments."
            )
        passes.append(LevelPass(speed, tuple(times[:most])))
    return passes


def motions(shot: Shot) -> list[list[Any]]:
    """What no still picture shows: the layers' speeds, the animations' timings, and cycles."""
    speeds = sorted(layer_speeds(shot.layers) | {Parallax()})
    cycles = {
        (*one, *picture.palette[one.entries].tolist())
        for one, pictures in ranges_in(shot.layers).items()
        for picture in pictures
        if picture.palette is not None
    }
    return [
        [[float(part) + 0 for pair in speed for part in pair] for speed in speeds],
        sorted(make_clocks(shot.layers).numbers),
        *map(list, sorted(cycles)),  # Nothing for a level without, whose hash must not change.
    ]


def whole_hash(film: Film) -> str:
    hashed = hashlib.sha256()
    for shot in distinct_shots(film):
        hashed.update(json.dumps([shot.level.bounds, motions(shot)]).encode())
        for look in passes_over(shot):
            for window in windows_in(shot.level.bounds):
                for colours in draw_area(shot, window, look):
                    hashed.update(np.ascontiguousarray(colours).data)
    return hashed.hexdigest()[:HASH_DIGITS]
