"""A tile's collision shapes, and the properties that say whether it is solid."""

from collections.abc import Iterator
from itertools import pairwise

from scrollrender.levels.model import Collision, Outline
from scrollrender.levels.nodes import Node
from scrollrender.levels.pictures import Quad, turn
from scrollrender.levels.projections import Isometric
from scrollrender.levels.tiled.outlines import capsule_points, own_points
from scrollrender.levels.tiled.properties import properties_of
from scrollrender.levels.tiled.tilesets import TileUse
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.geometry import Point

SOLID_PROPERTIES = ("solid", "collides", "collide", "collision", "collidable", "blocked")
FLOOR_PROPERTIES = ("walkable", "passable")
TRUTHS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def collision_of(use: TileUse, quad: Quad) -> Collision:
    """Return how the tile blocks, when its first frame is drawn as `quad`."""
    if use.node is None:
        return Collision()
    try:
        shapes = use.node.child("objectgroup").children("objects")
        outlines = [one for shape in shapes for one in _outlines(shape, use)]
        properties = properties_of(use.node)
    except ScrollRenderError:  # No picture needs them, so odd ones refuse no map.
        return Collision()
    is_floor = _truth(properties, FLOOR_PROPERTIES)
    is_solid = _truth(properties, SOLID_PROPERTIES) if is_floor is None else not is_floor
    placed = tuple(_on_quad(one, quad, use) for one in outlines)
    return Collision(placed, is_solid, bool(is_floor))


def _truth(properties: dict[str, object], names: tuple[str, ...]) -> bool | None:
    """Return the value of the first of these properties that is on or off."""
    words = (str(properties.get(name)).lower() for name in names)
    return next((TRUTHS[word] for word in words if word in TRUTHS), None)


def _outlines(shape: Node, use: TileUse) -> Iterator[Outline]:
    """Yield a shape in the pixels of the tile's picture: a polygon, or a polyline's lines."""
    points = own_points(shape)
    if shape.flag("capsule"):
        points = capsule_points(shape.number("width", 0), shape.number("height", 0))
    if len(set(points)) < 2:
        return
    x, y, degrees = (shape.number(key, 0) for key in ("x", "y", "rotation"))
    placed = _in_picture([(x + dx, y + dy) for dx, dy in [(0, 0), *points]], use)
    pivot_x, pivot_y = placed[0]
    turned = (turn((px - pivot_x, py - pivot_y), degrees) for px, py in placed[1:])
    outline = tuple((pivot_x + dx, pivot_y + dy) for dx, dy in turned)
    if "polyline" in shape and outline[0] != outline[-1]:
        yield from pairwise(outline)
    else:
        yield outline


def _in_picture(points: list[Point], use: TileUse) -> list[Point]:
    """In an isometric tileset, shapes lie on a map of one cell, at the foot of the picture."""
    grid = use.tileset.node.child("grid")
    if grid.text("orientation", "") != "isometric":
        return points
    cell = Isometric(grid.integer("width", least=1), grid.integer("height", least=1), 1)
    return [(x, y + use.picture.height - cell.height) for x, y in map(cell.to_picture, points)]


def _on_quad(outline: Outline, quad: Quad, use: TileUse) -> Outline:
    (x, y), (across_x, across_y), (down_x, down_y) = quad.origin, quad.across, quad.down
    # The first frame may differ in size from the tile, on which the shapes were drawn.
    wider, taller = quad.picture.width / use.picture.width, quad.picture.height / use.picture.height
    scaled = ((u * wider, v * taller) for u, v in outline)
    return tuple((x + u * across_x + v * down_x, y + u * across_y + v * down_y) for u, v in scaled)
