"""Which of a level's layers a shot shows."""

from collections.abc import Sequence
from dataclasses import replace

from scrollrender.film.data_layers import by_member, data_layers, is_scenery, names_data
from scrollrender.levels.model import Layer, Level, ObjectLayer, Parallax
from scrollrender.levels.names import folded, group_names, own_names
from scrollrender.messages.notices import notice
from scrollrender.settings.options import Settings


def shown_layers(level: Level, settings: Settings) -> list[Layer]:
    """Return the chosen layers as they are to be drawn, with any markers."""
    layers = chosen_layers(level, settings)
    layers = _with_markers(layers) if settings.markers else list(map(_without_markers, layers))
    if bounds_choice(level, settings) == "map":
        layers = [
            replace(one, notices=one.notices + one.cropping_notices)
            if one.cropping_notices
            else one
            for one in layers
        ]
    return without_parallax(layers) if settings.whole else layers


def bounds_choice(level: Level, settings: Settings) -> str:
    return settings.bounds or level.default_bounds


def chosen_layers(level: Level, settings: Settings) -> list[Layer]:
    """Names and paths match in any letter case, and a group stands for the layers in it."""
    show, hide = folded(settings.show_layer), folded(settings.hide_layer)
    own_backdrop = settings.background is not None or settings.sky

    def is_shown(layer: Layer) -> bool:
        own, groups = folded(own_names(layer.style)), folded(group_names(layer.style))
        if (own | groups) & hide or (layer.kind == "background" and own_backdrop):
            return False
        return bool(own & show) or (layer.style.visible and (not show or bool(groups & show)))

    layers = list(filter(is_shown, level.layers))
    return _without_data(level, layers, settings) if settings.data_layers is False else layers


def _without_data(level: Level, layers: list[Layer], settings: Settings) -> list[Layer]:
    """Leave out the data layers that were not asked for, unless they are all that a level shows."""
    show = folded(settings.show_layer)

    def is_asked_for(layer: Layer) -> bool:
        names = (*own_names(layer.style), *filter(names_data, group_names(layer.style)))
        has_markers = settings.markers and isinstance(layer, ObjectLayer)
        return has_markers or any(name.casefold() in show for name in names)

    unwanted = {one.layer for one in data_layers(level) if not is_asked_for(one.layer)}
    for of_member in by_member(layers):
        if not any(is_scenery(one) for one in of_member if one not in unwanted):
            unwanted.difference_update(of_member)
    if names := list(dict.fromkeys(repr(one.style.name) for one in layers if one in unwanted)):
        noun, pronoun = ("layer", "it") if len(names) == 1 else ("layers", "them")
        notice(
            f"{level.file}: left out the data {noun} {', '.join(names)}. "
            f"To show {pronoun}, use --data-layers."
        )
    return [layer for layer in layers if layer not in unwanted]


def _without_markers(layer: Layer) -> Layer:
    if isinstance(layer, ObjectLayer) and layer.marker_notices:
        return replace(layer, notices=layer.notices + layer.marker_notices)
    return layer


def _with_markers(layers: list[Layer]) -> list[Layer]:
    from scrollrender.film.markers import Lettered, marker_sprites  # It loads a font.

    def marked(layer: ObjectLayer, lettered: Lettered) -> ObjectLayer:
        objects = [*layer.objects, *marker_sprites(layer.markers, lettered)]
        unscaled = layer.unscaled and marked(layer.unscaled, at_full_size)
        return replace(layer, objects=objects, unscaled=unscaled)

    as_shown, at_full_size = Lettered(), Lettered()
    return [
        marked(one, as_shown)
        if isinstance(one, ObjectLayer) and one.markers
        else _without_markers(one)
        for one in layers
    ]


def with_shown_places(level: Level, settings: Settings) -> Level:
    """Return the level with the places that belong to the layers of `shown_layers`."""
    if not (settings.whole and any(place.unscaled for place in level.places)):
        return level
    return replace(level, places=[place.unscaled or place for place in level.places])


def without_parallax(layers: Sequence[Layer]) -> list[Layer]:
    """Return the layers at the level's speed, and at their own size if parallax scaled them."""
    layers = [
        replace(one.unscaled, notices=one.notices, faults=one.faults) if one.unscaled else one
        for one in layers
    ]
    return [replace(layer, style=layer.style._replace(parallax=Parallax())) for layer in layers]
