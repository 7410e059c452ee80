"""A world's depths, of which the editor shows one at a time."""

from dataclasses import replace

from scrollrender.levels.arrangements import flat_layer
from scrollrender.levels.model import Layer, Level, Style, Tint

# The editor's opacities for levels at a greater depth than the one in view.
FADED_LAYERS = 0.15
FADED_BACKGROUND_NEXT, FADED_BACKGROUND_FARTHER = 0.6, 0.18


def seen_from_depth(level: Level, steps_beyond: int) -> Level:
    """A level at a greater depth fades. One at a lesser depth keeps only its area and places."""
    if steps_beyond == 0:
        return level
    if steps_beyond < 0:
        places = [place._replace(level_object=None) for place in level.places]
        return replace(level, layers=[], places=places, background=None)
    backdrop = FADED_BACKGROUND_NEXT if steps_beyond == 1 else FADED_BACKGROUND_FARTHER
    layers = [
        _faded(one, backdrop if one.kind == "image" else FADED_LAYERS) for one in level.layers
    ]
    if level.background is not None:
        layers.insert(0, _faded(flat_layer(Style(), level.background, level.bounds), backdrop))
    return replace(level, layers=layers, background=None)


def _faded(layer: Layer, opacity: float) -> Layer:
    tint = Tint(opacity=layer.style.tint.opacity * opacity)
    return replace(layer, style=layer.style._replace(tint=tint))
