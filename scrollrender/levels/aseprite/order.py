"""The order in which layers are drawn, which a cel's z-index can change."""

from collections.abc import Iterator
from typing import NamedTuple

from scrollrender.levels.aseprite.blending import times
from scrollrender.levels.aseprite.chunks import GROUP_LAYER
from scrollrender.levels.aseprite.document import AseDocument, AseLayer


class DrawStep(NamedTuple):
    """A layer, or a group whose `members` are composed before it is drawn."""

    layer: AseLayer
    groups: tuple[str, ...]
    visible: bool  # Whether the layer and all the groups around it are visible.
    members: tuple["DrawStep", ...] = ()

    @property
    def opacity(self) -> int:
        return times(self.layer.opacity, self.layer.cel.opacity if self.layer.cel else 255)


def drawing_order(document: AseDocument) -> tuple[DrawStep, ...]:
    return _ordered(document.layers, (), True, document.composes_groups)


def _ordered(
    layers: list[AseLayer], groups: tuple[str, ...], visible: bool, composed: bool
) -> tuple[DrawStep, ...]:
    ranked = []
    for position, step in enumerate(_steps(layers, groups, visible, composed)):
        z_index = step.layer.cel.z_index if step.layer.cel else 0
        if (step.layer.cel or step.members) and not step.layer.is_reference:
            ranked.append(((not step.layer.is_background, position + z_index, z_index), step))
    return tuple(step for _, step in sorted(ranked, key=lambda pair: pair[0]))


def _steps(
    layers: list[AseLayer], groups: tuple[str, ...], visible: bool, composed: bool
) -> Iterator[DrawStep]:
    """Yield each step that a z-index counts, which includes hidden and empty ones."""
    starts = [number for number, layer in enumerate(layers) if layer.depth == len(groups)]
    for start, end in zip(starts, [*starts[1:], len(layers)], strict=False):
        layer, inside = layers[start], layers[start + 1 : end]
        step, path = DrawStep(layer, groups, visible and layer.visible), (*groups, layer.name)
        if layer.kind == GROUP_LAYER and composed:
            yield step._replace(members=_ordered(inside, path, step.visible, composed))
        else:
            yield step
            yield from _steps(inside, path, step.visible, composed)
