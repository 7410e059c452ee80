"""Giving layers the speeds that the `parallax` setting asks for."""

from dataclasses import replace

from scrollrender.levels.model import Layer, Level, ObjectLayer, Parallax
from scrollrender.levels.names import folded, names_of
from scrollrender.settings.options import Settings


def with_chosen_parallax(level: Level, settings: Settings) -> Level:
    """Return the level with its layers, and the places of their objects, at the chosen speeds."""
    if not settings.parallax:
        return level
    # A layer at the level's speed has no origin of its own, so it shares the other layers'.
    xs, ys = zip((0.0, 0.0), *(one.style.parallax.origin for one in level.layers), strict=True)
    origin = next(filter(None, xs), 0.0), next(filter(None, ys), 0.0)
    follows_corner = any(one.style.parallax.follows_corner for one in level.layers)

    def retimed(layer: Layer) -> Layer:
        names = folded(names_of(layer.style))
        for name, factor in reversed(settings.parallax):
            if name.casefold() in names:
                speed = Parallax.of(factor, origin)._replace(
                    follows_corner=follows_corner and factor != (1, 1),
                    drift=layer.style.parallax.drift,
                )
                return replace(layer, style=layer.style._replace(parallax=speed))
        return layer

    layers = list(map(retimed, level.layers))
    speeds = {
        level_object: layer.style.parallax
        for layer in layers
        if isinstance(layer, ObjectLayer)
        for level_object in layer.objects
    }
    places = [
        place._replace(parallax=speeds.get(place.level_object, place.parallax))
        if place.level_object
        else place
        for place in level.places
    ]
    return replace(level, layers=layers, places=places)
