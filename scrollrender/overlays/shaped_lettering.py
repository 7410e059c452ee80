"""Lettering for any script. HarfBuzz chooses and places the glyphs, and FreeType draws them."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from io import BytesIO
from typing import NamedTuple

import freetype
import numpy as np
import uharfbuzz
from PIL import Image
from uniseg.graphemecluster import grapheme_clusters
from uniseg.linebreak import line_break_units

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.overlays.fonts import Font
from scrollrender.overlays.runs import script_of, starts_right_to_left, visual_runs
from scrollrender.pixels.arrays import Flags

UNITS = 64  # Both libraries measure in this many parts of a pixel.
MISSING_GLYPH = 0


class _Glyph(NamedTuple):
    ink: Flags
    left: int
    top: int  # The ink's top row, counted down from the baseline.
    hinting: int  # What fitting the glyph to whole pixels adds to its advance, in UNITS.


class _Placed(NamedTuple):
    """A glyph's number in the font, and its place in a line, in pixels."""

    number: int
    x: int
    y: int
    advance: int


class ShapedLettering:
    def __init__(self, font: Font, text: str) -> None:
        self._font, self._text = font, text
        self._right_to_left = starts_right_to_left(text)
        self._shaper = uharfbuzz.Font(uharfbuzz.Face(font.data))
        self._shaper.scale = (font.em * UNITS, font.em * UNITS)
        self._face = freetype.Face(BytesIO(font.data))
        self._face.set_pixel_sizes(0, font.em)
        self._glyph = cache(self._draw_glyph)
        self._length = cache(lambda text: sum(one.advance for one in self._placed(text)))

    @property
    def height(self) -> int:
        return len(self._rows)

    def length(self, text: str) -> float:
        return self._length(text)

    def pieces(self, word: str) -> list[str]:
        if any(script_of(character) == "Hang" for character in word):
            return [word]  # Korean has spaces, and its headings keep words whole.
        return list(line_break_units(word))

    def letters(self, text: str) -> list[str]:
        return list(grapheme_clusters(text))

    def inks(self, lines: Sequence[str]) -> list[Flags]:
        drawn = [self._glyphs(line) for line in lines]
        # A word that is broken has other glyphs at the break, which may be taller.
        rows = _rows_of([glyph for glyphs in drawn for glyph in glyphs], self._rows)
        return [_joined(glyphs, rows) for glyphs in drawn]

    def missing_characters(self) -> list[str]:
        return [
            character
            for character in dict.fromkeys(self._text)
            if not character.isspace()
            and any(one.number == MISSING_GLYPH for one in self._placed(character))
        ]

    @cached_property
    def _rows(self) -> range:
        return _rows_of(self._glyphs(" ".join(self._text.split())), range(-1, 0))

    def _glyphs(self, line: str) -> list[_Glyph]:
        """Return the line's glyphs, each moved to its place."""
        moved = []
        for one in self._placed(line):
            glyph = self._glyph(one.number)
            moved.append(glyph._replace(left=glyph.left + one.x, top=glyph.top + one.y))
        return [glyph for glyph in moved if glyph.ink.size]

    def _placed(self, line: str) -> Iterator[_Placed]:
        codes, pen = [ord(character) for character in line], 0
        for run in visual_runs(line, right_to_left=self._right_to_left):
            buffer = uharfbuzz.Buffer()
            buffer.add_codepoints(codes, run.start, run.length)
            buffer.direction = "rtl" if run.is_right_to_left else "ltr"
            buffer.script = run.script
            buffer.language = "und"  # The machine's own language must not change the frames.
            buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
            uharfbuzz.shape(self._shaper, buffer)
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True):
                # Whole advances that follow the hinted glyphs leave no gap where letters join.
                hinting = self._glyph(info.codepoint).hinting if place.x_advance else 0
                advance = _pixels(place.x_advance + hinting)
                x, y = pen + _pixels(place.x_offset), -_pixels(place.y_offset)
                yield _Placed(info.codepoint, x, y, advance)
                pen += advance

    def _draw_glyph(self, number: int) -> _Glyph:
        # Two-colour hinting helps curves, but harms a pixel font.
        target = freetype.FT_LOAD_TARGET_NORMAL
        if not self._font.is_pixel_font:
            target = freetype.FT_LOAD_TARGET_MONO
        try:
            self._face.load_glyph(number, freetype.FT_LOAD_RENDER | target)
        except freetype.FT_Exception as error:
            raise ScrollRenderError(
                f"{self._font.name}: a letter of this font is damaged. "
                "Give 'set font' or --font another file."
            ) from error
        slot = self._face.glyph
        bitmap = slot.bitmap
        mode = "1" if bitmap.pixel_mode == freetype.FT_PIXEL_MODE_MONO else "L"
        size = bitmap.width, bitmap.rows
        cover = Image.frombytes(mode, size, bytes(bitmap.buffer), "raw", mode, bitmap.pitch)
        hinting = slot.advance.x - self._shaper.get_glyph_h_advance(number)
        ink = np.asarray(cover.convert("L")) >= 128
        return _Glyph(ink, slot.bitmap_left, -slot.bitmap_top, hinting)


def _pixels(units: int) -> int:
    return (units + UNITS // 2) // UNITS


def _rows_of(glyphs: Sequence[_Glyph], least: range) -> range:
    """Return the rows that hold these glyphs, and also those of `least`."""
    top = min([least.start, *(glyph.top for glyph in glyphs)])
    return range(top, max([least.stop, *(glyph.top + len(glyph.ink) for glyph in glyphs)]))


def _joined(glyphs: Sequence[_Glyph], rows: range) -> Flags:
    left = min((glyph.left for glyph in glyphs), default=0)
    right = max((glyph.left + glyph.ink.shape[1] for glyph in glyphs), default=0)
    ink = np.zeros((len(rows), right - left), np.bool_)
    for glyph in glyphs:
        height, width = glyph.ink.shape
        ink[glyph.top - rows.start :, glyph.left - left :][:height, :width] |= glyph.ink
    return ink
