"""A file as pictures: its first frame, each of its frames, or all of them in a grid."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrollrender.levels.aseprite.blending import blended
from scrollrender.levels.aseprite.cels import CelReader
from scrollrender.levels.aseprite.chunks import read_header
from scrollrender.levels.aseprite.document import read_document, read_frames
from scrollrender.levels.aseprite.order import DrawStep, drawing_order
from scrollrender.levels.pictures import Picture, Stamp
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.rgba import has_partial_alpha
from scrollrender.settings.limits import IMAGE_PIXELS

PIXELS_AT_ONCE = 2**18  # This bounds the memory that blending takes.


def read_aseprite(data: bytes, file: Path, notices: list[str]) -> Picture:
    return _flattened(CelReader(read_document(data, file), notices))


def read_frame_pictures(data: bytes, file: Path, notices: list[str]) -> list[Picture]:
    return [_flattened(CelReader(frame, notices)) for frame in read_frames(data, file)]


def read_frame_grid(data: bytes, file: Path, notices: list[str]) -> Picture:
    """Return the frames row by row, in the smallest square grid that holds them."""
    header = read_header(data, file)
    side, width, height = math.isqrt(header.frames - 1) + 1, header.width, header.height
    IMAGE_PIXELS.check(side * width * side * height, f"{file}, with its frames in a grid")
    frames = read_frame_pictures(data, file, notices)
    if len({None if one.palette is None else one.palette.tobytes() for one in frames}) > 1:
        frames = [Picture(frame.colours()) for frame in frames]
    pixels = np.zeros((side * height, side * width), frames[0].pixels.dtype)
    is_filled = np.zeros(pixels.shape, np.bool_)
    for number, frame in enumerate(frames):
        row, column = divmod(number, side)
        cell = np.s_[row * height : (row + 1) * height, column * width : (column + 1) * width]
        pixels[cell], is_filled[cell] = frame.pixels, True
    grid = frames[0].with_pixels(pixels)
    return grid if is_filled.all() else grid.masked(is_filled)


def _flattened(cels: CelReader) -> Picture:
    steps = drawing_order(cels.document)
    has_background = any(layer.is_background and layer.visible for layer in cels.document.layers)
    empty = cels.picture(blank_canvas(cels), has_background)
    if (
        empty.palette is not None
        and not has_partial_alpha(empty.palette)
        and all(_is_plain(step) for step in steps if step.visible)
    ):
        _stack_indices(empty.pixels, steps, cels)
        return cels.picture(empty.pixels, has_background)
    canvas = empty.colours()
    for step in steps:
        if step.visible and (stamp := stamp_of(step, cels)):
            draw(canvas, stamp, step)
    return Picture(canvas)


def _is_plain(step: DrawStep) -> bool:
    """Tell whether the step and all its members are opaque and in the normal blend mode."""
    return step.opacity == 255 and not step.layer.mix and all(map(_is_plain, step.members))


def blank_canvas(cels: CelReader) -> NDArray[Any]:
    width, height = cels.document.canvas.far_corner
    IMAGE_PIXELS.check(width * height, cels.document.file)
    return np.full((height, width), cels.blank, cels.pixel_type)


def stamp_of(step: DrawStep, cels: CelReader) -> Stamp | None:
    """Return the pixels of a layer or a composed group, before its opacity and blend mode."""
    if not step.members:
        return cels.stamp(step.layer)
    canvas = cels.picture(blank_canvas(cels)).colours()
    for member in step.members:
        if member.layer.visible and (stamp := stamp_of(member, cels)):
            draw(canvas, stamp, member)
    return Stamp(Picture(canvas))


def draw(canvas: Colours, stamp: Stamp, step: DrawStep) -> None:
    for back, front in row_batches(canvas, stamp):
        covered = front >> 24 != 0
        back[covered] = blended(back[covered], front[covered], step.opacity, step.layer.mix)


def row_batches(canvas: Colours, stamp: Stamp) -> Iterator[tuple[Colours, Colours]]:
    """Yield the canvas behind a stamp and the stamp's colours, a few rows at a time."""
    picture, behind = stamp.picture, _behind(canvas, stamp)
    rows = max(PIXELS_AT_ONCE // picture.width, 1)
    for top in range(0, picture.height, rows):
        yield behind[top : top + rows], picture.crop(0, top, picture.width, rows).colours()


def _behind(canvas: NDArray[Any], stamp: Stamp) -> NDArray[Any]:
    return Picture(canvas).crop(stamp.x, stamp.y, stamp.picture.width, stamp.picture.height).pixels


def _stack_indices(canvas: NDArray[Any], steps: Sequence[DrawStep], cels: CelReader) -> None:
    """Draw the layers as indices, which keeps the artist's palette and its order."""
    for step in (step for step in steps if step.visible):
        _stack_indices(canvas, step.members, cels)
        if stamp := cels.stamp(step.layer):
            covered = stamp.picture.colours() >> 24 != 0
            np.copyto(_behind(canvas, stamp), stamp.picture.pixels, where=covered)
