"""Mixing two pictures of one size, as a dissolve does."""

import math

import numpy as np

from scrollrender.kernels.compiling import kernel, wide
from scrollrender.pixels.alpha import premultiplied, straightened
from scrollrender.pixels.arrays import Bytes
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import channels

SHARE_BITS = 16


def mixed_frames(old: Frame, new: Frame, share: float) -> Frame:
    """Mix two frames' sRGB values, taking this share from the new frame."""
    scale = math.gcd(old.scale, new.scale)
    pictures = [Frame(one.colours()).enlarged(one.scale // scale).pixels for one in (old, new)]
    has_alpha = old.has_alpha or new.has_alpha
    if has_alpha:
        pictures = list(map(premultiplied, pictures))
    rows, columns = np.min([picture.shape for picture in pictures], axis=0)
    first, second = (channels(picture[:rows, :columns]).ravel() for picture in pictures)
    mixed = np.empty((rows, columns), np.uint32)
    _mix(first, second, round(share * (1 << SHARE_BITS)), mixed.view(np.uint8).ravel())
    return Frame(straightened(mixed) if has_alpha else mixed, None, scale, new.size, has_alpha)


@kernel
def _mix(old: Bytes, new: Bytes, share: int, mixed: Bytes) -> None:
    rest = (1 << SHARE_BITS) - share
    for i in range(len(mixed)):
        # The margin rounds up a half that the share's own rounding has left short.
        mixed[i] = np.uint32(wide(old[i]) * rest + wide(new[i]) * share + 0x8080) >> SHARE_BITS
