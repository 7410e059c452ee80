"""The whole level as one picture, stitched from fetched views."""

import math
from dataclasses import replace

import numpy as np

from scrollrender.bake.rules import Purpose, bake_rules
from scrollrender.film.layers import without_parallax
from scrollrender.output.sink import StreamInfo
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.rendering.baked_shot import bake_shot
from scrollrender.rendering.forecast import has_one_palette, usual_colours
from scrollrender.rendering.renderer import ShotRenderer
from scrollrender.rendering.sky import make_backdrop
from scrollrender.rendering.slicing import slice_axis
from scrollrender.rendering.stretching import Strip, averaged_mosaic, enlarged_mosaic
from scrollrender.settings.limits import IMAGE_PIXELS
from scrollrender.shot.framing import Framing
from scrollrender.shot.model import Shot
from scrollrender.shot.timeline import still_timeline

POSTER_VIEW_PX = 1024


def render_poster(shot: Shot) -> tuple[Frame, StreamInfo]:
    """Draw the whole level with parallax off, and its animations as in the shot's first frame."""
    level, (width, height) = shot.level, shot.level.size
    IMAGE_PIXELS.check(width * height, level.file)
    view = view_width, view_height = min(width, POSTER_VIEW_PX), min(height, POSTER_VIEW_PX)
    xs, ys = (
        [*range(0, side - step, step), side - step]
        for side, step in zip(level.size, view, strict=True)
    )
    corners = np.array([(x, y) for y in ys for x in xs])
    times_ms = np.full(len(corners), shot.timeline.times_ms[0])
    timeline = still_timeline(corners + level.bounds.corner, times_ms)
    layers = without_parallax(shot.layers)
    baked = bake_shot(
        replace(shot, layers=layers, framing=Framing(view), timeline=timeline, stitched=True)
    )
    renderer = ShotRenderer(baked)
    info = StreamInfo(
        level.size,
        1,
        shot.settings.fps,
        usual_colours=usual_colours(baked),
        one_palette=has_one_palette(baked),
    )
    pixels, palette = np.empty((height, width), np.uint8 if info.one_palette else np.uint32), None
    for number, (x, y) in enumerate(corners):
        frame = renderer.frame(number)
        pixels[y : y + view_height, x : x + view_width] = (
            frame.pixels if info.one_palette else frame.colours()
        )
        palette = frame.palette if info.one_palette else None
    return Frame(pixels, palette), info


def fitted_poster(shot: Shot, poster: Frame, size: Size) -> Frame:
    """Centre the poster on the background, at the largest whole scale that fits, or else shrunk."""
    scale = min(side / length for side, length in zip(size, shot.level.size, strict=True))
    scale = math.floor(scale) or scale
    across, down = (
        slice_axis(np.zeros(1), [0], length, (side - length * scale) / 2, scale).edges
        for side, length in zip(size, shot.level.size, strict=True)
    )
    background = make_backdrop(shot, bake_rules(shot.settings, Purpose.PICTURES)).background
    mosaic = np.pad(poster.colours(), 1, constant_values=background[0])
    if scale >= 1:
        return enlarged_mosaic(Frame(mosaic), across, down, size)
    return averaged_mosaic([Strip(0, mosaic)], across, down, size)
