"""Shaking a camera whose path is already known."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Rect
from scrollrender.shot.framing import Framing, camera_limits
from scrollrender.shot.glide import HALF

# Each frame's jolt is turned this far from the one before, so it throws the camera back, and no
# pattern repeats even if an output drops frames.
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
SMOOTH_STEPS = 16  # A smooth jolt is in these parts of a pixel, so that all machines agree.


class Shake(NamedTuple):
    frames: range
    strength_px: float


def shaken(
    cameras: Floats, zooms: Floats, shakes: Sequence[Shake], bounds: Rect, framing: Framing
) -> Floats:
    """Return the cameras with their jolts. A jolt that would leave the level goes the other way."""
    strengths = _strengths(shakes, len(cameras))
    frames = np.flatnonzero(strengths)
    directions = np.column_stack([np.cos(frames * GOLDEN_ANGLE), np.sin(frames * GOLDEN_ANGLE)])
    directions /= np.abs(directions).max(axis=1, keepdims=True)
    steps = SMOOTH_STEPS if framing.smooth else 1
    jolts = np.round(directions * np.ceil(strengths[frames, np.newaxis] * steps)) / steps
    limits, steady = camera_limits(bounds, framing, zooms[frames]), cameras[frames]
    forth, back = (steady + jolts).clip(*limits), (steady - jolts).clip(*limits)
    jolted = np.where(abs(back - steady) > abs(forth - steady) + 1e-6, back, forth)
    result = cameras.copy()
    result[frames] = jolted if framing.smooth else np.floor(jolted + HALF)
    return result


def _strengths(shakes: Sequence[Shake], count: int) -> Floats:
    """Return each frame's strength. A shake dies away by its end, or gives way to the next."""
    strengths = np.zeros(count)
    starts = [*(one.frames.start for one in shakes), count]
    for (frames, strength_px), following in zip(shakes, starts[1:], strict=True):
        numbers = np.arange(frames.start, min(frames.stop, following))
        span = max(len(frames) - 1, 1)
        strengths[numbers] = strength_px * (span - (numbers - frames.start)) / span
    return strengths
