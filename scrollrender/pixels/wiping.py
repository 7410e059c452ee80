"""Joining two pictures of one size at an upright edge, as a wipe does."""

import math

import numpy as np

from scrollrender.pixels.frame import Frame


def wiped_frames(old: Frame, new: Frame, edge_px: int) -> Frame:
    """Return the new frame to the left of the edge, which is in output pixels, and then the old."""
    scale = math.gcd(old.scale, new.scale, edge_px)
    right, left = (Frame(one.colours()).enlarged(one.scale // scale).pixels for one in (old, new))
    rows, columns = np.minimum(left.shape, right.shape)
    edge = min(edge_px // scale, columns)
    joined = np.hstack([left[:rows, :edge], right[:rows, edge:columns]])
    return Frame(joined, None, scale, new.size, old.has_alpha or new.has_alpha)
