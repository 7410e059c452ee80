"""Making an actor's figure from a costume, or from the object that it stands for."""

from collections.abc import Mapping

import numpy as np

from scrollrender.levels.costume import Clip, Costume, Outfit
from scrollrender.levels.model import Sprite
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.geometry import Point, Rect
from scrollrender.shot.actors import Figure
from scrollrender.shot.clips import resting_clip

ALL_FRAMES = "default"  # The name of the clip of art that names none.


def costume_figure(costume: Costume, added: Mapping[str, Clip], *, faces_left: bool) -> Figure:
    """`added` are the script's clips, which win over the costume's own of the same name."""
    taken = {name.casefold() for name in added}
    clips = {name: one for name, one in costume.clips.items() if name.casefold() not in taken}
    clips |= added
    clips = clips or {ALL_FRAMES: Clip(tuple(range(len(costume.pictures))), costume.durations_ms)}
    resting = list(clips.values())[resting_clip(clips)]
    width, height = costume.pictures[0].width, costume.pictures[0].height
    # Frames often have a margin, which must not hold the feet off the ground.
    drawn = np.logical_or.reduce([costume.pictures[n].colours() >> 24 != 0 for n in resting.frames])
    if not drawn.any():
        drawn = np.ones((height, width), bool)
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    corner = -(width // 2), -int(rows[-1] + 1)
    # The body lies evenly about the feet, so that it is the same whichever way it faces.
    margin = int(min(columns[0], width - 1 - columns[-1]))
    body = width - 2 * margin, int(rows[-1] + 1 - rows[0])
    return Figure([Quad(one, corner) for one in costume.pictures], clips, body, faces_left)


def outfit_figure(outfit: Outfit) -> tuple[Figure, Point]:
    """Return the figure of an object that brings a costume, and where its feet are on its layer."""
    figure = costume_figure(outfit.costume, {}, faces_left=outfit.faces_left)
    (left, top), (x, y) = outfit.corner, figure.quads[0].origin
    return figure, (left - x, top - y)


def object_figure(sprite: Sprite) -> tuple[Figure, Point]:
    """Return the figure of a level's own object, and where its feet are on its layer."""
    first = sprite.frames[0]
    box = Rect.around(first.corners())
    feet = box.left + box.width // 2, box.bottom
    quads = [quad.moved(-feet[0], -feet[1]) for quad in sprite.frames]
    clip = Clip(tuple(range(len(quads))), sprite.durations_ms or (1,) * len(quads))
    return Figure(quads, {ALL_FRAMES: clip}, (box.width, box.height), first.across[0] < 0), feet
