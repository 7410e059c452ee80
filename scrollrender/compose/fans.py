"""Setting up a shaded fan's triangles all at once, since every round light has dozens."""

from collections.abc import Sequence

import numpy as np

from scrollrender.compose.shapes import SUBPIXELS
from scrollrender.compose.surfaces import ONE, SURFACE, Surfaces
from scrollrender.pixels.arrays import Flags, Floats, Ints
from scrollrender.pixels.geometry import SAMPLE_POINT, Point


def fan_triangles(centre: Point, rim: Sequence[Point], at_centre: float, at_rim: float) -> Surfaces:
    """Split a convex outline into triangles, with intensities from 0 to 255 at their corners."""
    corners, areas = _clockwise_triangles(centre, rim)
    near, far = corners.min(axis=1) // SUBPIXELS, -(-corners.max(axis=1) // SUBPIXELS)
    sizes, normals = far - near, _normals(corners)

    steps = normals[:, 1] * -((at_rim - at_centre) * SUBPIXELS / areas)[:, np.newaxis]
    rises = (near + SAMPLE_POINT - centre) * steps
    starts = at_centre + 0.5 + rises[:, 0] + rises[:, 1]
    intensity = np.column_stack([np.floor(starts * ONE), np.rint(steps * ONE)])
    fits = _fit(intensity, sizes)

    triangles = np.zeros(len(corners), SURFACE)
    triangles["left"], triangles["top"] = near.T
    triangles["width"], triangles["height"] = sizes.T
    triangles["edge_count"] = 3
    triangles["edges"][:, :3, 0] = _edge_starts(corners, normals, near)
    triangles["edges"][:, :3, 1:] = normals * SUBPIXELS
    triangles["intensity"][fits] = intensity[fits]
    return triangles if fits.all() else triangles[fits]


def _clockwise_triangles(centre: Point, rim: Sequence[Point]) -> tuple[Ints, Ints]:
    """Return each triangle's corners in subpixels, the centre first, and its doubled area."""
    points = np.floor(np.array([centre, *rim, rim[0]]) * SUBPIXELS + 0.5).astype(np.int64)
    corners = np.empty((len(rim), 3, 2), np.int64)
    corners[:, 0], corners[:, 1], corners[:, 2] = points[0], points[1:-1], points[2:]
    x, y = (points[1:] - points[0]).T
    areas = x[:-1] * y[1:] - y[:-1] * x[1:]
    corners[areas < 0, 1:] = corners[areas < 0, :0:-1]
    return corners[areas != 0], abs(areas[areas != 0])


def _normals(corners: Ints) -> Ints:
    """Return a vector for each side, which points into its triangle."""
    sides = corners[:, [1, 2, 0]] - corners
    return sides[..., ::-1] * (-1, 1)


def _edge_starts(corners: Ints, normals: Ints, near: Ints) -> Ints:
    """Return each edge's value at its box's first pixel. Only one triangle owns a shared edge."""
    first_pixels = near[:, np.newaxis] * SUBPIXELS + SUBPIXELS // 2
    across, down = normals[..., 0], normals[..., 1]
    owns_ties = np.where(across == 0, down, across) > 0
    starts: Ints = ((first_pixels - corners) * normals).sum(axis=2)
    return np.where(owns_ties, starts, starts - 1)


def _fit(intensity: Floats, sizes: Ints) -> Flags:
    """Say where 64 bits hold every value. Only slivers far thinner than a pixel fail."""
    steepest = abs(intensity[:, 1:]).max(axis=1)
    fits: Flags = abs(intensity[:, 0]) + (sizes.sum(axis=1) + 2) * steepest < 2.0**62
    return fits
