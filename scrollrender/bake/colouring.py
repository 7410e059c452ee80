"""Settling a shot's colours: as they are, for palette shading, or for a chipset."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scrollrender.amiga.chipsets import Chipset
from scrollrender.bake.blocks import RgbaBlocks
from scrollrender.bake.cycles import Cycle, Playing
from scrollrender.bake.groups import LayerGroup, Stacked, hardware_playfields
from scrollrender.bake.rules import BakeRules
from scrollrender.bake.sprites import texture_cycles, texture_usage
from scrollrender.levels.model import ObjectLayer
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import counted
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.colours import OPAQUE, RGB_BITS
from scrollrender.pixels.palettes import (
    ColourUsage,
    Palette,
    Recolour,
    distinct,
    merged_usage,
    quantise,
)
from scrollrender.pixels.rgba import channels, from_rgb12, has_partial_alpha, over, to_rgb12
from scrollrender.shot.model import Shot
from scrollrender.shot.sight import shows_bars


class Backdrop(NamedTuple):
    """What lies behind the level."""

    background: Colours  # An array of one colour.
    sky: Colours  # A colour for each line. It is empty if there is no sky.


class Colouring(NamedTuple):
    """The colours that a shot was settled on."""

    backdrop: Backdrop
    recolours: Mapping[Stacked, Recolour]
    palette: Colours | None = None  # With palette shading, the only colours in any frame.
    colour_counts: Sequence[int] = ()  # The size of each palette, if colours were counted.
    playing: Mapping[Stacked, Playing] = {}  # These cycles do not go through `recolours`.


class _Wanted(NamedTuple):
    """What one palette has to hold."""

    usage: ColourUsage  # The use of the colours that stand still.
    cycles: Collection[Cycle]

    @property
    def cycling_entries(self) -> int:
        return sum(len(cycle.colours) for cycle in self.cycles)


def settle_colours(
    shot: Shot,
    rules: BakeRules,
    stack: Sequence[Stacked],
    blocks: Mapping[LayerGroup, RgbaBlocks],
    backdrop: Backdrop,
) -> Colouring:
    """Decide how each part of the stack is recoloured, and which of its cycles play."""
    coloured = [one for one in stack if rules.objects_take_colours or isinstance(one, LayerGroup)]
    colouring = _settled_stack(shot, rules, coloured, blocks, backdrop)
    return colouring._replace(
        recolours={one: colouring.recolours.get(one, _unchanged) for one in stack},
        playing={one: colouring.playing.get(one, {}) for one in stack},
    )


def _settled_stack(
    shot: Shot,
    rules: BakeRules,
    stack: Sequence[Stacked],
    blocks: Mapping[LayerGroup, RgbaBlocks],
    backdrop: Backdrop,
) -> Colouring:
    """Settle the colours of a stack in which every part has a claim on a palette."""
    cycles = {
        one: texture_cycles(one)
        if isinstance(one, ObjectLayer)
        else [coded.cycle for coded in blocks[one].cycles]
        for one in stack
    }
    colouring = Colouring(backdrop, dict.fromkeys(stack, _unchanged))
    back_is_translucent = False
    if rules.by_palette or rules.palette_for_each_speed:
        numbers = (
            hardware_playfields(stack) if rules.palette_for_each_speed else dict.fromkeys(stack, 0)
        )
        most = _most_colours(rules.chipset, max(numbers.values(), default=0) + 1, backdrop)
        for room in (most, most - 1):  # Colours that stand still need an entry, if there are any.
            if rules.by_palette:
                cycles = _cycles_within(room, cycles, numbers, shot.file)
            block_usages = {
                group: one.colour_usage(cycles[group], with_bobs=not rules.objects_take_colours)
                for group, one in blocks.items()
            }
            wanted = _wanted(shot, numbers, block_usages, cycles, backdrop)
            if all(one.cycling_entries < most or not len(one.usage.colours) for one in wanted):
                break
        counts = [len(one.usage.colours) + one.cycling_entries for one in wanted]
        colouring = colouring._replace(colour_counts=counts)
        if rules.by_palette:
            colouring = _fitted(wanted, numbers, backdrop, rules.chipset, shot.file)
            back = (usage for group, usage in block_usages.items() if group is stack[0])
            back_is_translucent = any(has_partial_alpha(usage.colours) for usage in back)
    playing = {
        stacked: {cycle: _settled(cycle, rules.chipset) for cycle in own}
        for stacked, own in cycles.items()
    }
    colouring = colouring._replace(playing=playing)
    if back_is_translucent or len(backdrop.sky) or shot.has_alpha or not stack:
        return colouring
    return _backed(colouring, stack[0])


def _unchanged(colours: Colours) -> Colours:
    return colours


def _settled(cycle: Cycle, chipset: Chipset | None) -> Colours:
    """Return a cycle's colours as the chipset shows them, with their alpha unchanged."""
    colours = np.array(cycle.colours, np.uint32)
    return in_gamut(colours, chipset) & np.uint32(RGB_BITS) | colours & np.uint32(OPAQUE)


def _most_colours(chipset: Chipset | None, palettes: int, backdrop: Backdrop) -> int:
    return min(chipset.colours(palettes) if chipset else 256, 256 - len(distinct(backdrop.sky)))


def _cycles_within(
    room: int, cycles: Mapping[Stacked, list[Cycle]], numbers: Mapping[Stacked, int], file: Path
) -> dict[Stacked, list[Cycle]]:
    """Return the cycles that their palette has room for. Each cycling colour takes an entry."""
    kept: dict[int, set[Cycle]] = {number: set() for number in numbers.values()}
    fitting = dict(cycles)
    for stacked, number in numbers.items():
        if stacked.style.blend != "normal":
            continue
        for cycle in dict.fromkeys(cycles[stacked]):
            if sum(len(one.colours) for one in kept[number] | {cycle}) <= room:
                kept[number].add(cycle)
            else:
                notice(
                    f"{file}: a range of {len(cycle.colours)} colours does not cycle, "
                    "as the palette has no room for it."
                )
        fitting[stacked] = [cycle for cycle in cycles[stacked] if cycle in kept[number]]
    return fitting


def _backed(colouring: Colouring, back: Stacked) -> Colouring:
    """A playfield at the back takes the background into its palette, as COLOR00, and is opaque."""
    if not isinstance(back, LayerGroup) or back.style.blend != "normal":
        return colouring
    recolour = colouring.recolours[back]
    (background,) = colouring.backdrop.background.tolist()
    backed = {cycle: over(own, background) for cycle, own in colouring.playing[back].items()}
    return colouring._replace(
        playing={**colouring.playing, back: backed},
        recolours={
            **colouring.recolours,
            back: lambda colours: over(recolour(colours), background),
        },
    )


def _wanted(
    shot: Shot,
    numbers: Mapping[Stacked, int],
    block_usages: Mapping[LayerGroup, ColourUsage],
    cycles: Mapping[Stacked, Collection[Cycle]],
    backdrop: Backdrop,
) -> list[_Wanted]:
    """Return what each palette has to hold. `numbers` gives the palette of each stacked part."""
    parts: list[list[ColourUsage]] = [[] for _ in range(max(numbers.values(), default=0) + 1)]
    cycling: list[set[Cycle]] = [set() for _ in parts]
    covered = bool(len(backdrop.sky))
    for stacked, number in numbers.items():
        if stacked.style.blend != "normal":
            continue  # Such a layer changes colours, but shows none of its own.
        cycling[number].update(cycles[stacked])
        if isinstance(stacked, ObjectLayer):
            parts[number] += texture_usage(stacked, cycles[stacked])
        else:
            colours, weights = block_usages[stacked]
            parts[number].append(ColourUsage(colours[weights > 0], weights[weights > 0]))
            covered |= bool((colours >= OPAQUE).all())
    background_shows = not covered or shows_bars(shot)
    if background_shows and len(parts) == 1:  # With two playfields it has an entry of its own.
        parts[0].append(ColourUsage(backdrop.background, np.array([np.prod(shot.view)])))
    return [_Wanted(merged_usage(usages), own) for usages, own in zip(parts, cycling, strict=True)]


def _fitted(
    wanted: Sequence[_Wanted],
    numbers: Mapping[Stacked, int],
    backdrop: Backdrop,
    chipset: Chipset | None,
    file: Path,
) -> Colouring:
    """Fit each palette to the colours that are wanted of it."""
    background = backdrop.background
    sky = distinct(backdrop.sky)
    dual = len(wanted) > 1
    most = _most_colours(chipset, len(wanted), backdrop)
    palettes = [
        fit_palette(
            one.usage,
            most - one.cycling_entries,
            chipset,
            f"{file}, playfield {number}" if dual else str(file),
        )
        for number, one in enumerate(wanted, 1)
    ]
    if not dual:
        background = palettes[0].recolour(background)
    entries = [
        np.concatenate(
            [
                palette.entries,
                *(_settled(cycle, chipset) | np.uint32(OPAQUE) for cycle in one.cycles),
            ]
        )
        for palette, one in zip(palettes, wanted, strict=True)
    ]
    own_entry = background if dual or not len(entries[0]) else background[:0]
    return Colouring(
        backdrop=backdrop._replace(background=background),
        recolours={
            stacked: palettes[number].recolour if stacked.style.blend == "normal" else _unchanged
            for stacked, number in numbers.items()
        },
        palette=distinct(np.concatenate([*entries, sky, own_entry])),
        colour_counts=[len(colours) for colours in entries],
    )


def in_gamut(colours: Colours, chipset: Chipset | None) -> Colours:
    """Return the nearest colours that the chipset can show."""
    return from_rgb12(to_rgb12(colours)) if chipset and chipset.colour_bits == 12 else colours


def fit_palette(usage: ColourUsage, most: int, chipset: Chipset | None, subject: str) -> Palette:
    """Choose at most `most` colours. If any colour has to move, a notice says how far."""
    colours, weights = usage
    palette = Palette(
        distinct(in_gamut(quantise(in_gamut(colours, chipset), weights, most), chipset))
    )
    moved = channels(palette.recolour(colours)).astype(np.int64) - channels(colours)
    distances = np.sqrt((moved**2).sum(axis=1))
    if distances.any():
        count = len(palette.entries)
        change = f"became {count}" if count < len(colours) else "had to be rounded"
        notice(
            f"{subject}: {counted(len(colours), 'colour')} {change} for "
            f"{chipset.name if chipset else 'palette shading'}. They moved by "
            f"{np.average(distances, weights=weights):.1f} on average and {distances.max():.0f} at "
            "most, where black to white is 442."
        )
    return palette
