"""The points of an object's shape, from the object's own position and before it is rotated."""

from scrollrender.levels.nodes import Node
from scrollrender.levels.pictures import turn
from scrollrender.pixels.geometry import Point

ELLIPSE_CORNERS = 48


def own_points(node: Node) -> list[Point]:
    """Return the points of a polygon, polyline or ellipse, or else of the object's box."""
    width, height = node.number("width", 0), node.number("height", 0)
    if listed := node.children("polygon") or node.children("polyline"):
        return [(point.number("x"), point.number("y")) for point in listed]
    if node.flag("ellipse"):
        rim = (turn((1, 0), 360 * n / ELLIPSE_CORNERS) for n in range(ELLIPSE_CORNERS))
        return [((1 + x) * width / 2, (1 + y) * height / 2) for x, y in rim]
    return box_points(width, height)


def box_points(width: float, height: float) -> list[Point]:
    return [(0, 0), (width, 0), (width, height), (0, height)]


def capsule_points(width: float, height: float) -> list[Point]:
    radius = min(width, height) / 2
    rim = (turn((radius, 0), 360 * (n + 0.5) / ELLIPSE_CORNERS) for n in range(ELLIPSE_CORNERS))
    return [
        (x + (width - radius if x > 0 else radius), y + (height - radius if y > 0 else radius))
        for x, y in rim
    ]
