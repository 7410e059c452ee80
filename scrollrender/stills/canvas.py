"""The blank picture on which a diagram's frames, boxes and text are drawn."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from scrollrender.overlays.labels import LETTER_WIDTH, label_face
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import pack, unpack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Rect, Size
from scrollrender.pixels.rgba import channels, from_channels

PAPER, INK, FAINT = pack(16, 18, 28), pack(230, 232, 240), pack(140, 146, 166)
LINE_HEIGHT = 12
ABOVE_LETTERS = 2  # The blank rows at the top of a line of text.


class Canvas:
    """A diagram that is being drawn. Positions are in its own pixels."""

    def __init__(self, size: Size) -> None:
        self._image = Image.new("RGB", size, unpack(PAPER)[:3])
        self._draw = ImageDraw.Draw(self._image)

    def paste(self, colours: Colours, x: int, y: int) -> None:
        self._image.paste(Image.fromarray(channels(colours)), (x, y))

    def text(self, text: str, x: int, y: int, colour: int = INK) -> None:
        """Write a line of text whose top left corner is at x, y."""
        corner, ink = (x, y + ABOVE_LETTERS), unpack(colour)[:3]
        if text.isascii() and text.isprintable():
            # FreeType is too slow to letter each frame of an x-ray anew.
            letters = _ascii_letters()[:, [ord(letter) - ord(" ") for letter in text]]
            self._draw.bitmap(corner, Image.fromarray(letters.reshape(LETTER_WIDTH, -1)), ink)
        else:
            self._draw.text(corner, text, ink, label_face())

    def fill(self, area: Rect, colour: int) -> None:
        self._image.paste(unpack(colour)[:3], area)

    def line(self, points: Sequence[tuple[int, int]], colour: int) -> None:
        self._draw.line(points, unpack(colour)[:3])

    def outline(self, area: Rect, colour: int) -> None:
        """Draw a box just outside `area`."""
        self._draw.rectangle(
            (area.left - 1, area.top - 1, area.right, area.bottom), outline=unpack(colour)[:3]
        )

    def frame(self) -> Frame:
        return Frame(from_channels(np.asarray(self._image.convert("RGBA"))))


@cache
def _ascii_letters() -> Bytes:
    """Return the ink of the printable ASCII letters, indexed by row, letter and column.

    Each of these letters keeps within its square, which not all others do.
    """
    letters = "".join(map(chr, range(ord(" "), ord("~") + 1)))
    strip = Image.new("L", (len(letters) * LETTER_WIDTH, LETTER_WIDTH))
    ImageDraw.Draw(strip).text((0, 0), letters, 255, label_face())
    return np.asarray(strip).reshape(LETTER_WIDTH, len(letters), LETTER_WIDTH)
