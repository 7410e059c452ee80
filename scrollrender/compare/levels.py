"""Comparing all that two versions of a level can show, from any camera and at any moment."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scrollrender.bake.rules import Purpose, bake_rules
from scrollrender.compare.inventory import Inventory
from scrollrender.compare.regions import Block, Region, Scene, changed_blocks, joined
from scrollrender.compare.speeds import pair_by_speed, visible_area
from scrollrender.compare.suspects import Suspects, find_suspects
from scrollrender.film.layers import without_parallax
from scrollrender.levels.model import Layer
from scrollrender.pixels.arrays import Flags
from scrollrender.pixels.colours import pack, to_hex
from scrollrender.pixels.geometry import BLOCK, Rect
from scrollrender.rendering.sky import background_of
from scrollrender.shot.model import Shot

# Most blend modes leave black or white as they are, and none leaves these.
GREY, OTHER_GREY = pack(112, 128, 144), pack(144, 128, 112)


class LevelChanges(NamedTuple):
    scene: Scene  # All layers of both versions, with parallax off.
    regions: list[Region]  # The largest comes first.
    remarks: list[str]  # Sentences on changes that no still picture shows.

    @property
    def exist(self) -> bool:
        return bool(self.regions or self.remarks)


def compare_levels(old: Shot, new: Shot) -> LevelChanges:
    shots = old, new
    changes = _compare_layers(shots, _as_scrolled(old.layers), _as_scrolled(new.layers))
    if not changes.exist and any(layer.unscaled for shot in shots for layer in shot.layers):
        # Parallax shrinks such a layer, and only a picture of the whole level has every pixel.
        changes = _compare_layers(shots, without_parallax(old.layers), without_parallax(new.layers))
    return changes._replace(remarks=[*_frame_remarks(old, new), *changes.remarks])


def _as_scrolled(layers: Sequence[Layer]) -> list[Layer]:
    return [replace(layer, unscaled=None) for layer in layers]


def _compare_layers(
    shots: tuple[Shot, Shot], old: Sequence[Layer], new: Sequence[Layer]
) -> LevelChanges:
    bounds = Rect.union(shot.level.bounds for shot in shots)
    background = background_of(shots[1])
    together = Scene(shots, (old, new), background, bounds)
    contrast = OTHER_GREY if background == GREY else GREY
    # Where colours are fitted to a palette, even a hidden tile has a say in the others'.
    is_fitted = bake_rules(shots[1].settings, Purpose.PICTURES).by_palette
    pairs, remarks = pair_by_speed(old, new)
    found: dict[Block, Region] = {}
    retimed, unsettled = [], []
    for speed, *sides in pairs:
        visible = visible_area(bounds, speed)
        before, after = map(Inventory, sides)
        old_layers, new_layers = ([layer for layer, _ in side] for side in sides)
        alone = Scene(shots, (old_layers, new_layers), background, visible)
        scenes = [together, alone, alone._replace(background=contrast)]
        extents = [*before.extents(bounds, visible), *after.extents(bounds, visible)]
        for suspects in find_suspects(before, after, extents):
            changed = changed_blocks(suspects, scenes)
            found.update({block: one for block, one in changed.items() if block not in found})
            retimed += _first_of(suspects, suspects.retimed)
            unsettled += _first_of(suspects, suspects.to_draw if is_fitted else suspects.doubtful)
    if retimed:
        remarks.append(f"The timing of an animation or a colour cycle changed, near {retimed[0]}.")
    if unsettled and not (found or remarks):
        remarks.append(
            f"What lies near {unsettled[0]} was edited. "
            "It can show only over certain colours, or at certain moments."
        )
    return LevelChanges(together, joined(found), remarks)


def _first_of(suspects: Suspects, marked: Flags) -> list[str]:
    """List the position of the first marked block, if there is one."""
    left, top = suspects.window.corner
    return [
        f"{(left + column) * BLOCK},{(top + row) * BLOCK}"
        for row, column in np.argwhere(marked)[:1].tolist()
    ]


def _frame_remarks(old: Shot, new: Shot) -> list[str]:
    """Tell what changed around and behind the layers."""
    remarks = []
    if old.level.bounds != new.level.bounds:
        remarks.append(
            f"The level was {_size(old.level.bounds)} and is now {_size(new.level.bounds)}."
        )
    if (was := background_of(old)) != (now := background_of(new)):
        remarks.append(f"The background was {to_hex(was)} and is now {to_hex(now)}.")
    if old.has_alpha != new.has_alpha:
        remarks.append(f"The background is {'now' if new.has_alpha else 'no longer'} transparent.")
    return remarks


def _size(bounds: Rect) -> str:
    origin = f" from {bounds.left},{bounds.top}" if any(bounds.corner) else ""
    return f"{bounds.width}x{bounds.height}{origin}"
