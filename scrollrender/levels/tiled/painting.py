"""A map as one still picture, for another map to use as a sheet."""

from collections.abc import Iterator

import numpy as np

from scrollrender.levels.arrangements import Tiling, anchors_reaching, reach_of
from scrollrender.levels.model import Layer, Level, ObjectLayer, Style, TileLayer
from scrollrender.levels.pictures import Picture, Stamp
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.blend_modes import BLEND_FUNCTIONS
from scrollrender.pixels.geometry import Rect, round_half_up
from scrollrender.pixels.rgba import channels, from_channels
from scrollrender.settings.limits import IMAGE_PIXELS


def paint_map(level: Level) -> Picture:
    """Paint a map's visible layers as one picture, without parallax or lights."""
    area = _painted_area(level)
    IMAGE_PIXELS.check(area.width * area.height, level.file)
    canvas = np.full((area.height, area.width), level.background or 0, np.uint32)
    for layer in level.layers:
        if not layer.style.visible:
            continue
        for (picture, x, y), opacity in _stamps(layer, area, level.file):
            part = Rect.at(x, y, picture.width, picture.height).within(area)
            if part.width > 0 and part.height > 0:
                front = picture.crop(part.left - x, part.top - y, part.width, part.height)
                left, top, right, bottom = part.moved(-area.left, -area.top)
                back = canvas[top:bottom, left:right]
                back[:] = _blended(front.colours(), back, layer.style, opacity)
    return Picture(canvas)


def _painted_area(level: Level) -> Rect:
    """Return the bounds, grown as in the editor for image and offset layers, even hidden ones."""
    area, shifts = level.bounds, [(0.0, 0.0)]
    for layer in level.layers:
        if not isinstance(layer, TileLayer):
            continue
        x, y = layer.style.offset
        if isinstance(tiling := layer.arrangement, Tiling):
            for picture in layer.pictures():
                box = Rect.around([(x, y), (x + picture.width, y + picture.height)])
                if tiling.step_x:
                    box = box._replace(left=area.left, right=area.right)
                if tiling.step_y:
                    box = box._replace(top=area.top, bottom=area.bottom)
                area = Rect.union([area, box])
        elif layer.kind == "tiles":
            shifts.append((x, y))
    return Rect(*map(sum, zip(area, Rect.around(shifts), strict=True)))


def _stamps(layer: Layer, area: Rect, subject: object) -> Iterator[tuple[Stamp, float]]:
    """Yield a layer's stamps in drawing order, each with its own opacity."""
    if isinstance(layer, ObjectLayer):
        sprites = list(layer.sprites())
        for sprite in sorted(sprites, key=lambda one: one.y) if layer.sorted_by_y else sprites:
            yield sprite.frames[0].moved(*layer.style.offset).stamp(subject), sprite.opacity
    elif layer.tiles:
        dx, dy = map(round_half_up, layer.style.offset)
        anchored = layer.arrangement.within(
            anchors_reaching(area.moved(-dx, -dy), reach_of(layer.tiles))
        )
        for x, y, number in zip(*(column.tolist() for column in anchored), strict=True):
            stamp = layer.tiles[number].frames[0]
            yield Stamp(stamp.picture, stamp.x + x + dx, stamp.y + y + dy), 1.0


def _blended(colours: Colours, behind: Colours, style: Style, opacity: float) -> Colours:
    """Blend colours over a canvas which, unlike a frame, may be transparent."""
    front = channels(colours) / 255 * style.tint
    back = channels(behind) / 255
    front[..., 3] *= opacity
    front_rgb, front_alpha = front[..., :3], front[..., 3:]
    back_rgb, back_alpha = back[..., :3], back[..., 3:]
    if style.blend == "add":
        fade = style.fade * opacity
        light = back_rgb * back_alpha
        light += np.minimum(front_rgb * front_alpha, fade * (1 - light))
        alpha = back_alpha + np.minimum(front_alpha, fade * (1 - back_alpha))
    else:
        mixed = BLEND_FUNCTIONS[style.blend](front_rgb, back_rgb)
        light = front_alpha * (front_rgb + back_alpha * (mixed - front_rgb))
        light += (1 - front_alpha) * back_alpha * back_rgb
        alpha = front_alpha + (1 - front_alpha) * back_alpha
    rgba = np.dstack([light / np.maximum(alpha, 1e-9), alpha])
    return from_channels((rgba.clip(0, 1) * 255).round())
