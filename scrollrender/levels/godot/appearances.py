"""What a node that is no tile map shows, as a sprite of the level."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from scrollrender.levels.godot.animations import Track, Tracks, at_time, schedule
from scrollrender.levels.godot.controls import DRAWN_CONTROLS, SIDES, control_quad
from scrollrender.levels.godot.ordering import Item
from scrollrender.levels.godot.polygons import polygon_quad
from scrollrender.levels.godot.properties import WHITE, Four, Properties
from scrollrender.levels.godot.scenes import SceneNode
from scrollrender.levels.godot.sprites import ANIMATED_SPRITES, PLAIN_SPRITES, sprite_quad
from scrollrender.levels.godot.stances import Stance, mixed, stance_of
from scrollrender.levels.godot.textures import NOTHING, Textures
from scrollrender.levels.model import Sprite
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.geometry import Rect
from scrollrender.settings.limits import OBJECT_SIDE

DRAWN = (*PLAIN_SPRITES, *ANIMATED_SPRITES, *DRAWN_CONTROLS, "Polygon2D")
# A track of one of these properties moves a node's children too.
INHERITED = (
    *("position", "rotation", "rotation_degrees", "scale", "skew", "visible", "modulate"),
    *("rect_rotation", "rect_scale", "pivot_offset", "rect_pivot_offset"),
    *("custom_minimum_size", "rect_min_size"),
    *(f"{edge}_{side}" for edge in ("offset", "margin", "anchor") for side in SIDES),
)
TINT_STEPS = 64  # An animated tint is rounded to so many, since each needs its own picture.


class Appearance(NamedTuple):
    sprite: Sprite | None
    tint: Four
    is_visible: bool


class _Look(NamedTuple):
    """A node at one moment."""

    quad: Quad | None
    tint: Four
    is_visible: bool


def lineage_tracks(item: Item, tracks: Tracks) -> dict[SceneNode, Sequence[Track]]:
    """Return the tracks that move an item: its own, and those that it inherits."""
    found: dict[SceneNode, Sequence[Track]] = {}
    above: Item | None = item
    while above:
        own = tracks.get(above.node, [])
        if above is not item or item.cells:
            own = [one for one in own if one.name.partition(":")[0] in INHERITED]
        if own:
            found[above.node] = own
        above = above.parent
    return found


def appearance_of(item: Item, tracks: Tracks, textures: Textures) -> Appearance:
    moving = lineage_tracks(item, tracks)
    if not moving:
        quad, tint, is_visible = _look(item.node, item.stance, textures)
        return Appearance(
            quad and Sprite(item.stance.transform.origin[1], (quad,)), tint, is_visible
        )
    times_ms, end_ms, is_exact = schedule([one for own in moving.values() for one in own])
    if not is_exact:
        textures.project.omitted["long animation"] += 1
    looks = [look_at(item, moving, time_ms, textures) for time_ms in times_ms]
    is_visible = any(one.is_visible for one in looks)
    is_tint_fixed = len({one.tint for one in looks}) == 1
    blank = Quad(NOTHING, item.stance.transform.origin)

    def quad_of(look: _Look) -> Quad:
        if not look.quad or (is_visible and not look.is_visible):
            return blank
        if is_tint_fixed:
            return look.quad
        red, green, blue, alpha = (round(one * TINT_STEPS) / TINT_STEPS for one in look.tint)
        picture = textures.tinted(look.quad.picture, (red, green, blue, alpha))
        return look.quad._replace(picture=picture)

    timed = zip(map(quad_of, looks), pairwise([*times_ms, end_ms]), strict=True)
    runs = [
        (quad, sum(end - start for _, (start, end) in run))
        for quad, run in groupby(timed, lambda one: one[0])
    ]
    quads, durations = zip(*runs, strict=True)
    sprite = Sprite(item.stance.transform.origin[1], quads, durations if len(quads) > 1 else ())
    tint = looks[0].tint if is_tint_fixed else WHITE
    return Appearance(sprite if any(one.quad for one in looks) else None, tint, is_visible)


def look_at(
    item: Item, tracks: Mapping[SceneNode, Sequence[Track]], time_ms: float, textures: Textures
) -> _Look:
    """Return what an item shows at a time, if these tracks move it and the nodes above it."""
    lineage, left = [item], len(tracks) - (item.node in tracks)
    while left and (parent := lineage[-1].parent):
        lineage.append(parent)
        left -= parent.node in tracks
    stance, now = lineage[-1].base, Properties(item.node.type, {})
    for one in reversed(lineage):
        now = at_time(one.node, tracks[one.node], time_ms) if one.node in tracks else one.node
        stance = stance_of(now, stance, textures)
    return _look(now, stance, textures)


def _look(node: Properties, stance: Stance, textures: Textures) -> _Look:
    tint = mixed(stance.tint, node.four("self_modulate", WHITE))
    if stance.transform.is_flat:
        return _Look(None, tint, stance.is_visible)
    if node.kind == "Polygon2D":
        return _Look(polygon_quad(node, stance.transform, textures), tint, stance.is_visible)
    is_control = node.kind in DRAWN_CONTROLS
    quad = control_quad(node, stance.size, textures) if is_control else sprite_quad(node, textures)
    if quad:
        quad = stance.transform.quad(quad)
        box = Rect.around([*quad.corners(), (0, 0)])
        OBJECT_SIDE.check(max(box.width, box.height), f"{node.type.file}:{node.type.line}")
    return _Look(quad, tint, stance.is_visible)
