"""Walking a surface along one of its rows: stepping its edges, then reading its pixels."""

from typing import Any, NamedTuple

import numpy as np

from scrollrender.compose.surfaces import FRACTION_BITS, PLAIN, PLAYFIELD, Surfaces
from scrollrender.kernels.compiling import subroutine, wide
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import RGB_BITS


class Scenery(NamedTuple):
    """The surfaces, and the pixels that they read."""

    surfaces: Surfaces
    texels: Colours
    lanes: Bytes  # The playfields' indices, as bitplane DMA fetched them.


@subroutine
def step_edges(surface: Any, row: int) -> tuple[int, int]:
    """Return the columns of a surface's box at which one row starts and ends."""
    left, right = 0, surface.width
    for edge in range(surface.edge_count):
        start, slope = surface.edges[edge, 0] + row * surface.edges[edge, 2], surface.edges[edge, 1]
        if slope > 0:
            left = max(left, -(start // slope))
        elif slope < 0:
            right = min(right, start // -slope + 1)
        elif start < 0:
            right = 0
    return left, right


@subroutine
def read_run(
    scenery: Scenery, surface: Any, column: int, row: int, length: int, run: Colours, at: int
) -> None:
    """Read a row of a plain, textured or playfield surface into `run`, from index `at` on.

    Gathering pixels into wider writes is slower: see the benchmark `wide_writes`. Unsigned indices
    spare numba the test for negative ones.
    """
    texels, first = scenery.texels, surface.texels
    if surface.source == PLAYFIELD:
        lane, y = np.uint64(surface.lane), np.uint64(row)
        if surface.pitch == 1:
            for i in range(length):
                index = wide(scenery.lanes[lane, y, np.uint64(column + i)])
                run[np.uint64(at + i)] = texels[np.uint64(first + index)]
            return
        for i in range(length):
            index = 0
            for byte in range(surface.pitch):
                index |= wide(scenery.lanes[surface.lane + byte, y, column + i]) << 8 * byte
            run[at + i] = texels[first + index]
    elif surface.source == PLAIN:
        colour, slope = wide(texels[first]) & RGB_BITS, surface.intensity[1]
        intensity = surface.intensity[0] + row * surface.intensity[2] + column * slope
        for i in range(length):
            alpha = min(max((intensity + i * slope) >> FRACTION_BITS, 0), 255)
            run[np.uint64(at + i)] = colour | alpha << 24
    else:
        u_step, v_step, pitch = surface.u[1], surface.v[1], surface.pitch
        u = surface.u[0] + row * surface.u[2] + column * u_step
        v = surface.v[0] + row * surface.v[2] + column * v_step
        if v_step == 0:
            first += (v >> FRACTION_BITS) * pitch
            for i in range(length):
                run[np.uint64(at + i)] = texels[np.uint64(first + (u >> FRACTION_BITS))]
                u += u_step
            return
        for i in range(length):
            texel = first + (v >> FRACTION_BITS) * pitch + (u >> FRACTION_BITS)
            run[np.uint64(at + i)] = texels[np.uint64(texel)]
            u += u_step
            v += v_step
