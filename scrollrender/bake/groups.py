"""Grouping a level's layers into playfields, with the object layers between them."""

from collections.abc import Sequence
from dataclasses import dataclass

from scrollrender.levels.model import Layer, ObjectLayer, Style, TileLayer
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


def stack_layers(
    layers: Sequence[Layer], *, keep_translucent_apart: bool, objects_on_top: bool
) -> list[Stacked]:
    """Back to front, without what draws nothing.

    With `keep_translucent_apart`, such layers are not flattened, which would mix new colours.
    With `objects_on_top`, object layers never divide layers of one speed, as in a real game.
    """
    stack: list[list[TileLayer] | ObjectLayer] = []
    latest: list[TileLayer] = []
    for layer in layers:
        if layer.style.tint.opacity == 0 or not (
            layer.objects if isinstance(layer, ObjectLayer) else layer.tiles
        ):
            continue
        if isinstance(layer, ObjectLayer):
            stack.append(layer)
            latest = latest if objects_on_top else []
        elif (
            latest
            and latest[0].style.parallax == layer.style.parallax
            and latest[0].style.blend == layer.style.blend == "normal"
            and not (keep_translucent_apart and _is_translucent(layer))
        ):
            latest.append(layer)
        else:
            stack.append(latest := [layer])
    return [LayerGroup(one) if isinstance(one, list) else one for one in stack]


def _is_translucent(layer: TileLayer) -> bool:
    return layer.style.tint.opacity < 1 or any(
        has_partial_alpha(picture.colours()) for picture in layer.pictures()
    )


def objects_above(stack: Sequence[Stacked]) -> dict[LayerGroup, list[ObjectLayer]]:
    """Each group, back to front, with the object layers between it and the next."""
    groups: dict[LayerGroup, list[ObjectLayer]] = {}
    above: list[ObjectLayer] = []
    for stacked in stack:
        if isinstance(stacked, LayerGroup):
            groups[stacked] = above = []
        else:
            above.append(stacked)
    return groups


def hardware_playfields(stack: Sequence[Stacked]) -> dict[Stacked, int]:
    """The playfield of each on a real Amiga, which has one for each speed in turn."""
    numbers, number, speed = {}, 0, None
    for stacked in stack:
        if isinstance(stacked, LayerGroup):
            number += speed is not None and stacked.style.parallax != speed
            speed = stacked.style.parallax
        numbers[stacked] = number
    return numbers
