"""Working out the view and the scale from the settings."""

import math
from collections.abc import Sequence
from pathlib import Path

from scrollrender.levels.model import Layer, Level
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.geometry import Size
from scrollrender.settings.limits import VIEW_SIDE
from scrollrender.settings.options import DEFAULT_VIEW, Settings
from scrollrender.shot.framing import Framing
from scrollrender.shot.suited_scale import suited_scale


class ViewDoesNotFit(ScrollRenderError):
    """The view, at its scale, is larger than the picture."""


def frame_level(
    level: Level, layers: Sequence[Layer], settings: Settings, why_no_zoom: str | None
) -> Framing:
    """Return the framing for a script that does not zoom."""
    smooth = settings.motion == "smooth"
    if not (size := settings.size):
        width, height = settings.view or map(min, DEFAULT_VIEW, level.size)
        return Framing(
            (width, height),
            settings.scale or 1,
            smooth=smooth,
            why_no_zoom=why_no_zoom,
            loops=settings.loop,
        )
    if settings.view:
        scale = _fitting_scale(level.file, settings.view, size, settings.scale)
        extent = list(map(float, settings.view))
    else:
        scale = settings.scale or suited_scale(level, layers, size)
        extent = [side / scale for side in size]
        VIEW_SIDE.check(
            max(map(min, extent, level.size)), f"{level.file}: the view at scale {scale}"
        )
    if not smooth:  # A smaller level is then centred as a smaller view is.
        extent = list(map(min, map(math.ceil, extent), level.size))
    return Framing(
        (extent[0], extent[1]), scale, size, smooth, why_no_zoom=why_no_zoom, loops=settings.loop
    )


def _fitting_scale(file: Path, view: Size, size: Size, scale: int | None) -> int:
    largest = min(side // seen for side, seen in zip(size, view, strict=True))
    if (scale or 1) > largest:
        enlarged = f" at scale {scale}" if scale else ""
        raise ViewDoesNotFit(
            "{}: a {}x{} view{} does not fit in the size {}x{}. ".format(
                file, *view, enlarged, *size
            )
            + "Leave out the view, or make it smaller."
        )
    return scale or largest


def zoom_obstacle(settings: Settings) -> str | None:
    """Say why these settings allow no zoom, if they do not."""
    if settings.xray:
        return "--xray shows one screen of whole pixels, so it cannot zoom. Drop one of the two."
    if settings.chipset != "none":
        return (
            f"--chipset {settings.chipset} keeps to what the hardware can do, and it cannot zoom. "
            "Drop one of the two."
        )
    return None
