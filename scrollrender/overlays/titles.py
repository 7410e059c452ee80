"""Fitting a title's words to the picture, and drawing them in the font's own pixels."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scrollrender.overlays.fonts import Font
from scrollrender.overlays.lettering import Lettering, lettering_for
from scrollrender.pixels.arrays import Colours, Flags
from scrollrender.pixels.colours import BLACK, WHITE, unpack
from scrollrender.pixels.geometry import Size

# These four lengths are in the font's pixels.
OUTLINE = 1
SHADOW = 1  # The outline is this much thicker below.
BORDER_HEIGHT = 2 * OUTLINE + SHADOW
LINE_GAP = 1

# At the default size, this many capitals would fill the picture.
CAPITALS_DOWN, CAPITALS_ACROSS = 15, 20
MARGIN = 0.05  # The share of the picture that stays free on each side.
COMFORTABLE_HEIGHT = 0.4  # The share of the room that a title with no given size aims to stay in.
DARK = 72  # Below this luma, a black outline would swallow the letters.

_WORD = re.compile(r"(?:\S|\xa0)+")


class Title(NamedTuple):
    text: str
    font: Font
    colour: int = WHITE
    size: int | None = None


class FittedTitle(NamedTuple):
    lines: tuple[str, ...]
    scale: int  # The width of a font pixel, in the picture's pixels.
    is_cut_short: bool = False


def fit_title(title: Title, picture: Size) -> FittedTitle:
    """Break a title into lines, at its own size if that fits and otherwise at a smaller one."""
    lettering = lettering_for(title.font, title.text)
    pieces = _pieces(title.text, lettering)
    room_across, room_down = (int(side * (1 - 2 * MARGIN)) for side in picture)
    pitch = lettering.height + BORDER_HEIGHT + LINE_GAP

    def width_at(scale: int) -> int:
        return room_across // scale - 2 * OUTLINE

    def attempt(scale: int, widest: float, height: float) -> FittedTitle | None:
        if widest > width_at(scale):
            return None
        lines = _wrap_evenly(pieces, width_at(scale), lettering)
        fits = (len(lines) * pitch - LINE_GAP) * scale <= height
        return FittedTitle(lines, scale) if fits else None

    widest_word = _widest(pieces, lettering)
    widest_letter = max(map(lettering.length, set(lettering.letters(title.text))), default=0)
    suited = _suited_scale(title.font, picture)
    if title.size:
        if fitted := attempt(title.size, widest_letter, room_down):
            return fitted
        largest = min(title.size, room_down // (pitch - LINE_GAP))
        height = float(room_down)
    else:
        largest = suited
        height = room_down * COMFORTABLE_HEIGHT
    scales = [*range(largest // 2 * 2, 1, -2), 1]
    # Down to half the usual size, small letters look better than a broken word or a wall of text.
    while len(scales) > 1 and 2 * scales[1] >= min(largest, suited):
        if fitted := attempt(scales[0], widest_word, height):
            return fitted
        del scales[0]
    for scale in scales:
        if fitted := attempt(scale, widest_letter, room_down):
            return fitted
    lines = _wrap(pieces, width_at(1), lettering)[: max((room_down + LINE_GAP) // pitch, 1)]
    return FittedTitle(lines, 1, is_cut_short=True)


def draw_title(title: Title, lines: tuple[str, ...], across: float = 0.5) -> Colours:
    """Draw the lines outlined, on a transparent background.

    `across` aligns them: 0 is to the left, 0.5 is centred, and 1 is to the right.
    """
    inks = [_trimmed(ink) for ink in lettering_for(title.font, title.text).inks(lines or [""])]
    width = max(ink.shape[1] for ink in inks) + 2 * OUTLINE
    pitch = len(inks[0]) + BORDER_HEIGHT + LINE_GAP
    letters = np.zeros((len(inks) * pitch - LINE_GAP, width), np.bool_)
    for row, ink in enumerate(inks):
        top = row * pitch + OUTLINE
        left = OUTLINE + int((width - 2 * OUTLINE - ink.shape[1]) * across)
        letters[top : top + ink.shape[0], left : left + ink.shape[1]] = ink
    colours = np.zeros(letters.shape, np.uint32)
    for down in range(-OUTLINE, OUTLINE + SHADOW + 1):
        for across in range(-OUTLINE, OUTLINE + 1):
            colours[np.roll(letters, (down, across), (0, 1))] = _outline_colour(title.colour)
    colours[letters] = title.colour
    return colours


@lru_cache(4)
def _suited_scale(font: Font, picture: Size) -> int:
    """Return the default scale: 1 or an even number, as video has one colour for 2×2 pixels."""
    [ink] = lettering_for(font, "H").inks(["H"])
    capital = _trimmed(ink.T).shape[1] or font.em
    scale = min(picture[0] / CAPITALS_ACROSS, picture[1] / CAPITALS_DOWN) / capital
    return 1 if scale < 1.5 else 2 * round(scale / 2)


def _pieces(text: str, lettering: Lettering) -> list[str]:
    """Split the text wherever a line may end. The last piece of each word ends in a space."""
    pieces = []
    for word in _WORD.findall(text):
        pieces += lettering.pieces(word)
        pieces[-1] += " "
    return pieces


def _length(text: str, lettering: Lettering) -> float:
    return lettering.length(text.removesuffix(" "))


def _wrap(pieces: list[str], width: int, lettering: Lettering) -> tuple[str, ...]:
    lines: list[str] = []
    for piece in pieces:
        if lines and _length(lines[-1] + piece, lettering) <= width:
            lines[-1] += piece
        elif _length(piece, lettering) <= width:
            lines.append(piece)
        else:
            first, *others = lettering.letters(piece)
            lines.append(first)
            for letter in others:
                if letter == " " or _length(lines[-1] + letter, lettering) <= width:
                    lines[-1] += letter
                else:
                    lines.append(letter)
    return tuple(line.removesuffix(" ") for line in lines)


def _wrap_evenly(pieces: list[str], width: int, lettering: Lettering) -> tuple[str, ...]:
    """Wrap as narrowly as adds no line, so that no word is left alone on the last one."""
    lines = _wrap(pieces, width, lettering)
    narrowest = math.ceil(_widest(pieces, lettering))
    while len(lines) > 1 and narrowest < width:
        middle = (narrowest + width) // 2
        if len(narrower := _wrap(pieces, middle, lettering)) <= len(lines):
            lines, width = narrower, middle
        else:
            narrowest = middle + 1
    return lines


def _widest(pieces: list[str], lettering: Lettering) -> float:
    return max((_length(piece, lettering) for piece in set(pieces)), default=0)


def _trimmed(ink: Flags) -> Flags:
    """Return the ink without the blank columns at its sides."""
    columns = np.flatnonzero(ink.any(axis=0))
    return ink[:, columns[0] : columns[-1] + 1] if len(columns) else ink[:, :0]


def _outline_colour(colour: int) -> int:
    red, green, blue, _ = unpack(colour)
    return WHITE if 0.299 * red + 0.587 * green + 0.114 * blue < DARK else BLACK
