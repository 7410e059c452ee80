"""An overlay's image: keeping its frames, choosing one by the time, and fitting it."""

import zlib
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from PIL import Image

from scrollrender.bake.clocks import Clocks, cycles_in
from scrollrender.levels.costume_files import read_costume
from scrollrender.levels.images import Images
from scrollrender.levels.sources import Sources
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.rgba import channels, from_channels
from scrollrender.script.overlay_request import ImageFile

CORNER_SHARE = Fraction(1, 4)  # A logo in a corner takes at most this much of each side.


class PackedImage(NamedTuple):
    """An image kept compressed, since a film may have many and shows few at once."""

    frames: tuple[bytes, ...]
    durations_ms: tuple[int, ...]
    size: Size
    scale: int | None  # The enlargement that the script asks for.


def read_image(image: ImageFile, sources: Sources) -> PackedImage:
    costume = read_costume(image.file, Images(sources), wanted_by="image")
    frames = tuple(zlib.compress(one.colours().tobytes(), level=1) for one in costume.pictures)
    first = costume.pictures[0]
    return PackedImage(frames, costume.durations_ms, (first.width, first.height), image.size)


def image_frame_at(image: PackedImage, time_ms: int, loop_ms: int | None) -> int:
    """Return the number of the frame that is on. Like a tile, it runs whole cycles in a loop."""
    ends_ms = np.cumsum(image.durations_ms)
    if loop_ms and not cycles_in(loop_ms, int(ends_ms[-1])):
        loop_ms = None  # It would have to race, so it keeps its own speed.
    return int(Clocks({}, [ends_ms], loop_ms).phase(0, np.array([time_ms]))[0])


def fit_image(
    image: PackedImage, number: int, size: Size, level_scale: int, *, in_corner: bool
) -> tuple[Colours, int]:
    """Return one frame's colours, shrunk if need be, and how many times to enlarge them."""
    width, height = image.size
    colours = np.frombuffer(zlib.decompress(image.frames[number]), np.uint32).reshape(height, width)
    room = min(Fraction(size[0], width), Fraction(size[1], height))
    if in_corner and not image.scale:
        room *= CORNER_SHARE
    if room >= 1:
        return colours, max(min(image.scale or level_scale, int(room)), 1)
    smaller = max(round(width * room), 1), max(round(height * room), 1)
    shrunk = Image.fromarray(channels(colours)).resize(smaller, Image.Resampling.BOX)
    return from_channels(np.asarray(shrunk)), 1
