"""Drawing each version whole, and keeping those that look different from the one before."""

import hashlib
import math
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from typing import Any

import numpy as np
from PIL import Image

from scrollrender.film.defaults import Use
from scrollrender.film.opening import NO_SCRIPT, Still, open_film
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import muted, notice
from scrollrender.messages.wording import counted
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.rgba import channels
from scrollrender.settings.limits import DRAWN_PIXELS
from scrollrender.shot.model import Shot
from scrollrender.stills.areas import draw_area, shrunk_area
from scrollrender.timelapse.layout import LapseLayout
from scrollrender.timelapse.versions import Caption, LevelHistory, LevelVersion

MOST_NAMED = 5


def covered_area(history: LevelHistory) -> Rect:
    """Return the rectangle around all versions."""
    if not (bounds := [one.bounds for one in history.versions if one.bounds]):
        raise ScrollRenderError(history.versions[-1].problem)
    area = Rect.union(bounds)
    DRAWN_PIXELS.check(area.width * area.height, history.file)
    return area


def distinct_pictures(
    history: LevelHistory, layout: LapseLayout, looks: Mapping[str, Any]
) -> Iterator[tuple[Caption, Bytes]]:
    """Yield each version that changed the picture. `looks` are the settings to draw it with."""
    skipped: list[LevelVersion] = []
    previous = None
    for version in history.versions:
        if version.bounds is None:
            skipped.append(version)
            continue
        try:
            with nullcontext() if version is history.versions[-1] else muted():
                level = history.shelf.level(version.key)
                film = open_film(level, NO_SCRIPT, looks, use=Use.REVIEW, still=Still())
                picture, digest = _drawn(film.shot(), layout)
        except ScrollRenderError as error:
            skipped.append(version._replace(problem=str(error)))
            continue
        if digest != previous:
            yield version.caption, picture
        previous = digest
    if previous is None:
        raise ScrollRenderError(skipped[-1].problem)
    if skipped:
        names = [one.name for one in skipped[-MOST_NAMED:]]
        if len(skipped) > MOST_NAMED:
            names.insert(0, "…")
        notice(
            f"{history.file}: skipped {counted(len(skipped), 'version')} that cannot be read "
            f"({', '.join(names)}). In {skipped[-1].name}: {skipped[-1].problem}"
        )


def _drawn(shot: Shot, layout: LapseLayout) -> tuple[Bytes, bytes]:
    """Return the picture at the layout's scale, and a digest of its pixels at full size."""
    area, place, digest = layout.area, layout.place, hashlib.sha256()

    def draw(window: Rect) -> Colours:
        colours = next(draw_area(shot, window, [0], shot.settings.background))
        digest.update(np.ascontiguousarray(colours).data)
        return colours

    # The first step shrinks by a power of two, and must not go below the final size.
    longest_side = 2 * max(place.width, place.height)
    image = Image.fromarray(channels(shrunk_area(area, longest_side, draw))).convert("RGB")
    is_shrunk = math.prod(image.size) > place.width * place.height
    method = Image.Resampling.BOX if is_shrunk else Image.Resampling.NEAREST
    return np.asarray(image.resize((place.width, place.height), method)), digest.digest()
