"""Grey and RGB PNGs in which one colour is transparent.

Pillow compares the key with pixels that it has already scaled to 8 bits, which is right only at 8.
"""

from io import BytesIO
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scrollrender.levels.pictures import Picture
from scrollrender.pixels.rgba import from_channels

DEPTH_OFFSET = 24  # Where a PNG gives its bits a sample.


def has_colour_key(image: Image.Image) -> bool:
    return image.format == "PNG" and image.mode != "P" and "transparency" in image.info


def keyed_png(image: Image.Image, data: bytes) -> Picture:
    """Return the picture that was opened from `data`, with its key transparent."""
    depth = data[DEPTH_OFFSET]
    brightest = 2**depth - 1
    samples = np.atleast_3d(_samples(image, data, depth))
    is_key = (samples == np.array(image.info["transparency"]) & brightest).all(axis=-1)
    rgba = np.empty((*is_key.shape, 4), np.uint8)
    rgba[..., :3] = samples >> 8 if depth == 16 else samples * (255 // brightest)
    rgba[..., 3] = np.where(is_key, np.uint8(0), np.uint8(255))
    return Picture(from_channels(rgba))


def _samples(image: Image.Image, data: bytes, depth: int) -> NDArray[Any]:
    """Return the samples as the file stores them."""
    if depth < 8:
        return np.asarray(image.convert("L")) >> (8 - depth)
    if depth == 16 and image.mode == "RGB":
        # Pillow keeps only the high bytes. Told that the order is reversed, it keeps the low ones.
        with Image.open(BytesIO(data), formats=["PNG"]) as low:
            low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
            return np.asarray(image).astype(np.uint16) << 8 | np.asarray(low)
    return np.asarray(image)
