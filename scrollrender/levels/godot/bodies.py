"""The shapes of a scene's static bodies, which block actors."""

from collections.abc import Iterator, Sequence

import numpy as np

from scrollrender.levels.godot.animations import Tracks
from scrollrender.levels.godot.appearances import lineage_tracks
from scrollrender.levels.godot.ordering import Item
from scrollrender.levels.godot.project import Project
from scrollrender.levels.godot.properties import Properties
from scrollrender.levels.model import Marker, ObjectLayer, Style
from scrollrender.pixels.arrays import Floats

STATIC_BODIES = ("StaticBody2D", "AnimatableBody2D")
SHAPE_NODES = ("CollisionShape2D", "CollisionPolygon2D")
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
HALF_TURN = np.linspace(0, np.pi, 13)


def static_bodies(items: Sequence[Item], tracks: Tracks, project: Project) -> Iterator[ObjectLayer]:
    """Yield a layer for each shape. One that an animation moves is nothing to stand on."""
    for item in items:
        node, body = item.node, item.parent
        if not (node.kind in SHAPE_NODES and body and body.node.kind in STATIC_BODIES):
            continue
        moving = (one for own in lineage_tracks(item, tracks).values() for one in own)
        if node.flag("disabled") or any(one.name.startswith("position") for one in moving):
            continue
        points = item.stance.transform.points(_outline(node, project)).tolist()
        if len(points) > 1 and body.node.integer("collision_layer", 1):
            *groups, name = item.path
            marker = Marker(tuple(map(tuple, points)))
            yield ObjectLayer(Style(name, tuple(groups), visible=False), [], markers=(marker,))


def _outline(node: Properties, project: Project) -> Floats:
    if node.kind == "CollisionPolygon2D":
        return node.rows("polygon", 2)
    shape = project.optional_resource(node.value("shape")) or node
    match shape.kind:
        case "RectangleShape2D":  # Godot 3 gives half of the size.
            width, height = shape.point("extents", (10, 10))
            return CORNERS * np.array(shape.point("size", (2 * width, 2 * height))) / 2
        case "CircleShape2D":
            return _capsule(shape.number("radius", 10), 0)
        case "CapsuleShape2D" if project.is_godot_3:  # Its height leaves out the round ends.
            return _capsule(shape.number("radius", 10), shape.number("height", 20))
        case "CapsuleShape2D":
            radius = shape.number("radius", 10)
            return _capsule(radius, max(shape.number("height", 30) - 2 * radius, 0))
        case "ConvexPolygonShape2D":
            return shape.rows("points", 2)
        case "SegmentShape2D":
            return np.array([shape.point("a"), shape.point("b", (0, 10))])
    return np.zeros((0, 2))


def _capsule(radius: float, straight: float) -> Floats:
    lower = np.column_stack([np.cos(HALF_TURN), np.sin(HALF_TURN)]) * radius + (0, straight / 2)
    return np.concatenate([lower, -lower])
