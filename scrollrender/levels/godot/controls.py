"""Where a Control lies, and the pictures of the three kinds that are drawn."""

from typing import NamedTuple

import numpy as np

from scrollrender.levels.godot.properties import WHITE, Properties
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.transforms import Transform, flipping, posed
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.pixels.arrays import Flags, Ints
from scrollrender.pixels.colours import WHITE as WHITE_PIXEL
from scrollrender.pixels.geometry import Point, Rect
from scrollrender.settings.limits import IMAGE_PIXELS

DRAWN_CONTROLS = ("ColorRect", "TextureRect", "NinePatchRect")
CONTROL_ENDINGS = (
    *("Control", "Container", "Rect", "Label", "Button", "Panel", "Bar", "Edit", "Slider"),
    *("Separator", "Progress", "Box", "List", "Tree"),
)
SIDES = ("left", "top", "right", "bottom")
FILL, TILE, KEEP, KEEP_CENTRED, FIT, FIT_CENTRED, COVER = range(7)
BLANK = Picture.solid(WHITE_PIXEL, 1, 1)


class ControlBox(NamedTuple):
    """A Control's place in its parent."""

    transform: Transform
    size: Point


def is_control(node: Properties) -> bool:
    return node.kind.endswith(CONTROL_ENDINGS) and node.kind != "AnimationTree"


def control_box(node: Properties, parent_size: Point, least_size: Point) -> ControlBox:
    left, top, right, bottom = (
        node.number(f"offset_{side}", node.number(f"margin_{side}"))
        + node.number(f"anchor_{side}") * parent_size[number % 2]
        for number, side in enumerate(SIDES)
    )
    custom = node.point("custom_minimum_size", node.point("rect_min_size"))
    corner, size = [left, top], [right - left, bottom - top]
    for axis, name in enumerate(("grow_horizontal", "grow_vertical")):
        growth = max(least_size[axis], custom[axis], size[axis], 0) - size[axis]
        size[axis] += growth
        corner[axis] -= growth * {0: 1.0, 2: 0.5}.get(node.integer(name, 1), 0.0)
    x, y = node.point("pivot_offset", node.point("rect_pivot_offset"))
    rotation = node.number("rotation", np.radians(node.number("rect_rotation")))
    scale = node.point("scale", node.point("rect_scale", (1.0, 1.0)))
    turned = posed((corner[0] + x, corner[1] + y), rotation, scale)
    return ControlBox(turned.around(Transform(origin=(-x, -y))), (size[0], size[1]))


def least_size(node: Properties, textures: Textures) -> Point:
    if node.kind == "NinePatchRect":
        left, top, right, bottom = _margins(node)
        return left + right, top + bottom
    if node.kind != "TextureRect" or node.flag("expand_mode") or node.flag("expand"):
        return 0, 0
    picture = textures.picture(node.value("texture"))
    return (picture.width, picture.height) if picture else (0, 0)


def control_quad(node: Properties, size: Point, textures: Textures) -> Quad | None:
    """Return what a Control of this size shows, in its own space."""
    if min(size) < 1:
        return None
    if node.kind == "ColorRect":
        return _stretched(textures.tinted(BLANK, node.four("color", WHITE)), size)
    if not (picture := textures.picture(node.value("texture"))):
        return None
    if node.kind == "NinePatchRect":
        return Quad(_nine_patch(node, picture, (round(size[0]), round(size[1]))), (0, 0))
    return _texture_rect(node, picture, size, textures)


def _stretched(picture: Picture, size: Point, corner: Point = (0.0, 0.0)) -> Quad:
    return Quad(picture, corner, (size[0] / picture.width, 0), (0, size[1] / picture.height))


def _texture_rect(node: Properties, picture: Picture, room: Point, textures: Textures) -> Quad:
    mode, file = node.integer("stretch_mode"), node.type.file
    if textures.project.is_godot_3:  # Its list of modes starts with one more.
        mode = mode - 1 if mode else (FILL if node.flag("expand") else KEEP)
    own = np.array([picture.width, picture.height])
    width, height = room
    if mode == TILE:
        area = Rect(0, 0, round(width), round(height))
        picture = textures.region(picture, area, file, wraps=True)
    elif mode == COVER:
        seen = np.maximum(np.round(room / max(room / own)), 1).astype(int)
        area = Rect.at(*((own - seen) // 2).tolist(), *seen.tolist())
        picture = textures.region(picture, area, file, wraps=False)
    elif mode in (KEEP, KEEP_CENTRED):
        width, height = own.tolist()
    elif mode in (FIT, FIT_CENTRED):
        width, height = np.maximum(np.floor(own * min(room / own) + 1e-6), 1).tolist()
    is_centred = mode in (KEEP_CENTRED, FIT_CENTRED)
    centre = (room[0] / 2, room[1] / 2) if is_centred else (width / 2, height / 2)
    quad = _stretched(picture, (width, height), (-width / 2, -height / 2))
    return flipping(node.flag("flip_h"), node.flag("flip_v")).at(centre).quad(quad)


def _margins(node: Properties) -> list[int]:
    return [max(node.integer(f"patch_margin_{side}"), 0) for side in SIDES]


def _nine_patch(node: Properties, picture: Picture, size: tuple[int, int]) -> Picture:
    IMAGE_PIXELS.check(size[0] * size[1], node.type.file)
    x, y, width, height = map(int, node.four("region_rect"))
    left, top, right, bottom = _margins(node)
    across, down = (node.integer(f"axis_stretch_{way}") for way in ("horizontal", "vertical"))
    columns, in_across = _patch_axis(size[0], width or picture.width, left, right, across)
    rows, in_down = _patch_axis(size[1], height or picture.height, top, bottom, down)
    patched = picture.sampled(columns + x, rows + y)
    if node.flag("draw_center", True):
        return patched
    return Picture(patched.colours()).masked(~np.outer(in_down, in_across))


def _patch_axis(size: int, source: int, before: int, after: int, mode: int) -> tuple[Ints, Flags]:
    """Return the texel for each pixel along one axis, and whether it is in the middle."""
    pixels = np.arange(size)
    middle, room = max(source - before - after, 1), max(size - before - after, 1)
    copies = {1: room / middle, 2: max(round(room / middle), 1)}.get(mode, 1)
    inner = ((pixels - before + 0.5) * copies * middle / room).astype(np.int64) % middle + before
    is_middle = (pixels >= before) & (pixels < size - after)
    edges = np.where(pixels < before, pixels, pixels + source - size)
    return np.where(is_middle, inner, edges), is_middle
