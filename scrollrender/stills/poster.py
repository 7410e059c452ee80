"""The whole level as one picture, stitched from fetched views."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL import Image

from scrollrender.bake.rules import Purpose, bake_rules
from scrollrender.film.layers import without_parallax
from scrollrender.levels.model import Layer
from scrollrender.messages.notices import without_repeats
from scrollrender.output.sink import StreamInfo
from scrollrender.pixels.arrays import Colours, Ints
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.pixels.rgba import channels, from_channels
from scrollrender.rendering.baked_shot import BakedShot, bake_shot
from scrollrender.rendering.forecast import has_one_palette, usual_colours
from scrollrender.rendering.renderer import ShotRenderer
from scrollrender.rendering.sky import make_backdrop
from scrollrender.rendering.slicing import slice_axis
from scrollrender.rendering.stretching import Strip, averaged_mosaic, enlarged_mosaic
from scrollrender.settings.limits import DRAWN_PIXELS, IMAGE_PIXELS
from scrollrender.shot.actors import standing
from scrollrender.shot.framing import Framing
from scrollrender.shot.model import Shot
from scrollrender.shot.timeline import still_timeline
from scrollrender.stills.coverage import Window, drawn_windows

POSTER_VIEW_PX = 1024
VIEWS_A_SIDE = 4  # A shrunk poster is baked in squares of views, to bound its memory.


def render_poster(shot: Shot) -> tuple[Frame, StreamInfo]:
    """Draw the whole level with parallax off, and its animations as in the shot's first frame."""
    level, (width, height) = shot.level, shot.level.size
    IMAGE_PIXELS.check(width * height, level.file)
    view = view_width, view_height = _view(shot)
    xs, ys = (
        [*range(0, side - step, step), side - step]
        for side, step in zip(level.size, view, strict=True)
    )
    corners = np.array([(x, y) for y in ys for x in xs])
    baked = _baked_views(shot, without_parallax(shot.layers), corners)
    renderer = ShotRenderer(baked)
    info = StreamInfo(
        level.size,
        1,
        shot.settings.fps,
        usual_colours=usual_colours(baked),
        one_palette=has_one_palette(baked),
        has_alpha=shot.has_alpha,
    )
    pixels, palette = np.empty((height, width), np.uint8 if info.one_palette else np.uint32), None
    for number, (x, y) in enumerate(corners):
        frame = renderer.frame(number)
        pixels[y : y + view_height, x : x + view_width] = (
            frame.pixels if info.one_palette else frame.colours()
        )
        palette = frame.palette if info.one_palette else None
    return Frame(pixels, palette, has_alpha=shot.has_alpha), info


def _view(shot: Shot) -> Size:
    width, height = shot.level.size
    return min(width, POSTER_VIEW_PX), min(height, POSTER_VIEW_PX)


def _baked_views(shot: Shot, layers: list[Layer], corners: Ints) -> BakedShot:
    """Bake a shot with a frame for each corner, which is counted from the level's own."""
    times_ms = np.full(len(corners), shot.timeline.times_ms[0])
    timeline = still_timeline(corners + shot.level.bounds.corner, times_ms)
    timeline = replace(timeline, actors=standing(shot.timeline.actors, len(timeline)))
    framing = Framing(_view(shot))
    return bake_shot(
        replace(shot, layers=layers, framing=framing, timeline=timeline, stitched=True)
    )


def reduction_for(level_size: Size, size: Size) -> int:
    """Return the power of two by which a level is shrunk as it is drawn, on its way to a size."""
    if math.prod(level_size) <= IMAGE_PIXELS.most:
        return 1
    shrinkage = max(length / side for length, side in zip(level_size, size, strict=True))
    times = 2
    # Two pixels or more are kept for each of the picture's, so that the last step stays sharp.
    while times < POSTER_VIEW_PX and (
        4 * times <= shrinkage or math.prod(level_size) > IMAGE_PIXELS.most * times**2
    ):
        times *= 2
    return times


def reduced_poster(shot: Shot, times: int) -> Frame:
    """Draw the whole level, with a pixel for each square of this side. Skip the empty views."""
    if times == 1:
        return render_poster(shot)[0]
    (width, height), view = shot.level.size, _view(shot)
    rules = bake_rules(shot.settings, Purpose.PICTURES)
    background, sky = make_backdrop(replace(shot, stitched=True), rules)
    lines = sky if len(sky) else background.repeat(height)
    pixels = _reduced(lines[:, np.newaxis], times).repeat(-(-width // times), axis=1)
    with without_repeats():
        for layers, windows in _parts(shot, is_one_bake=rules.whole_level):
            starts = np.array(windows) * POSTER_VIEW_PX
            corners = np.minimum(starts, np.subtract(shot.level.size, view))
            renderer = ShotRenderer(_baked_views(shot, layers, corners))
            for number, (x, y) in enumerate(starts):
                left, top = starts[number] - corners[number]
                part = _reduced(renderer.frame(number).colours()[top:, left:], times)
                rows, columns = part.shape
                pixels[y // times :, x // times :][:rows, :columns] = part
    return Frame(pixels, has_alpha=shot.has_alpha)


def _parts(shot: Shot, *, is_one_bake: bool) -> Iterator[tuple[list[Layer], list[Window]]]:
    """Yield the windows that are to be baked together, with the layers that draw in them."""
    layers = without_parallax(shot.layers)
    drawn: set[Window] = set()
    numbers: dict[Window, set[int]] = defaultdict(set)
    for number, layer in enumerate(layers):
        own = drawn_windows(layer, shot.level.bounds, POSTER_VIEW_PX)
        drawn |= own
        DRAWN_PIXELS.check(len(drawn) * math.prod(_view(shot)), shot.file)
        for column, row in own:
            numbers[column // VIEWS_A_SIDE, row // VIEWS_A_SIDE].add(number)
    if is_one_bake and drawn:  # All parts must share one palette.
        yield layers, sorted(drawn)
        return
    windows = defaultdict(list)
    for column, row in sorted(drawn):
        windows[column // VIEWS_A_SIDE, row // VIEWS_A_SIDE].append((column, row))
    for square, inside in windows.items():
        yield [layers[number] for number in sorted(numbers[square])], inside


def _reduced(colours: Colours, times: int) -> Colours:
    image = Image.fromarray(channels(np.ascontiguousarray(colours)))
    return from_channels(np.asarray(image.reduce(times)))


def fitted_poster(shot: Shot, poster: Frame, size: Size, times: int = 1) -> Frame:
    """Centre the poster on the background, at the largest whole scale that fits, or else shrunk.

    The poster has been reduced by `times` already.
    """
    scale = min(side / length for side, length in zip(size, shot.level.size, strict=True))
    scale = math.floor(scale) or scale
    across, down = (
        slice_axis(np.zeros(1), [0], length, (side - length * scale) / 2, scale).edges
        for side, length in zip(size, shot.level.size, strict=True)
    )
    across, down = (np.append(edges[:-1:times], edges[-1]) for edges in (across, down))
    background = make_backdrop(shot, bake_rules(shot.settings, Purpose.PICTURES)).background
    mosaic = np.pad(poster.colours(), 1, constant_values=background[0])
    if scale >= 1:
        return enlarged_mosaic(Frame(mosaic), across, down, size)._replace(has_alpha=shot.has_alpha)
    return averaged_mosaic([Strip(0, mosaic)], across, down, size, has_alpha=shot.has_alpha)
