"""Choosing the layers that actors walk on, and putting the actors among the shown layers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from scrollrender.film.data_layers import data_layers
from scrollrender.levels.model import Layer, Level, LevelObject, ObjectLayer, Style
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.wording import suggest
from scrollrender.settings.options import Settings
from scrollrender.shot.actors import Actor


def solid_layers(level: Level, settings: Settings) -> list[Layer]:
    """Return the layers that block actors, shown or not."""
    if not settings.solid:
        found = data_layers(level) if settings.gravity else []
        return [one.layer for one in found if one.is_collision]
    names = {layer: (layer.style.name, *layer.style.groups) for layer in level.layers}
    known = [*(name for own in names.values() for name in own), *level.editor_layer_names]
    wanted = {name.casefold() for name in settings.solid}
    for name in settings.solid:
        if name.casefold() not in map(str.casefold, known):
            problem = f"there is no layer {name!r} to be solid."
            raise ScrollRenderError(f"{level.file}: {problem} {suggest(name, known)}")
    return [layer for layer, own in names.items() if wanted.intersection(map(str.casefold, own))]


def with_actors(layers: Sequence[Layer], actors: Sequence[Actor]) -> Sequence[Layer]:
    """Return the layers with the actors' sprites in them, in place of their own objects."""
    if not actors:
        return layers
    swaps: dict[int, dict[int, LevelObject | None]] = defaultdict(dict)
    behind: dict[int, list[LevelObject]] = defaultdict(list)
    for actor in actors:
        layer, replaces, stays_in_layer, _ = actor.depth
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
