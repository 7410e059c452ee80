"""Reading a font for titles, and finding the size at which it is pixel art."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

DEFAULT_FAMILY = "Press Start 2P"
DEFAULT_EM = 8
PIXEL_EMS = range(5, 49)  # The sizes at which a pixel font's grid is looked for.
CURVED_EM = 16  # This is coarse enough to pass for pixel art, and fine enough for Chinese.
SLANTS_AND_CURVES = "AGRSWagsx25&"
NO_CHARACTER = "\U0010ffff"  # No font has it, so it draws the sign for a missing glyph.


@dataclass(frozen=True)
class Font:
    name: str
    data: bytes = field(repr=False)
    em: int  # The size, in font pixels, at which it is drawn before it is enlarged.
    is_pixel_font: bool

    def face(self) -> "FreeTypeFont":
        return _open_face(self.data, self.em)


def read_font(file: Path | None, sources: Sources) -> Font:
    """Read a TrueType or OpenType file. Without a file, return the default font."""
    if file is None:
        return _default_font()
    data = sources.read(file, "font")
    try:
        em = next((em for em in PIXEL_EMS if _lies_on_grid(data, em)), None)
        font = Font(file.name, data, em or CURVED_EM, is_pixel_font=em is not None)
        font.face().getmask(SLANTS_AND_CURVES)
    except (OSError, ValueError) as error:
        raise ScrollRenderError(
            f"{file}: not a font that can be read ({error}). "
            "Give 'set font' or --font a TrueType or OpenType file (.ttf or .otf)."
        ) from error
    return font


def missing_characters(font: Font, text: str) -> list[str]:
    """Return the characters that the font lacks, each once, in the order of the text."""
    missing = _look(font, NO_CHARACTER)
    return [
        each for each in dict.fromkeys(text) if not each.isspace() and _look(font, each) == missing
    ]


@lru_cache(4096)
def _look(font: Font, character: str) -> object:
    face = font.face()
    return face.getbbox(character), face.getlength(character), bytes(face.getmask(character))


@cache
def _default_font() -> Font:
    import fontpkg

    data = fontpkg.path(DEFAULT_FAMILY).read_bytes()
    return Font(DEFAULT_FAMILY, data, DEFAULT_EM, is_pixel_font=True)


@lru_cache(4)  # A new face works out its hinting again, which costs more than drawing a title.
def _open_face(data: bytes, em: int) -> "FreeTypeFont":
    from PIL import ImageFont

    # Only some machines have Raqm, and all must draw the same frames.
    return ImageFont.truetype(BytesIO(data), em, layout_engine=ImageFont.Layout.BASIC)


def _lies_on_grid(data: bytes, em: int) -> bool:
    """Tell whether the font's letters fill whole pixels at this size."""
    try:
        face = _open_face(data, em)
        if bytes(face.getmask("S")) == bytes(face.getmask(NO_CHARACTER)):
            return False  # Without Latin, the sample would be a row of boxes.
        ink = [cover for cover in bytes(face.getmask(SLANTS_AND_CURVES)) if cover > 32]
    except OSError:  # A font of bitmaps opens only at their sizes.
        return False
    return sum(cover > 223 for cover in ink) > 0.97 * len(ink)
