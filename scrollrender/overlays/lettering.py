"""Measuring and drawing one text in one font, in the way that the text's script needs."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Protocol

import numpy as np
from PIL import Image, ImageDraw

from scrollrender.overlays.fonts import Font, missing_characters
from scrollrender.overlays.runs import script_of
from scrollrender.pixels.arrays import Flags

PLAIN_SCRIPTS = (None, "Latn", "Grek", "Cyrl")


class Lettering(Protocol):
    """All lengths are in the font's pixels."""

    @property
    def height(self) -> int:
        """The height of a line."""

    def length(self, text: str) -> float: ...

    def pieces(self, word: str) -> list[str]:
        """Split a word wherever a line may end inside it."""

    def letters(self, text: str) -> list[str]:
        """Split a text into the parts that no line's end may break."""

    def inks(self, lines: Sequence[str]) -> list[Flags]:
        """Draw the lines. All get the same height, and the same baseline."""

    def missing_characters(self) -> list[str]:
        """Return the characters that the font lacks, each once, in the order of the text."""


def lettering_for(font: Font, text: str) -> Lettering:
    if not (needs_shaping(text) and can_be_shaped(font)):
        return PlainLettering(font, text)
    from scrollrender.overlays.shaped_lettering import ShapedLettering

    return ShapedLettering(font, text)


def needs_shaping(text: str) -> bool:
    return not text.isascii() and any(script_of(one) not in PLAIN_SCRIPTS for one in text)


def can_be_shaped(font: Font) -> bool:
    """Tell whether HarfBuzz reads the font. Pillow also opens others, such as WOFF and BDF."""
    import uharfbuzz

    return uharfbuzz.Face(font.data).glyph_count > 0


class PlainLettering:
    """One glyph for each character, from left to right, in lines that end at spaces."""

    def __init__(self, font: Font, text: str) -> None:
        self._font, self._text, self._face = font, text, font.face()
        # Two-colour hinting helps curves, but harms a pixel font.
        self._mode = "L" if font.is_pixel_font else "1"

    @property
    def height(self) -> int:
        return len(self._rows)

    def length(self, text: str) -> float:
        return _length_of(self._font, text, self._mode)

    def pieces(self, word: str) -> list[str]:
        return [word]

    def letters(self, text: str) -> list[str]:
        return list(text)

    def inks(self, lines: Sequence[str]) -> list[Flags]:
        return [self._ink(line) for line in lines]

    def missing_characters(self) -> list[str]:
        return missing_characters(self._font, self._text)

    @cached_property
    def _rows(self) -> range:
        """The rows of a line, counted down from its baseline."""
        letters = "".join(sorted(set("Hg" + "".join(self._text.split()))))
        return _rows_of(self._font, letters, self._mode)

    def _ink(self, line: str) -> Flags:
        left, _, right, _ = self._face.getbbox(line, self._mode, anchor="ls")
        sheet = Image.new(self._mode, (int(right - left), self.height))
        ImageDraw.Draw(sheet).text((-left, -self._rows.start), line, 255, self._face, anchor="ls")
        return np.asarray(sheet.convert("L")) >= 128


# FreeType hints each glyph anew whenever it measures, and titles are measured many times.
@lru_cache(4096)
def _length_of(font: Font, text: str, mode: str) -> float:
    return font.face().getlength(text, mode)


@lru_cache(4096)
def _rows_of(font: Font, letters: str, mode: str) -> range:
    _, top, _, bottom = font.face().getbbox(letters, mode, anchor="ls")
    return range(int(top), int(bottom))
