"""Choosing the layers that actors walk on, and putting the actors among the shown layers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from scrollrender.film.data_layers import data_layers
from scrollrender.levels.model import Layer, Level, LevelObject, ObjectLayer, Style, TileLayer
from scrollrender.levels.names import names_of
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import suggest
from scrollrender.settings.options import Settings
from scrollrender.shot.actors import Actor

_GROUND_NAME = re.compile(
    "colli|solid|wall|(?<!back)(?<!fore)ground|platform|terrain", re.IGNORECASE
)


def solid_layers(level: Level, settings: Settings) -> list[Layer]:
    """Return the layers that block actors, shown or not, from back to front."""
    if not settings.solid:
        if physics := [*filter(_has_physics, level.layers), *level.bodies]:
            return physics
        collisions = _collision_layers(level)
        if collisions and not settings.gravity:
            notice(
                f"{level.file}: nothing is solid, so actors pass through walls. From the side, add "
                f"'set gravity on'. From above, add 'set solid' for {collisions[0].name!r}."
            )
        return collisions if settings.gravity else []
    found = dict.fromkeys(one for name in settings.solid for one in _named(level, name))
    depths = {layer.style: depth for depth, layer in enumerate([*level.layers, *level.bodies])}
    return sorted(found, key=lambda layer: depths[layer.style])


def _has_physics(layer: Layer) -> bool:
    return isinstance(layer, TileLayer) and any(one.collision.is_physics for one in layer.tiles)


def _collision_layers(level: Level) -> list[Layer]:
    if found := [one.layer for one in data_layers(level) if one.is_collision]:
        return found
    # An IntGrid with rules is art, and so no data layer, yet its values are the game's.
    return [
        one
        for one in level.layers
        if isinstance(one, TileLayer) and one.values and _GROUND_NAME.search(one.style.name)
    ]


def _named(level: Level, name: str) -> list[Layer]:
    """Return the layers of this name or group, or else the one value that LAYER.VALUE names."""
    wanted = name.casefold()
    layers: list[Layer] = [*level.layers, *level.bodies]
    names = {layer: names_of(layer.style) for layer in layers}
    known = [*(one for own in names.values() for one in own), *level.editor_layer_names]
    if wanted in map(str.casefold, known):
        return [layer for layer, own in names.items() if wanted in map(str.casefold, own)]
    found: list[Layer] = []
    for layer in level.layers:
        if isinstance(layer, TileLayer) and layer.values:
            for value, word in layer.values.names.items():
                spellings = [f"{layer.style.name}.{one}" for one in (word or value, value)]
                known.append(spellings[0])
                if wanted in map(str.casefold, spellings):
                    found.append(replace(layer, values=layer.values._replace(names={value: word})))
    if not found:
        problem = f"there is no layer {name!r} to be solid."
        raise ScrollRenderError(f"{level.file}: {problem} {suggest(name, known)}")
    return found


def with_actors(layers: Sequence[Layer], actors: Sequence[Actor]) -> Sequence[Layer]:
    """Return the layers with the actors' sprites in them, in place of their own objects."""
    if not actors:
        return layers
    swaps: dict[int, dict[int, LevelObject | None]] = defaultdict(dict)
    behind: dict[int, list[LevelObject]] = defaultdict(list)
    for actor in actors:
        layer, replaces, stays_in_layer, _, attached = actor.slot
        for own_layer, own_object in attached:
            swaps[own_layer].setdefault(own_object, None)
        if replaces:
            swaps[replaces[0]][replaces[1]] = actor.sprite if stays_in_layer else None
        if not stays_in_layer:
            behind[layer].append(actor.sprite)
    # From above, whoever stands lower down is nearer.
    by_y, stack = not actors[0].is_seen_from_side, list[Layer]()
    for number in range(len(layers) + 1):
        if number in behind:
            stack.append(ObjectLayer(Style("actors"), behind[number], sorted_by_y=by_y))
        for one in layers[number : number + 1]:
            if isinstance(one, ObjectLayer) and number in swaps:
                objects = (swaps[number].get(*numbered) for numbered in enumerate(one.objects))
                one = replace(one, objects=list(filter(None, objects)), unscaled=None)
            stack.append(one)
    return stack
