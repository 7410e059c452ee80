"""Titles and images, as a script asks for them. They take no frames, and lie above the picture."""

from pathlib import Path
from typing import NamedTuple

from scrollrender.pixels.colours import WHITE
from scrollrender.script.tokens import Token

POSITIONS = ("top", "centre", "bottom")


class TitleText(NamedTuple):
    text: str
    colour: int = WHITE
    size: int | None = (
        None  # Output pixels to one of the font's. By default, what suits the picture.
    )


class OverlayRequest(NamedTuple):
    word: Token  # Its text or file name in the script, for messages.
    content: TitleText | Path
    frames: range
    position: str = "centre"
