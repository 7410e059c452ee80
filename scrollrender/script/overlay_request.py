"""Titles and images, as a script asks for them. They take no frames, and lie above the picture."""

from pathlib import Path
from typing import NamedTuple

from scrollrender.pixels.colours import WHITE
from scrollrender.script.tokens import Token
from scrollrender.shot.pace import Duration


class Anchor(NamedTuple):
    """The shares of the spare room that lie to the left of an overlay, and above it."""

    across: float
    down: float

    @property
    def is_corner(self) -> bool:
        return {self.across, self.down} <= {0, 1}


POSITIONS = {
    "top": Anchor(0.5, 0),
    "centre": Anchor(0.5, 0.5),
    "bottom": Anchor(0.5, 1),
    "top-left": Anchor(0, 0),
    "top-right": Anchor(1, 0),
    "bottom-left": Anchor(0, 1),
    "bottom-right": Anchor(1, 1),
}


class TitleText(NamedTuple):
    text: str
    colour: int = WHITE
    # Output pixels for each pixel of the font. None picks a size that suits the picture.
    size: int | None = None


class ImageFile(NamedTuple):
    file: Path
    size: int | None = None  # Output pixels for each of its own. None takes the level's scale.


class OverlayRequest(NamedTuple):
    word: Token  # The overlay's text or file name in the script, for messages.
    content: TitleText | ImageFile
    frames: range
    position: str = "centre"
    fade: Duration | None = None  # None picks a fade that suits the overlay's time.
    always: bool = False  # It lasts for the whole film, whatever its frames say.
