"""Pairing two levels' layers by speed, since only layers of one speed stay aligned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, product
from typing import NamedTuple

import numpy as np

from scrollrender.bake.groups import LayerGroup, stack_layers
from scrollrender.compare.inventory import Depth
from scrollrender.levels.model import Layer, Parallax
from scrollrender.pixels.geometry import Rect
from scrollrender.settings.limits import LEVEL_SIDE, VIEW_SIDE

StackedLayers = list[tuple[Layer, Depth]]


class SpeedPair(NamedTuple):
    """The layers of one speed, before and after."""

    speed: Parallax
    old: StackedLayers
    new: StackedLayers


def pair_by_speed(old: Sequence[Layer], new: Sequence[Layer]) -> tuple[list[SpeedPair], list[str]]:
    """Pair the layers by speed. Also return sentences on changed speeds and their order."""
    remarks = []
    if _speed_order(old) != _speed_order(new):
        # With its new speed, a layer can still be searched for other edits.
        namesakes = dict(_named(new))
        retimed = []
        for name, layer in _named(old):
            speed = namesakes.get(name, layer).style.parallax
            if speed != layer.style.parallax:
                remarks.append(_speed_remark(layer, speed))
            retimed.append(replace(layer, style=layer.style._replace(parallax=speed)))
        old, remarks = retimed, list(dict.fromkeys(remarks))
    before, after = _by_speed(old), _by_speed(new)
    shared = before.keys() & after.keys()
    kept_old, kept_new = (
        [one for one in side if one.style.parallax in shared] for side in (old, new)
    )
    if _speed_order(kept_old) != _speed_order(kept_new):
        remarks.append("Layers of different speeds are stacked in another order.")
    pairs = [SpeedPair(one, before.get(one, []), after.get(one, [])) for one in before | after]
    return pairs, remarks


def visible_area(bounds: Rect, speed: Parallax) -> Rect:
    """Return a box around all of a layer that any view of any size can bring inside the level."""
    # The centre of a view that is larger than the level lies outside it.
    farthest = np.maximum(bounds.far_corner, np.add(bounds.corner, VIEW_SIDE.most / 2))
    centres = np.array([bounds.corner, bounds.far_corner if speed.follows_corner else farthest])
    shifts = [(0, 0), *(1 - np.array(speed.factor)) * (centres - speed.origin)]
    # In time, a layer that drifts brings in whatever lies along its way.
    drifted = np.sign(speed.drift) * LEVEL_SIDE.most
    shifts = [shift + share * drifted for shift in shifts for share in (0, 1)]
    corners = product((bounds.corner, bounds.far_corner), shifts)
    return Rect.around(tuple(np.subtract(corner, shift).tolist()) for corner, shift in corners)


def _by_speed(layers: Sequence[Layer]) -> dict[Parallax, StackedLayers]:
    stack = stack_layers(layers, keep_translucent_apart=False, objects_on_top=False)
    found: dict[Parallax, StackedLayers] = {}
    runs: Counter[Parallax] = Counter()
    for speed, run in groupby(stack, lambda stacked: stacked.style.parallax):
        for number, stacked in enumerate(run):
            members = stacked.layers if isinstance(stacked, LayerGroup) else [stacked]
            found.setdefault(speed, []).extend((one, Depth(runs[speed], number)) for one in members)
        runs[speed] += 1
    return found


def _speed_order(layers: Sequence[Layer]) -> list[Parallax]:
    stack = stack_layers(layers, keep_translucent_apart=False, objects_on_top=False)
    return [speed for speed, _ in groupby(stacked.style.parallax for stacked in stack)]


def _named(layers: Sequence[Layer]) -> Iterator[tuple[tuple[str, int], Layer]]:
    """Yield each layer with its name and the count of that name's uses so far."""
    uses: Counter[str] = Counter()
    for layer in layers:
        uses[layer.style.name] += 1
        yield (layer.style.name, uses[layer.style.name]), layer


def _speed_remark(layer: Layer, speed: Parallax) -> str:
    was = layer.style.parallax
    subject = f"of layer {layer.style.name!r}"
    for what, old, new in (
        ("parallax speed", was.factor, speed.factor),
        ("parallax origin", was.origin, speed.origin),
        ("autoscroll", was.drift, speed.drift),
    ):
        if old != new:
            return (
                f"The {what} {subject} was {old[0]:g},{old[1]:g} and is now {new[0]:g},{new[1]:g}."
            )
    anchor = "corner" if speed.follows_corner else "centre"
    return f"The parallax {subject} now follows the view's {anchor}."
