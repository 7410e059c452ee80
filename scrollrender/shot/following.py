"""A camera that follows something as a game's would: it looks ahead, and does not bob."""

import math
from fractions import Fraction

import numpy as np

from scrollrender.pixels.arrays import Flags, Floats

LEAD_S = 0.55  # The camera aims at where its subject will be this much later,
MOST_LEAD = 0.18  # but no further ahead than this share of the view.
CALM_S = (0.22, 0.3)  # Moves across and down are blurred over about this time.
SAFE = 0.4  # The subject stays within this share of the view from its middle.
EASE_S, LONGEST_EASE_S = 0.7, 2.0


def frames_around(fps: Fraction) -> int:
    """Return how many frames before and after its own the camera's path depends on."""
    return math.ceil(3 * fps)


def followed(
    centred: Floats, airborne: Flags, view: Floats, limits: tuple[Floats, Floats], fps: Fraction
) -> Floats:
    """Return a calm path, from the camera positions that would centre the subject in each frame."""
    frames, rate = np.arange(len(centred)), float(fps)
    grounded = centred.copy()
    if not airborne.all():  # A leap counts as a straight line from its start to its end.
        grounded[:, 1] = np.interp(frames, frames[~airborne], centred[~airborne, 1])
    fastest = np.abs(np.diff(grounded, axis=0, prepend=grounded[:1])).max(axis=0)
    axes = []
    for axis, calm_s in enumerate(CALM_S):
        lead = min(LEAD_S * rate, MOST_LEAD * view[axis] / max(fastest[axis], 1e-9))
        ahead = np.interp(frames + lead, frames, grounded[:, axis])
        least, most = centred[:, axis] - SAFE * view[axis], centred[:, axis] + SAFE * view[axis]
        calm = _blurred(ahead.clip(limits[0][axis], limits[1][axis]), calm_s * rate)
        # A long fall would leave the view. The correction is blurred too, so that it does not jerk.
        for spread in (calm_s * rate / 2, calm_s * rate / 6):
            calm = calm + _blurred(calm.clip(least, most) - calm, spread)
        axes.append(calm)
    return np.column_stack(axes)


def eased_into(
    path: Floats, position: Floats, velocity: Floats, view: Floats, fps: Fraction
) -> Floats:
    """Join a path from the camera's own position and velocity. Its first row is the present."""
    gap = position - path[0]
    seconds = min(EASE_S * (1 + float(np.abs(gap / view).max())), LONGEST_EASE_S)
    frames = max(seconds * float(fps), 1)
    done = np.minimum(np.arange(len(path)) / frames, 1)[:, np.newaxis]
    drift = (velocity - (path[1] - path[0])) * frames
    # These are the Hermite curves that start with that gap and that drift, and end with neither.
    return path + (1 - done) ** 2 * (gap * (1 + 2 * done) + drift * done)


def _blurred(values: Floats, spread: float) -> Floats:
    reach = math.ceil(2.5 * spread)
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / max(spread, 1e-9)) ** 2)
    return np.convolve(np.pad(values, reach, "edge"), weights / weights.sum(), "valid")
