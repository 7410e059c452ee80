"""A scene's nodes as places and routes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from scrollrender.levels.godot.animations import Tracks
from scrollrender.levels.godot.controls import is_control
from scrollrender.levels.godot.ordering import Item
from scrollrender.levels.godot.outfits import has_frames, outfit_in_scene
from scrollrender.levels.godot.project import Project
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.model import Place, Sprite
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Point, Rect

# These are parts of something else, and would only crowd the list of places.
UNPLACED = ("CollisionShape2D", "CollisionPolygon2D", "AudioStreamPlayer2D", "RayCast2D")
BODIES = ("Body2D", "Area2D")
CURVE_STEPS = 16


def places_of(
    items: Sequence[Item], sprites: Mapping[Item, Sprite], tracks: Tracks, textures: Textures
) -> Iterator[Place]:
    """A node with just one sprite in it is that sprite's object, as is a body with several."""
    shown: dict[Item, list[Item]] = {item: [] for item in items}
    for item in sprites:  # These are in the order of drawing.
        above: Item | None = item
        while above and item.stance.is_visible:
            shown[above].append(item)
            above = above.parent
    for item in items:
        if not item.path or item.node.kind in UNPLACED:
            continue
        parts, main = shown[item], item if item in sprites else None
        if not main and parts and (len(parts) == 1 or item.node.kind.endswith(BODIES)):
            main = max(parts, key=lambda one: (has_frames(one), _area(sprites[one])))
        place = _place(item, sprites[main] if main else None, textures.project)
        if main and main in parts and place.level_object:
            place = place._replace(
                outfit=partial(outfit_in_scene, main, parts, tracks, textures),
                attached=tuple(sprites[one] for one in parts if one is not main),
            )
        yield place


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
