"""The facts about a film that the info command gives."""

from functools import cache
from typing import Any

import numpy as np

from scrollrender.bake.atlas import tinted
from scrollrender.film.data_layers import data_layers
from scrollrender.film.layers import chosen_layers
from scrollrender.film.model import Film
from scrollrender.levels.model import Place, Tint
from scrollrender.levels.pictures import Picture
from scrollrender.messages.notices import muted
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import OPAQUE, to_hex
from scrollrender.pixels.palettes import distinct


def summarise(film: Film) -> dict[str, Any]:
    """Describe the film's first level, and its whole path."""
    shot, framing, frames = film.shot(), film.shots[0].framing, len(film)
    level, size = shot.level, shot.settings.size
    with muted():  # Opening the film gave these notices.
        layers = set(chosen_layers(level, shot.settings))
    data = {one.layer for one in data_layers(level)}
    colours_of = cache(_colours)  # Thousands of sprites may share one picture.
    colours = {
        layer: colours_of(frozenset(layer.pictures()), layer.style.tint._replace(opacity=1.0))
        for layer in level.layers
    }
    shown = distinct(
        np.concatenate([np.zeros(0, np.uint32), *(colours[layer] for layer in layers)])
    )
    return {
        "name": level.name,
        "width": level.size[0],
        "height": level.size[1],
        "origin": list(level.bounds.corner),
        "background": None if level.background is None else to_hex(level.background),
        "colours": len(shown),
        "layers": [
            {
                "name": layer.style.name,
                "groups": list(layer.style.groups),
                "kind": layer.kind,
                "shown": layer in layers,
                "data": layer in data,
                "parallax": list(layer.style.parallax.factor),
                "opacity": round(layer.style.tint.opacity, 4),
                "colours": len(colours[layer]),
            }
            for layer in level.layers
        ],
        "places": [
            {
                "name": place.name,
                "aliases": [alias for alias in place.aliases if alias and alias != place.name],
                "kind": _kind(place),
                "centre": [round(part, 2) for part in place.centre],
            }
            for place in level.places
        ],
        "picture": size and {"size": list(size), "scale": framing.scale},
        "shots": [
            {
                "name": film.shelf.level(film_shot.level_key).name,
                "first_frame": film_shot.first,
                "frames": len(film_shot.frames),
                "dissolve": film_shot.dissolve,
                "scale": film_shot.framing.scale,
            }
            for film_shot in film.shots
        ],
        "path": {
            "view": list(shot.view),
            "frames": frames,
            "fps": float(shot.settings.fps),
            "seconds": float(frames / shot.settings.fps),
        },
    }


def _kind(place: Place) -> str:
    if place.is_route:
        return "route"
    return "object" if place.level_object else "place"


def _colours(pictures: frozenset[Picture], tint: Tint) -> Colours:
    """Return the colours of a layer's pictures, before any blending."""
    found = [distinct(tinted(picture, tint)) for picture in pictures]
    colours = np.concatenate([np.zeros(0, np.uint32), *found])
    return distinct(colours[colours != 0] | np.uint32(OPAQUE))
