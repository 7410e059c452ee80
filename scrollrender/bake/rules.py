"""How a shot is baked, which follows from its settings and from what it is baked for."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from scrollrender.amiga.chipsets import CHIPSETS, PAL, Chipset, Standard, display_objections
from scrollrender.bake.groups import Stacked, hardware_playfields
from scrollrender.messages.errors import ScrollRenderError, UsageError
from scrollrender.settings.options import Settings
from scrollrender.shot.model import Shot


class Purpose(Enum):
    PICTURES = auto()  # Only the frames matter, so only what the path shows is baked.
    INSPECTION = auto()  # Memory and pointers must be those of the whole level.
    GAME = auto()  # A game needs a playfield for each speed, in the fewest planes.


class BakeRules(NamedTuple):
    chipset: Chipset | None
    by_palette: bool  # Colours are fitted to a palette, and shaded by its tables.
    whole_level: bool
    keep_translucent_apart: bool
    objects_on_top: bool
    objects_take_colours: bool  # Otherwise only BOBs do, as parts of their playfields.
    keep_sheet_order: bool
    palette_for_each_speed: bool


def bake_rules(settings: Settings, purpose: Purpose) -> BakeRules:
    chipset = CHIPSETS.get(settings.chipset)
    on_hardware = chipset is not None or purpose is Purpose.GAME
    by_palette = chipset is not None or (settings.shading == "palette" and not on_hardware)
    if by_palette and settings.is_transparent:
        raise UsageError(
            "a palette for --shading or --chipset has no transparency. Give --background a colour."
        )
    return BakeRules(
        chipset=chipset,
        by_palette=by_palette,
        # A palette that depended on the path would give each path its own colours.
        whole_level=by_palette or purpose is not Purpose.PICTURES,
        keep_translucent_apart=by_palette and not on_hardware,
        objects_on_top=purpose is Purpose.GAME,
        objects_take_colours=purpose is not Purpose.GAME,
        keep_sheet_order=not on_hardware,
        palette_for_each_speed=on_hardware,
    )


def hardware_objections(
    shot: Shot, stack: Sequence[Stacked], chipset: Chipset, standard: Standard
) -> list[str]:
    """Return the reasons, other than colours, why this hardware cannot show the shot."""
    view = (1, 1) if shot.stitched else shot.view
    playfields = max(hardware_playfields(stack).values(), default=0) + 1
    return display_objections(chipset, standard, view, shot.settings.fetch, playfields) + [
        f"{chipset.name} has no {stacked.style.blend} blending, which layer "
        f"{stacked.style.name!r} uses. Drop it with --hide-layer."
        for stacked in stack
        if stacked.style.blend != "normal"
    ]


def refuse_objections(shot: Shot, stack: Sequence[Stacked]) -> None:
    """Raise an error if the shot's chipset cannot show it."""
    chipset = CHIPSETS.get(shot.settings.chipset)
    if chipset and (objections := hardware_objections(shot, stack, chipset, PAL)):
        raise ScrollRenderError("\n".join(f"{shot.file}: {why}" for why in objections))
