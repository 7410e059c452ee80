"""Short texts on a diagram, in the pixel font."""

import unicodedata
from fractions import Fraction
from functools import cache, lru_cache

from PIL import Image
from PIL.ImageFont import FreeTypeFont

from scrollrender.levels.sources import Sources
from scrollrender.overlays.fonts import DEFAULT_EM, read_font
from scrollrender.overlays.titles import Title, draw_title
from scrollrender.pixels.colours import WHITE
from scrollrender.pixels.rgba import channels

LONGEST_LABEL = 40
LETTER_WIDTH = DEFAULT_EM  # Every letter of the font fills the same square.


@cache
def label_face() -> FreeTypeFont:
    """Return the font of all diagrams, at the size of its own pixels."""
    return read_font(None, Sources()).face()


def one_line(text: str) -> str:
    """Return a user's text on one line, with each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(256)
def label_image(text: str, colour: int = WHITE) -> Image.Image:
    """Draw a short text with an outline, so that it can be read on any picture."""
    line = one_line(text)[:LONGEST_LABEL]
    title = Title(line, read_font(None, Sources()), colour)
    return Image.fromarray(channels(draw_title(title, (line,))))


def time_label(frame: int, fps: Fraction) -> str:
    return f"{round(float(frame / fps), 2):g}s"
