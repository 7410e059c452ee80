"""The scale that suits a level's art, when only the picture's size is given."""

import math
from collections.abc import Sequence

import numpy as np

from scrollrender.levels.model import Layer, Level
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.geometry import Size
from scrollrender.shot.framing import NEARLY_WHOLE

SCALES = (1, *range(2, 129, 2))  # Odd ones would split the chroma samples of 4:2:0 video.

# These count the tiles along the picture's shorter side.
SUITED_TILES, IDEAL_TILES, FEWEST_TILES = (10, 20), 15.5, 6
FEWEST_SHOWCASE_TILES = 5

ONE_SCREEN = 270  # The shorter side of the largest usual screen of a pixel-art game, in its pixels.

DOUBLED_FROM = 1600  # The shorter side from which art that is not pixel art is drawn at 2.
HALVED_UNDER = 540  # The shorter side under which a showcase halves such art.

PICTURES_SAMPLED, SAMPLES_A_SIDE = 64, 64
MOST_PIXEL_ART_COLOURS, MOST_PIXEL_ART_OPACITIES = 96, 8  # In one picture.


def suited_scale(level: Level, layers: Sequence[Layer], size: Size) -> int:
    """Return 1 or the even scale that suits the art, or a larger one for a small level."""
    allowed = closer_scales(level, size, _art_scale(level, layers, size), FEWEST_TILES)
    filling = max(side / own for side, own in zip(size, level.size, strict=True))
    return next((scale for scale in allowed if scale >= filling), allowed[-1])


def room_scale(level: Level, layers: Sequence[Layer], size: Size) -> int | None:
    """Return the largest scale that shows the level whole, if it is only a room or one screen."""
    art = _art_scale(level, layers, size)
    fitting = min(side / own for side, own in zip(size, level.size, strict=True)) * NEARLY_WHOLE
    least = min(art, min(size) / ONE_SCREEN)
    most = min(fitting, closer_scales(level, size, art)[-1])
    return max((scale for scale in SCALES if least <= scale <= most), default=None)


def is_too_close(level: Level, layers: Sequence[Layer], size: Size) -> bool:
    """Say whether even scale 1 shows too little, as a GIF of large tiles or painted art does."""
    if _tiles(level, size, 1) < FEWEST_SHOWCASE_TILES:
        return True
    return min(size) < HALVED_UNDER and not is_pixel_art(layers)


def closer_scales(
    level: Level, size: Size, first: int, fewest_tiles: int = FEWEST_SHOWCASE_TILES
) -> list[int]:
    """Return the first scale, and the larger ones that still show that many tiles."""
    larger = (scale for scale in SCALES if scale > first)
    return [first, *(scale for scale in larger if _tiles(level, size, scale) >= fewest_tiles)]


def _art_scale(level: Level, layers: Sequence[Layer], size: Size) -> int:
    if is_pixel_art(layers):
        return min(SCALES, key=lambda scale: _misfit(_tiles(level, size, scale)))
    return 2 if min(size) >= DOUBLED_FROM else 1


def _tiles(level: Level, size: Size, scale: int) -> float:
    return min(size) / scale / min(level.tile_size)


def _misfit(tiles: float) -> tuple[bool, float]:
    least, most = SUITED_TILES
    return not least <= tiles <= most, abs(math.log(tiles / IDEAL_TILES))


def is_pixel_art(layers: Sequence[Layer]) -> bool:
    """Say whether most pictures have few colours and hard edges. A painted sky is outvoted."""
    drawn = (layer for layer in layers if layer.kind != "background")
    pictures = list(dict.fromkeys(picture for layer in drawn for picture in layer.pictures()))
    sample = pictures[:: max(len(pictures) // PICTURES_SAMPLED, 1)]
    return 2 * sum(map(_is_smooth, sample)) <= len(sample)


def _is_smooth(picture: Picture) -> bool:
    down, across = (max(side // SAMPLES_A_SIDE, 1) for side in picture.pixels.shape)
    colours = Picture(picture.pixels[::down, ::across], picture.palette).colours()
    opacities = colours >> 24
    return (
        len(np.unique(colours[opacities > 0])) > MOST_PIXEL_ART_COLOURS
        or len(np.unique(opacities)) > MOST_PIXEL_ART_OPACITIES
    )
