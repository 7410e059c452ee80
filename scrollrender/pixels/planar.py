"""Planar pictures.

A planar picture is an array of 16-bit words shaped (rows, planes, words): interleaved, with bit 15
leftmost and plane 0 the lowest bit of the colour index.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.pixels.arrays import Bytes, Words


class MaskedPicture(NamedTuple):
    """A picture for the blitter to cut out. Each planeline ends in an empty word to shift into."""

    image: Words
    mask: Words  # The mask is repeated in every plane.


def depth_for(colours: int) -> int:
    """Return the number of bitplanes that this many colours need."""
    return max(1, (colours - 1).bit_length())


def to_planar(indices: NDArray[Any], depth: int) -> Words:
    """Split rows of colour indices, a multiple of 16 wide, into bitplanes."""
    rows, width = indices.shape
    planes = np.empty((rows, depth, width // 16), np.uint16)
    for plane in range(depth):
        bits = (indices >> plane).astype(np.uint8) & 1
        planes[:, plane] = np.packbits(bits.ravel()).view(">u2").reshape(rows, width // 16)
    return planes


def to_chunky(planelines: Bytes) -> NDArray[np.uint32]:
    """Join bitplanes as files hold them, in bytes shaped (rows, planes, bytes), into indices."""
    rows, depth, line_bytes = planelines.shape
    indices = np.zeros((rows, line_bytes * 8), np.uint32)
    for plane in range(depth):
        indices |= np.unpackbits(planelines[:, plane], axis=1).astype(np.uint32) << plane
    return indices
