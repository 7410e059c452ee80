"""The last step of baking: with all colours known, derive the palette and the bitplanes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from scrollrender.bake.blocks import Animation, RgbaBlocks
from scrollrender.bake.cycles import CodedCycle, Playing
from scrollrender.bake.groups import LayerGroup
from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.levels.model import LevelObject, Parallax
from scrollrender.pixels.arrays import Colours, Ints, Words
from scrollrender.pixels.colours import RGB_BITS
from scrollrender.pixels.geometry import BLOCK
from scrollrender.pixels.palettes import Recolour, distinct
from scrollrender.pixels.planar import MaskedPicture, depth_for, to_planar


@dataclass(frozen=True, eq=False)
class Playfield:
    """A layer group as an Amiga holds it: a block map, a planar sheet and a palette."""

    name: str
    parallax: Parallax
    blend: str
    origin: tuple[int, int]  # The layer pixel at which the map starts, after its guards.
    block_map: NDArray[np.int32]
    first_blocks: NDArray[np.int32]
    animations: Sequence[Animation]
    sheet: Words
    palette: Colours
    colours: Colours  # The entries that are in use.
    bob_pictures: Sequence[MaskedPicture]
    # The objects that the blitter may draw, each with the number of its first picture.
    bobs: Mapping[LevelObject, int]
    fade: float = 1.0
    ranges: Sequence[ColourRange] = ()  # The cycling ranges of `palette`. They never overlap.

    @property
    def depth(self) -> int:
        return self.sheet.shape[1]


def make_playfield(
    group: LayerGroup,
    blocks: RgbaBlocks,
    bobs: Mapping[LevelObject, int],
    recolour: Recolour,
    playing: Playing,
    *,
    keep_order: bool,
) -> Playfield:
    """Give a group's blocks a palette, and turn them into bitplanes.

    With `keep_order`, an indexed sheet's pixels keep their indices. Otherwise the playfield
    gets the fewest planes.
    """
    parts = chain(blocks.batches(), (pixels[pixels != 0] for pixels in blocks.bob_pixels))
    codes = distinct(np.concatenate([distinct(pixels) for pixels in parts]))
    cycles = [one for one in blocks.cycles if one.cycle in playing and one.holds(codes).any()]
    ordered = None
    if keep_order and blocks.sheet_palette is not None:
        ordered = _in_sheet_order(blocks.sheet_palette, codes)
        ranges = [one.cycle.motion.moved_to(one.first & RGB_BITS) for one in cycles]
        if codes[0] == 0 and any(one.holds(ordered[1][:1]).any() for one in ranges):
            ordered = None  # Empty pixels would cycle.
    if ordered:
        palette, index_of_code = recolour(ordered[0]).copy(), ordered[1]
    else:
        palette, index_of_code, ranges = _in_fewest_entries(blocks, codes, cycles, recolour)
    for one, coded in zip(ranges, cycles, strict=True):
        palette[one.entries] = playing[coded.cycle]
    depth = depth_for(max([int(index_of_code.max()), *(one.high for one in ranges)]) + 1)
    narrow_indices = index_of_code.astype(np.min_scalar_type(len(palette)))

    def planar(pixels: Colours) -> Words:
        return to_planar(narrow_indices[np.searchsorted(codes, pixels)], depth)

    def masked(pixels: Colours) -> MaskedPicture:
        padded = np.pad(pixels, ((0, 0), (0, BLOCK + -pixels.shape[1] % BLOCK)))
        return MaskedPicture(
            planar(padded), np.repeat(to_planar(padded.clip(max=1), 1), depth, axis=1)
        )

    sheet = np.empty((len(blocks.blocks) * BLOCK, depth, 1), np.uint16)
    at = 0
    for rows in blocks.batches():
        sheet[at : at + len(rows)] = planar(rows)
        at += len(rows)
    return Playfield(
        name=group.name,
        parallax=group.style.parallax,
        blend=group.style.blend,
        origin=blocks.origin,
        block_map=blocks.block_map,
        first_blocks=blocks.first_blocks,
        animations=blocks.animations,
        sheet=sheet,
        palette=palette,
        colours=distinct(
            np.concatenate([palette[index_of_code], *(palette[one.entries] for one in ranges)])
        ),
        bob_pictures=[masked(pixels) for pixels in blocks.bob_pixels],
        bobs=bobs,
        fade=group.style.fade,
        ranges=ranges,
    )


def _in_fewest_entries(
    blocks: RgbaBlocks, codes: Colours, cycles: Sequence[CodedCycle], recolour: Recolour
) -> tuple[Colours, Ints, list[ColourRange]]:
    """Return the smallest palette, each code's index in it, and its cycling ranges.

    Equal colours share an entry. After them comes room for each cycle.
    """
    indices, is_still = np.zeros(len(codes), np.int64), np.ones(len(codes), bool)
    for coded in cycles:
        is_still &= ~coded.holds(codes)
    still = recolour(blocks.decoded(codes[is_still]))
    palette, indices[is_still] = np.unique(still, return_inverse=True)
    ranges, end = [], len(palette)
    for coded in cycles:
        own = coded.holds(codes)
        indices[own] = codes[own] - coded.first + end
        ranges.append(coded.cycle.motion.moved_to(end))
        end += len(coded.cycle.colours)
    return np.pad(palette, (0, end - len(palette))), indices, ranges


def _in_sheet_order(palette: Colours, codes: Colours) -> tuple[Colours, Ints]:
    """Return the sheet's palette, with an entry for empty pixels, and each code's index in it."""
    indices = (codes & RGB_BITS).astype(np.int64)
    if codes[0] != 0:
        return palette, indices
    # Empty pixels take the sheet's transparent entry, else a new one, else one that is unused.
    spare = [*np.flatnonzero(palette >> 24 == 0)]
    if len(palette) >= 256:
        spare += [*np.setdiff1d(np.arange(256), indices[1:])[::-1]]
    indices[0] = spare[0] if spare else len(palette)
    palette = np.resize(palette, max(len(palette), indices[0] + 1))
    palette[indices[0]] = 0
    return palette, indices
