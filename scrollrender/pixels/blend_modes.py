"""What each blend mode makes of two opaque components, from 0 to 1."""

from collections.abc import Callable

import numpy as np

from scrollrender.pixels.arrays import Colours, Floats
from scrollrender.pixels.rgba import channels, from_channels

FADED_ADD = "faded add"  # The sum is clipped first, and then mixed with what was there.


def _add(front: Floats, back: Floats) -> Floats:
    return np.minimum(front + back, 1)


def _hard_light(front: Floats, back: Floats) -> Floats:
    return np.where(front <= 0.5, 2 * front * back, 1 - 2 * (1 - front) * (1 - back))


def _soft_light(front: Floats, back: Floats) -> Floats:
    lifted = np.where(back <= 0.25, ((16 * back - 12) * back + 4) * back, np.sqrt(back))
    return back + (2 * front - 1) * np.where(front <= 0.5, back * (1 - back), lifted - back)


# W3C Compositing and Blending, section 10.1.
BLEND_FUNCTIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "normal": lambda front, back: front,
    "add": _add,
    FADED_ADD: _add,
    "multiply": np.multiply,
    "screen": lambda front, back: front + back - front * back,
    "overlay": lambda front, back: _hard_light(back, front),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda front, back: np.minimum(back / np.maximum(1 - front, 1e-9), 1),
    "color-burn": lambda front, back: 1 - np.minimum((1 - back) / np.maximum(front, 1e-9), 1),
    "hard-light": _hard_light,
    "soft-light": _soft_light,
    "difference": lambda front, back: np.abs(front - back),
    "exclusion": lambda front, back: front + back - 2 * front * back,
}


def faded_blend(colours: Colours, blend: str, fade: float) -> tuple[Colours, str]:
    """Return the colours and the mode to draw with. Their alpha includes the opacity `fade`.

    Only in `add` do the two differ: a pixel's own alpha acts before clipping, and `fade` after.
    """
    if blend != "add" or not 0 < fade < 1:
        return colours, blend
    rgba = channels(colours).astype(np.float64)
    strength = max(round(255 * fade), 1)
    rgba[..., :3] *= np.minimum(rgba[..., 3:] / strength, 1)
    rgba[..., 3] = np.where(rgba[..., 3] > 0, strength, 0)
    return from_channels(rgba.round()), FADED_ADD
