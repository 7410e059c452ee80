"""Arrays of colours. `colours.py` has single ones, and needs no NumPy."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrollrender.pixels.arrays import Bytes, Colours, Ints
from scrollrender.pixels.colours import OPAQUE


def channels(colours: Colours) -> Bytes:
    """Return the same pixels with a last axis of red, green, blue and alpha."""
    return np.ascontiguousarray(colours)[..., np.newaxis].view(np.uint8)


def from_channels(rgb_or_rgba: NDArray[Any]) -> Colours:
    rgba = np.full((*rgb_or_rgba.shape[:-1], 4), 255, np.uint8)
    rgba[..., : rgb_or_rgba.shape[-1]] = rgb_or_rgba
    return rgba.view(np.uint32)[..., 0]


def from_rgb12(words: NDArray[Any]) -> Colours:
    """Convert colour register values, $0RGB, to opaque colours."""
    nibbles = words[..., np.newaxis] >> np.array([8, 4, 0]) & 15
    return from_channels(nibbles * 17)


def to_rgb12(colours: Colours) -> Ints:
    nibbles = (channels(colours).astype(np.int64) + 8) // 17
    return nibbles[..., 0] << 8 | nibbles[..., 1] << 4 | nibbles[..., 2]


def over(colours: Colours, background: int) -> Colours:
    """Return what translucent colours look like in front of an opaque one."""
    front = channels(colours).astype(np.int64)
    back = channels(np.array([background], np.uint32))[0].astype(np.int64)
    alpha = front[..., 3:]
    return from_channels((front * alpha + back * (255 - alpha) + 127) // 255) | np.uint32(OPAQUE)


def has_partial_alpha(colours: Colours) -> bool:
    alpha = colours >> 24
    return bool(((alpha != 0) & (alpha != 255)).any())
