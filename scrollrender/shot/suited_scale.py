"""The scale that suits a level's art, when only the picture's size is given."""

import math
from collections.abc import Sequence

import numpy as np

from scrollrender.levels.model import Layer, Level
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.geometry import Size

SCALES = (1, *range(2, 129, 2))  # Odd ones would split the chroma samples of 4:2:0 video.

# These count the tiles along the picture's shorter side.
SUITED_TILES, IDEAL_TILES, FEWEST_TILES = (10, 20), 15.5, 6

DOUBLED_FROM = 1600  # The shorter side from which art that is not pixel art is drawn at 2.

PICTURES_SAMPLED, SAMPLES_A_SIDE = 64, 64
MOST_PIXEL_ART_COLOURS, MOST_PIXEL_ART_OPACITIES = 96, 8  # In one picture.


def suited_scale(level: Level, layers: Sequence[Layer], size: Size) -> int:
    """Return 1 or the even scale that suits the art, or a larger one for a small level."""
    tiles_at = {scale: min(size) / scale / min(level.tile_size) for scale in SCALES}
    if is_pixel_art(layers):
        suited = min(SCALES, key=lambda scale: _misfit(tiles_at[scale]))
    else:
        suited = 2 if min(size) >= DOUBLED_FROM else 1
    raised = [scale for scale in SCALES if scale > suited and tiles_at[scale] >= FEWEST_TILES]
    filling = max(side / own for side, own in zip(size, level.size, strict=True))
    allowed = [suited, *raised]
    return next((scale for scale in allowed if scale >= filling), allowed[-1])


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
