"""A picture to lay out frames, boxes and crisp text on."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import pack, unpack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Rect, Size
from scrollrender.pixels.rgba import channels, from_channels

PAPER, INK, FAINT = pack(16, 18, 28), pack(230, 232, 240), pack(140, 146, 166)
LETTER_WIDTH, LINE_HEIGHT = 6, 12

_FONT = ImageFont.load_default_imagefont()  # A bitmap font, so no pixel is half lit.


class Canvas:
    def __init__(self, size: Size) -> None:
        self._image = Image.new("RGB", size, unpack(PAPER)[:3])
        self._draw = ImageDraw.Draw(self._image)

    def paste(self, colours: Colours, x: int, y: int) -> None:
        self._image.paste(Image.fromarray(channels(colours)), (x, y))

    def text(self, text: str, x: int, y: int, colour: int = INK) -> None:
        drawable = text.encode("latin-1", "replace").decode("latin-1")  # All that the font has.
        self._draw.text((x, y), drawable, unpack(colour)[:3], _FONT)

    def fill(self, area: Rect, colour: int) -> None:
        self._image.paste(unpack(colour)[:3], area)

    def line(self, points: Sequence[tuple[int, int]], colour: int) -> None:
        self._draw.line(points, unpack(colour)[:3])

    def outline(self, area: Rect, colour: int) -> None:
        """Just outside `area`."""
        self._draw.rectangle(
            (area.left - 1, area.top - 1, area.right, area.bottom), outline=unpack(colour)[:3]
        )

    def frame(self) -> Frame:
        return Frame(from_channels(np.asarray(self._image)))
