"""Putting a playfield's colours in the order that the colour registers need."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.amiga.chipsets import Chipset
from scrollrender.bake.colouring import fit_palette
from scrollrender.bake.playfield import Playfield
from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.messages.notices import notice
from scrollrender.pixels.arrays import Colours, Flags, Ints
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.palettes import ColourUsage, Palette, nearest
from scrollrender.pixels.planar import depth_for, to_chunky
from scrollrender.pixels.rgba import has_partial_alpha, over
from scrollrender.rendering.baked_shot import BakedShot


class RegisterColours(NamedTuple):
    palette: Colours  # An opaque colour for every value that the planes can have.
    indices: Ints  # The index in `palette` of each entry of the playfield's own palette.
    is_see_through: bool  # Colour 0 shows the sky, or the playfield behind.
    first_register: int
    ranges: Sequence[ColourRange]  # The ranges of colours that cycle.


def assign_registers(baked: BakedShot, playfield: Playfield, chipset: Chipset) -> RegisterColours:
    """Give each of the playfield's colours a register.

    With a sky or two playfields, the hardware takes colour 0 for what lies behind.
    """
    backdrop, file = baked.colouring.backdrop, baked.shot.file
    assert baked.colouring.palette is not None  # A chipset has one.
    fitted, (background,) = Palette(baked.colouring.palette), backdrop.background.tolist()
    is_front, is_dual = playfield is not baked.playfields[0], len(baked.playfields) > 1
    is_see_through = is_front or bool(len(backdrop.sky))

    colours = playfield.palette
    if has_partial_alpha(colours):
        fate = "becomes solid or clear" if is_see_through else "is mixed with the background"
        notice(f"{file}: in the data, what is translucent in {playfield.name!r} {fate}.")
    if is_see_through:
        is_clear = colours >> 24 < 128
        colours = colours | np.uint32(OPAQUE)
    else:
        is_clear = np.zeros(len(colours), bool)
        colours = fitted.recolour(over(colours, background))
    registers = 1 << (chipset.dual_planes if is_dual else chipset.planes)
    ranges = _playable(playfield.ranges, is_clear, registers - (is_see_through or is_dual), file)
    cycling = [entry for one in ranges for entry in range(one.low, one.high + 1)]
    is_behind = is_clear if is_see_through else colours == background
    is_behind[cycling] = False
    is_still = ~is_behind
    is_still[cycling] = False
    reserved = int(is_see_through or is_dual or is_behind.any())

    still, indices = colours[is_still], np.zeros(len(colours), np.int64)
    indices[is_still] = reserved + np.arange(len(still))
    most = registers - reserved - len(cycling)
    if len(still) > most or (len(still) and has_partial_alpha(playfield.palette)):
        chunky = to_chunky(playfield.sheet.astype(">u2").view(np.uint8))
        usage = ColourUsage(
            still, np.bincount(chunky.ravel(), minlength=len(colours))[is_still] + 1
        )
        still = fit_palette(usage, most, chipset, f"{file}, beside colour 0").entries
        indices[is_still] = reserved + nearest(usage.colours, still)
    indices[cycling] = reserved + len(still) + np.arange(len(cycling))

    used = np.concatenate([backdrop.background[:reserved], still, colours[cycling]])
    return RegisterColours(
        palette=np.pad(used, (0, (1 << depth_for(len(used))) - len(used)), constant_values=OPAQUE),
        indices=indices,
        is_see_through=is_see_through,
        first_register=(1 << chipset.dual_planes) if is_front else 0,
        ranges=[one.moved_to(int(indices[one.low])) for one in ranges],
    )


def _playable(
    ranges: Sequence[ColourRange], is_clear: Flags, room: int, file: object
) -> list[ColourRange]:
    """Return the ranges that can cycle. Colour 0 cannot, and still colours need an entry."""
    kept: list[ColourRange] = []
    for one in ranges:
        entries = one.length + sum(other.length for other in kept)
        has_still = (~is_clear).sum() > entries
        if is_clear[one.entries].any() or entries + has_still > room:
            notice(
                f"{file}: in the data, a range of {one.length} colours does not cycle, "
                "as it needs colour 0."
            )
        else:
            kept.append(one)
    return kept
