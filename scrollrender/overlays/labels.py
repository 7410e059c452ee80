"""Short texts on a diagram, in the pixel font."""

import unicodedata
from fractions import Fraction
from functools import lru_cache

from PIL import Image

from scrollrender.levels.sources import Sources
from scrollrender.overlays.fonts import read_font
from scrollrender.overlays.titles import Title, draw_title
from scrollrender.pixels.colours import WHITE
from scrollrender.pixels.rgba import channels

LONGEST_LABEL = 40


@lru_cache(256)
def label_image(text: str, colour: int = WHITE) -> Image.Image:
    line = " ".join(unicodedata.normalize("NFC", text).split())[:LONGEST_LABEL]
    title = Title(line, read_font(None, Sources()), colour)
    return Image.fromarray(channels(draw_title(title, (line,))))


def time_label(frame: int, fps: Fraction) -> str:
    return f"{round(float(frame / fps), 2):g}s"
