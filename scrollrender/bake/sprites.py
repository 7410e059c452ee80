"""What baking needs of tile objects: their colours, and which of them the blitter can draw."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.bake.atlas import TintedPicture, cycles_of, tinted
from scrollrender.bake.cycles import Cycle
from scrollrender.bake.groups import LayerGroup
from scrollrender.levels.model import LevelObject, ObjectLayer, Sprite, Style, Tint
from scrollrender.pixels.palettes import ColourUsage, count_colours
from scrollrender.pixels.rgba import has_partial_alpha


class BobChoice(NamedTuple):
    """The pictures of a playfield's BOBs, and the number of each object's first picture."""

    pictures: list[TintedPicture]
    first_pictures: dict[LevelObject, int]


def sprite_tint(sprite: Sprite, style: Style) -> Tint:
    return style.tint._replace(opacity=style.tint.opacity * sprite.opacity)


def _textures(layer: ObjectLayer) -> Collection[TintedPicture]:
    return dict.fromkeys(
        (quad.picture, sprite_tint(sprite, layer.style))
        for sprite in layer.sprites()
        for quad in sprite.frames
    )


def texture_cycles(layer: ObjectLayer) -> list[Cycle]:
    if not any(picture.ranges for picture in layer.pictures()):
        return []
    return [cycle for texture in _textures(layer) for cycle in cycles_of(*texture).values()]


def texture_usage(layer: ObjectLayer, playing: Collection[Cycle] = ()) -> Iterator[ColourUsage]:
    """Count the colours of each sprite's picture, without the pixels of cycles that play."""
    for picture, tint in _textures(layer):
        colours = tinted(picture, tint)
        for one, cycle in cycles_of(picture, tint).items():
            if cycle in playing:
                colours = np.where(one.holds(picture.pixels), np.uint32(0), colours)
        yield count_colours([colours])


def choose_bobs(
    group: LayerGroup, above: Sequence[ObjectLayer], moving_objects: Collection[LevelObject]
) -> BobChoice:
    """Choose the moving objects above a group that the blitter can draw into its bitmap."""
    choice = BobChoice([], {})
    for layer in above:
        style = layer.style
        if style.parallax == group.style.parallax and style.blend == group.style.blend == "normal":
            for sprite in layer.sprites():
                if sprite in moving_objects and (pictures := bob_pictures(sprite, style)):
                    choice.first_pictures[sprite] = len(choice.pictures)
                    choice.pictures.extend(pictures)
    return choice


def bob_pictures(sprite: Sprite, style: Style) -> list[TintedPicture]:
    """Return a picture for each of a sprite's frames, or none unless the blitter can draw all."""
    tint = sprite_tint(sprite, style)
    if any(
        not quad.is_plain() or has_partial_alpha(tinted(quad.picture, tint))
        for quad in sprite.frames
    ):
        return []
    return [(quad.stamp(style.name).picture, tint) for quad in sprite.frames]
