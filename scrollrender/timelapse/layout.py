"""The one scale and the one origin at which all of a level's versions are shown."""

import math
from typing import NamedTuple

from scrollrender.messages.errors import UsageError
from scrollrender.pixels.geometry import Rect, Size
from scrollrender.settings.limits import IMAGE_PIXELS
from scrollrender.settings.options import Settings

CAPTION_ROWS = 32  # The height of the captions' band, in the font's pixels.
CAPTION_COLUMNS = 320  # The least width that a caption is given, in the font's pixels.
SIDE_FOR_EACH_FONT_PIXEL = 360


class LapseLayout(NamedTuple):
    size: Size
    area: Rect  # The part of the level's plane that any version covers.
    place: Rect  # Where that area lies in the frame.
    lettering: int  # The side of a font's pixel, and the thickness of an outline.


def lay_out(area: Rect, settings: Settings, *, has_captions: bool) -> LapseLayout:
    """Centre the area above the captions, at the largest whole scale that fits, or else shrunk."""
    scale: float = settings.scale or 1
    width, height = settings.size or (int(area.width * scale), int(area.height * scale))
    lettering = max(min(width, height) // SIDE_FOR_EACH_FONT_PIXEL, 1)
    band = CAPTION_ROWS * lettering if has_captions else 0
    if settings.size:
        if height <= band:
            raise UsageError("that size has no room for captions. Raise it, or use --no-captions.")
        fitting = min(width / area.width, (height - band) / area.height)
        if settings.scale and settings.scale > fitting:
            raise UsageError(
                f"at scale {settings.scale}, the level's {area.width}x{area.height} pixels do not "
                f"fit {width}x{height}. Drop --scale, or choose a larger --size."
            )
        scale = settings.scale or math.floor(fitting) or fitting
    elif has_captions:
        width, height = max(width, CAPTION_COLUMNS * lettering), height + band
    IMAGE_PIXELS.check(width * height, "history")
    across, down = (max(round(side * scale), 1) for side in (area.width, area.height))
    # Video has one colour for 2×2 pixels, so the corner is at even ones.
    place = Rect.at((width - across) // 4 * 2, (height - band - down) // 4 * 2, across, down)
    return LapseLayout((width, height), area, place, lettering)
