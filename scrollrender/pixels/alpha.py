"""Arithmetic on frames that are partly transparent.

Such a frame keeps its colours straight, so that a translucent pixel over nothing stays exact.
Whatever averages pixels premultiplies them first, or clear pixels would darken their neighbours.
"""

import numpy as np
from PIL import Image

from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import OPAQUE, RGB_BITS, unpack
from scrollrender.pixels.rgba import channels, from_channels


def premultiplied(colours: Colours) -> Colours:
    return from_channels(np.asarray(Image.fromarray(channels(colours)).convert("RGBa")))


def straightened(colours: Colours) -> Colours:
    """Undo `premultiplied`. A clear pixel comes out as zero."""
    colours = np.where(colours >> 24, colours, np.uint32(0))
    partial = (colours < OPAQUE) & (colours != 0)
    parts = channels(colours[partial]).astype(np.uint32)
    alpha = parts[:, 3:]
    parts[:, :3] = np.minimum((parts[:, :3] * 255 + alpha // 2) // alpha, 255)
    colours[partial] = from_channels(parts)
    return colours


def with_alpha_of(colours: Colours, grey: Colours) -> Colours:
    """Return the colours, with the red of `grey` as their alpha."""
    return colours & np.uint32(RGB_BITS) | grey << np.uint32(24)


def shaded(colours: Colours, tint: int, brightness: float) -> Colours:
    """Multiply the colours by a tint, which includes a fade to this brightness.

    The fade is a black veil, so that it also darkens whatever the picture is later laid over.
    """
    parts = channels(colours).astype(np.float32)
    alpha = 255 - np.float32(brightness) * (255 - parts[..., 3:])
    factors = np.array(unpack(tint)[:3], np.float32) / 255
    parts[..., :3] *= factors * (parts[..., 3:] / np.maximum(alpha, 1))
    parts[..., 3:] = alpha
    result = from_channels(parts + 0.5)
    return np.where(result >> 24, result, np.uint32(0))
