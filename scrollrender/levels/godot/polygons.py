"""The picture of a Polygon2D."""

import numpy as np

from scrollrender.levels.godot.project import Project
from scrollrender.levels.godot.properties import WHITE, Properties
from scrollrender.levels.godot.sprites import REPEAT_MODES
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.transforms import Transform, posed
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.colours import WHITE as WHITE_PIXEL
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.polygons import filled
from scrollrender.settings.limits import IMAGE_PIXELS


def polygon_quad(node: Properties, transform: Transform, textures: Textures) -> Quad | None:
    """Return the polygon as it lies in the world. Its edges are found there, pixel by pixel."""
    own = node.rows("polygon", 2)
    outline = len(own) - max(node.integer("internal_vertex_count"), 0)
    if outline < 3:
        return None
    points = transform.points(own + node.point("offset"))
    box = Rect.around(points.tolist())
    if not (box.width and box.height):
        return None
    IMAGE_PIXELS.check(box.width * box.height, f"{node.type.file}:{node.type.line}")
    if "vertex_colors" in node or node.flag("invert_enabled") or node.flag("invert_enable"):
        textures.project.omitted["polygon effect"] += 1
    picture = Picture.solid(WHITE_PIXEL, box.width, box.height)
    if texture := textures.picture(node.value("texture")):
        uv = node.rows("uv", 2)
        texels = uv if len(uv) == len(own) else own + node.point("offset")
        picture = _textured(node, texture, points - box.corner, texels, box, textures.project)
    inside = filled(points[:outline].tolist(), box)
    picture = Picture(picture.colours()).masked(inside)
    return Quad(textures.tinted(picture, node.four("color", WHITE)), box.corner)


def _textured(
    node: Properties, texture: Picture, points: Floats, texels: Floats, box: Rect, project: Project
) -> Picture:
    """One flat map from pixels to texels is exact, unless the author has bent the texture."""
    scale = node.point("texture_scale", (1.0, 1.0))
    placing = posed(node.point("texture_offset"), node.number("texture_rotation"), (1.0, 1.0))
    texels = placing.points(texels) * scale
    known = np.column_stack([points, np.ones(len(points))])
    mapping = np.linalg.lstsq(known, texels, rcond=None)[0].round(6)
    if np.abs(known @ mapping - texels).max() > 1:
        project.omitted["polygon effect"] += 1
    x, y = np.arange(box.width) + 0.5, np.arange(box.height)[:, np.newaxis] + 0.5
    u, v = (np.floor(x * a + y * b + c).astype(np.int64) for a, b, c in mapping.T)
    if node.integer("texture_repeat") in REPEAT_MODES:
        u, v = u % texture.width, v % texture.height
    u, v = u.clip(0, texture.width - 1), v.clip(0, texture.height - 1)
    return texture.with_pixels(texture.pixels[v, u])
