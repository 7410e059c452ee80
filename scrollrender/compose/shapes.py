"""Setting up polygons: textured parallelograms, and shaded outlines."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from scrollrender.compose.surfaces import ONE, Linear, Shape
from scrollrender.pixels.geometry import SAMPLE_POINT, Point, Rect, Size, round_half_up

SUBPIXELS = 16  # A shaded polygon's corners are snapped to these.
NOTHING = Shape(Rect(0, 0, 0, 0))

Corner = tuple[int, int]  # A point in subpixels.
Ramp = tuple[Point, Point]  # A value is zero at the first, and changes by the second per pixel.


def _linear(box: Rect, ramp: Ramp, start: float = 0.0) -> Linear:
    (x, y), (across, down) = ramp
    first = start + (box.left + SAMPLE_POINT - x) * across + (box.top + SAMPLE_POINT - y) * down
    return math.floor(first * ONE), round(across * ONE), round(down * ONE)


def _fits(shape: Shape) -> bool:
    """Return whether 64 bits hold every value. Only slivers far thinner than a pixel fail."""
    reach = shape.box.width + shape.box.height + 2
    values = (*shape.edges, shape.u, shape.v, shape.intensity)
    return all(
        abs(start) + reach * max(abs(across), abs(down)) < 1 << 62 for start, across, down in values
    )


def parallelogram(size: Size, origin: Point, across: Point, down: Point) -> Shape:
    """Return the shape of a texture at `origin`, whose texels step by `across` and `down`."""
    area = across[0] * down[1] - across[1] * down[0]
    if abs(area) < 1e-12:
        return NOTHING
    xs, ys = (
        [
            origin[axis] + u * across[axis] + v * down[axis]
            for u in (0, size[0])
            for v in (0, size[1])
        ]
        for axis in (0, 1)
    )
    box = Rect(*(round_half_up(edge) for edge in (min(xs), min(ys), max(xs), max(ys))))
    u = _linear(box, (origin, (down[1] / area, -down[0] / area)))
    v = _linear(box, (origin, (-across[1] / area, across[0] / area)))
    # The edges are the texture's own bounds, so no pixel inside can read outside it.
    edges = [
        u,
        (size[0] * ONE - 1 - u[0], -u[1], -u[2]),
        v,
        (size[1] * ONE - 1 - v[0], -v[1], -v[2]),
    ]
    shape = Shape(box, [edge for edge in edges if _cuts(edge, box)], u, v)
    return shape if _fits(shape) else NOTHING


def _cuts(edge: Linear, box: Rect) -> bool:
    start, across, down = edge
    return start + min(across * (box.width - 1), 0) + min(down * (box.height - 1), 0) < 0


def _snapped(point: Point) -> Corner:
    return round_half_up(point[0] * SUBPIXELS), round_half_up(point[1] * SUBPIXELS)


def _edge(box: Rect, start: Corner, end: Corner) -> Linear:
    """Return a value that is positive to the right of the line from `start` to `end`.

    A pixel on an edge that two polygons share goes to only one of them.
    """
    across, down = start[1] - end[1], end[0] - start[0]
    x, y = (corner * SUBPIXELS + SUBPIXELS // 2 for corner in box.corner)
    owns_ties = (across, down) > (0, 0)
    first = (x - start[0]) * across + (y - start[1]) * down
    if not owns_ties:
        first -= 1
    return first, across * SUBPIXELS, down * SUBPIXELS


def _box_around(corners: Sequence[Corner]) -> Rect:
    return Rect.around((x / SUBPIXELS, y / SUBPIXELS) for x, y in corners)


def shaded_outline(
    source: Point, outline: Sequence[Point], at_source: float, at_far_end: float
) -> Iterator[Shape]:
    """Split any polygon, even a crossed one, into trapezoids shaded away from `source`."""
    dx, dy = (
        sum(point[axis] for point in outline) / len(outline) - source[axis] for axis in (0, 1)
    )
    far = max((x - source[0]) * dx + (y - source[1]) * dy for x, y in outline)
    slope = (at_far_end - at_source) / far if far > 1e-9 else 0
    corners = [_snapped(point) for point in outline]
    sides = [(a, b) if a[1] < b[1] else (b, a) for a, b in pairwise([*corners, corners[0]])]
    # A side joins the spanning ones at its first row, and leaves them at its last.
    toggled: dict[int, set[int]] = defaultdict(set)
    for number, side in enumerate(sides):
        for _, y in side:
            toggled[_first_row(y)] ^= {number}
    numbers: set[int] = set()
    for top, bottom in pairwise(sorted(toggled)):
        numbers ^= toggled[top]
        spanning = [sides[number] for number in sorted(numbers)]
        for rows, left, right in _trapezoids(spanning, top, bottom):
            box = _box_around([*left, *right])._replace(top=rows.start, bottom=rows.stop)
            edges = [_edge(box, *left[::-1]), _edge(box, *right)]
            intensity = _linear(box, (source, (dx * slope, dy * slope)), at_source + 0.5)
            if _fits(shape := Shape(box, edges, intensity=intensity)):
                yield shape


def _first_row(subpixel_y: int) -> int:
    """Return the first pixel row whose centre is not above this subpixel row."""
    return -((SUBPIXELS // 2 - subpixel_y) // SUBPIXELS)


Side = tuple[Corner, Corner]


def _trapezoids(sides: list[Side], top: int, bottom: int) -> Iterator[tuple[range, Side, Side]]:
    def x_at(side: Side, row: int) -> float:
        (x0, y0), (x1, y1) = side
        return x0 + (x1 - x0) * ((row + 0.5) * SUBPIXELS - y0) / (y1 - y0)

    sides = sorted(sides, key=lambda side: (x_at(side, top), x_at(side, bottom - 1)))
    if any(x_at(left, bottom - 1) > x_at(right, bottom - 1) for left, right in pairwise(sides)):
        middle = (top + bottom) // 2  # Sides cross somewhere here.
        yield from _trapezoids(sides, top, middle)
        yield from _trapezoids(sides, middle, bottom)
    else:
        for left, right in zip(sides[::2], sides[1::2], strict=True):
            yield range(top, bottom), left, right
