"""Grouping a level's layers into playfields, with the object layers between them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scrollrender.levels.model import Layer, ObjectLayer, Style, TileLayer
from scrollrender.levels.names import own_names
from scrollrender.pixels.rgba import has_partial_alpha


@dataclass(frozen=True, eq=False)
class LayerGroup:
    """Neighbouring tile layers that scroll alike, and become one playfield."""

    layers: Sequence[TileLayer]

    @property
    def style(self) -> Style:
        return self.layers[0].style

    @property
    def name(self) -> str:
        return " + ".join(
            dict.fromkeys(layer.style.name for layer in self.layers if layer.style.name)
        )


Stacked = LayerGroup | ObjectLayer


def distinct_names(groups: Sequence[LayerGroup]) -> list[str]:
    """Name each group for a message. Layers that share a name are told apart by their paths."""
    uses = Counter(name for one in groups for name in {layer.style.name for layer in one.layers})

    def name_of(style: Style) -> str:
        return own_names(style)[-1] if uses[style.name] > 1 else style.name

    return [
        " + ".join(dict.fromkeys(name_of(layer.style) for layer in one.layers if layer.style.name))
        for one in groups
    ]


def stack_layers(
    layers: Sequence[Layer], *, keep_translucent_apart: bool, objects_on_top: bool
) -> list[Stacked]:
    """Group the layers, back to front, and leave out those that draw nothing.

    With `keep_translucent_apart`, translucent layers are not flattened, which would mix colours.
    With `objects_on_top`, object layers never divide layers of one speed, as in a real game.
    """
    stack: list[list[TileLayer] | ObjectLayer] = []
    latest: list[TileLayer] = []
    for layer in layers:
        contents = layer.objects if isinstance(layer, ObjectLayer) else layer.tiles
        if layer.style.tint.opacity == 0 or not contents:
            continue
        if isinstance(layer, ObjectLayer):
            stack.append(layer)
            if not objects_on_top:
                latest = []
        elif (
            latest
            and latest[0].style.parallax == layer.style.parallax
            and latest[0].style.blend == layer.style.blend == "normal"
            and not (keep_translucent_apart and _is_translucent(layer))
        ):
            latest.append(layer)
        else:
            latest = [layer]
            stack.append(latest)
    return [LayerGroup(one) if isinstance(one, list) else one for one in stack]


def _is_translucent(layer: TileLayer) -> bool:
    return layer.style.tint.opacity < 1 or any(
        has_partial_alpha(picture.colours()) for picture in layer.pictures()
    )


def objects_above(stack: Sequence[Stacked]) -> dict[LayerGroup, list[ObjectLayer]]:
    """Return each group, back to front, with the object layers between it and the next."""
    groups: dict[LayerGroup, list[ObjectLayer]] = {}
    above: list[ObjectLayer] = []
    for stacked in stack:
        if isinstance(stacked, LayerGroup):
            groups[stacked] = above = []
        else:
            above.append(stacked)
    return groups


def hardware_playfields(stack: Sequence[Stacked]) -> dict[Stacked, int]:
    """Number the playfields as on a real Amiga, where each change of speed starts another."""
    numbers = {}
    number = 0
    speed = None
    for stacked in stack:
        if isinstance(stacked, LayerGroup):
            if speed is not None and stacked.style.parallax != speed:
                number += 1
            speed = stacked.style.parallax
        numbers[stacked] = number
    return numbers
