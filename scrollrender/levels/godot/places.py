"""A scene's nodes as places and routes."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from scrollrender.levels.godot.controls import is_control
from scrollrender.levels.godot.ordering import Item
from scrollrender.levels.godot.project import Project
from scrollrender.levels.model import Place, Sprite
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Point, Rect

# These are parts of something else, and would only crowd the list of places.
UNPLACED = ("CollisionShape2D", "CollisionPolygon2D", "AudioStreamPlayer2D", "RayCast2D")
BODIES = ("Body2D", "Area2D")
CURVE_STEPS = 16


def places_of(
    items: Sequence[Item], sprites: Mapping[Item, Sprite], project: Project
) -> Iterator[Place]:
    """A node with just one sprite in it is that sprite's object, as is a body with several."""
    shown: dict[Item, list[Sprite]] = {item: [] for item in items}
    for item in items:
        above: Item | None = item
        while above and item in sprites and item.stance.is_visible:
            shown[above].append(sprites[item])
            above = above.parent
    for item in items:
        if item.path and item.node.kind not in UNPLACED:
            own, is_body = shown[item], item.node.kind.endswith(BODIES)
            sprite = max(own, key=_area) if len(own) == 1 or (own and is_body) else None
            yield _place(item, sprites.get(item, sprite), project)


def _area(sprite: Sprite) -> int:
    box = Rect.around(sprite.frames[0].corners())
    return box.width * box.height


def _place(item: Item, sprite: Sprite | None, project: Project) -> Place:
    transform, route = item.stance.transform, _route(item, project).tolist()
    outline: tuple[Point, ...] = (transform.origin,)
    if len(route) > 1:
        outline, sprite = tuple(map(transform.point, route)), None
    elif sprite:
        first, second, third, fourth = sprite.frames[0].corners()
        outline = first, third, fourth, second
    elif is_control(item.node):
        width, height = item.stance.size
        outline = tuple(map(transform.point, [(0, 0), (width, 0), (width, height), (0, height)]))
    aliases = ("/".join(item.path),) if len(item.path) > 1 else ()
    parallax = item.stance.parallax
    return Place(
        item.path[-1], transform.origin, outline, aliases, len(route) > 1, parallax, sprite
    )


def _route(item: Item, project: Project) -> Floats:
    node = item.node
    if node.kind == "Line2D":
        points = node.rows("points", 2)
        return np.concatenate([points, points[:1]]) if node.flag("closed") else points
    curve = project.optional_resource(node.value("curve")) if node.kind == "Path2D" else None
    if not curve:
        return np.zeros((0, 2))
    # Each point is saved as the handle that leads in, the one that leads out, and its position.
    into, out, points = curve.part("_data").rows("points", 6).reshape(-1, 3, 2).swapaxes(0, 1)
    pieces = [points[:1]]
    for start, leaving, arriving, end in zip(points, out, into[1:], points[1:], strict=False):
        steps = CURVE_STEPS if leaving.any() or arriving.any() else 1
        done = np.linspace(0, 1, steps + 1)[1:, np.newaxis]
        left = 1 - done
        bend = 3 * left * done * (left * (start + leaving) + done * (end + arriving))
        pieces.append(left**3 * start + bend + done**3 * end)
    return np.concatenate(pieces)
