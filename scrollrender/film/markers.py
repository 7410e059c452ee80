"""Shapes, points, texts and their names, drawn as the editor shows them."""

import math
import textwrap
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from operator import itemgetter

import numpy as np

from scrollrender.levels.model import Marker, Sprite
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.levels.sources import Sources
from scrollrender.overlays.fonts import read_font
from scrollrender.overlays.titles import Title, draw_title
from scrollrender.pixels.colours import BLACK, OPAQUE, pack
from scrollrender.pixels.geometry import Rect

USUAL_COLOUR = pack(255, 214, 64)
FRONT = math.inf  # Sorted by y, a marker then lies in front of all objects.
LONGEST_TEXT = 400
MOST_STEPS = 16  # A label further from its marker would not be taken for its name.
INDEX_CELL = 64
PIN = ("..#..", ".###.", "#####", ".###.", "..#..")


class Lettered:
    """The parts of a level that labels cover, so that no label is printed over another."""

    def __init__(self) -> None:
        self._boxes: dict[tuple[int, int], list[Rect]] = defaultdict(list)

    def take(self, wanted: Rect) -> Rect:
        """Return the nearest free box above or below this one, and mark it as covered."""
        rows = (sign * step for step in range(MOST_STEPS) for sign in (-1, 1))
        boxes = (wanted.moved(0, row * wanted.height) for row in rows)
        inside = (box for box in boxes if box.top >= min(wanted.top, 0))
        return self.cover(next(filter(self._is_free, inside), wanted))

    def cover(self, box: Rect) -> Rect:
        for cell in _cells(box):
            self._boxes[cell].append(box)
        return box

    def _is_free(self, box: Rect) -> bool:
        return not any(box.overlaps(one) for cell in _cells(box) for one in self._boxes[cell])


def _cells(box: Rect) -> Iterator[tuple[int, int]]:
    columns = range(box.left // INDEX_CELL, box.right // INDEX_CELL + 1)
    return product(columns, range(box.top // INDEX_CELL, box.bottom // INDEX_CELL + 1))


def marker_sprites(markers: Sequence[Marker], lettered: Lettered) -> list[Sprite]:
    """Return the markers as sprites, with the lines behind, so that none crosses a name."""
    lines, labels = [], []
    for marker in markers:
        colour = (USUAL_COLOUR if marker.colour is None else marker.colour) | OPAQUE
        box = Rect.around(marker.points)
        if marker.text:
            picture = _lettering(marker.text, colour, max(box.width, 64))
            lettered.cover(Rect.at(*box.corner, picture.width, picture.height))
            labels.append(Quad(picture, box.corner))
            continue
        if box.width <= 1 and box.height <= 1:
            box = lettered.cover(Rect.at(box.left - 2, box.top - 2, 5, 5))
            lines.append(Quad(_pin(colour), box.corner))
        else:
            for shade, shift in ((BLACK, 1), (colour, 0)):  # A shadow shows it on any art.
                lines += [one.moved(shift, shift) for one in _outline(marker, box, shade)]
        if marker.name:
            picture = _lettering(marker.name, colour, 256)
            x, y = (box.centre[0], box.top) if marker.closed else marker.points[0]
            top = y - picture.height - 1 if y > picture.height else y + 2  # It stays inside.
            left = max(x - picture.width // 2, min(x, 0))
            wanted = Rect.at(math.floor(left), math.floor(top), picture.width, picture.height)
            labels.append(Quad(picture, (left, top + lettered.take(wanted).top - wanted.top)))
    return [Sprite(FRONT, (quad,)) for quad in (*lines, *labels)]


def _outline(marker: Marker, box: Rect, colour: int) -> Iterator[Quad]:
    """Yield a marker's lines, a pixel wide. A closed shape keeps within its box."""
    right, bottom = (edge - 1 if marker.closed else edge for edge in box.far_corner)
    points = [(min(math.floor(x), right), min(math.floor(y), bottom)) for x, y in marker.points]
    for start, end in pairwise([*points, points[0]] if marker.closed else points):
        is_flat = abs(end[0] - start[0]) >= abs(end[1] - start[1])
        (x, y), (far_x, far_y) = sorted((start, end), key=itemgetter(0 if is_flat else 1))
        steps = max(abs(far_x - x), abs(far_y - y), 1)
        dx, dy = (far_x - x) / steps, (far_y - y) / steps
        if is_flat:
            yield Quad(_dot(colour), (x, y - dy / 2), (steps + 1, dy * (steps + 1)), (0, 1))
        else:
            yield Quad(_dot(colour), (x - dx / 2, y), (1, 0), (dx * (steps + 1), steps + 1))


@lru_cache(256)
def _dot(colour: int) -> Picture:
    return Picture.solid(colour, 1, 1)


@lru_cache(256)
def _pin(colour: int) -> Picture:
    return Picture(np.array([[colour * (sign == "#") for sign in row] for row in PIN], np.uint32))


@lru_cache(1024)
def _lettering(text: str, colour: int, width: int) -> Picture:
    title = Title(
        unicodedata.normalize("NFC", text[:LONGEST_TEXT]), read_font(None, Sources()), colour
    )
    letters = max(width // title.font.em, 1)
    lines = [line for part in title.text.splitlines() for line in textwrap.wrap(part, letters)]
    return Picture(draw_title(title, tuple(lines)))
