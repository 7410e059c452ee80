"""Titles and images, as a script asks for them. They take no frames, and lie above the picture."""

from pathlib import Path
from typing import NamedTuple

from scrollrender.pixels.colours import WHITE
from scrollrender.script.tokens import Token

POSITIONS = ("top", "centre", "bottom")


class TitleText(NamedTuple):
    text: str
    colour: int = WHITE
    # Output pixels for each pixel of the font. None picks a size that suits the picture.
    size: int | None = None


class OverlayRequest(NamedTuple):
    word: Token  # The overlay's text or file name in the script, for messages.
    content: TitleText | Path
    frames: range
    position: str = "centre"
