"""The tracks that change the picture in Godot, and stand still here."""

from collections.abc import Collection, Iterator, Sequence

from scrollrender.levels.godot.animations import Track, Tracks
from scrollrender.levels.godot.controls import is_control
from scrollrender.levels.godot.ordering import Item
from scrollrender.levels.godot.properties import WHITE
from scrollrender.levels.godot.scenes import SceneNode
from scrollrender.levels.godot.sprites import ANIMATED_SPRITES
from scrollrender.levels.godot.stances import CANVASES, ONES
from scrollrender.levels.godot.text import Call
from scrollrender.levels.godot.tile_maps import TILE_MAPS

# These keep the value that their track starts with.
AS_STARTED = (
    *("z_index", "z_as_relative", "material", "use_parent_material"),
    *("scroll_offset", "scroll_scale", "autoscroll", "repeat_size"),
    *("motion_offset", "motion_scale", "motion_mirroring"),
)
# A track of a part of one of these shows, though only some parts can be played.
WITH_PARTS = ("texture", "modulate", "self_modulate", "color", "material")

# The rest keep the value that is saved. Each has its default, or None if no file holds it.
Defaults = dict[str, object]
ZEROS = 0.0, 0.0
OF_ANY: Defaults = {
    **dict.fromkeys(("show_behind_parent", "y_sort_enabled", "top_level"), False),
    **dict.fromkeys(("transform", "global_transform", "global_position", "global_scale")),
    **dict.fromkeys(("global_rotation", "global_rotation_degrees", "global_skew")),
}
OF_CONTROL: Defaults = dict.fromkeys(("position", "size", "rect_position", "rect_size"))
OF_CANVAS: Defaults = {
    **dict.fromkeys(("offset", "scroll_offset", "scroll_base_offset"), ZEROS),
    **dict.fromkeys(("scale", "scroll_base_scale"), ONES),
    **{"rotation": 0, "rotation_degrees": 0, "visible": True},
}
OF_TILES: Defaults = {"self_modulate": WHITE, "enabled": True, "tile_map_data": None}
BY_KIND: dict[str, Defaults] = {
    "CanvasModulate": {"color": WHITE, "visible": True},
    "AnimationPlayer": {"current_animation": None},
    **{kind: OF_CANVAS | {"layer": layer} for kind, layer in CANVASES.items()},
    **dict.fromkeys(TILE_MAPS, OF_TILES),
    **{kind: {"playing": False, "speed_scale": 1} for kind in ANIMATED_SPRITES},
}


def unplayed_nouns(
    tracks: Tracks, items: Sequence[Item], drawn: Collection[SceneNode]
) -> Iterator[str]:
    """Yield a noun for each such property of a node. `drawn` nodes have art at or below them."""
    shown = {one.node for one in items if one.stance.is_visible}
    canvases = {one.stance.canvas.node for one in items}
    tints = (one for one in items if one.node.kind == "CanvasModulate" and one.base.is_visible)
    tinting = {one.node for one in tints}
    for node, own in tracks.items():
        moved = node.find(node.text("root_node", "..")) if node.kind == "AnimationPlayer" else node
        lacks_texture = node in shown and any(one.name.startswith("texture:") for one in own)
        if moved in drawn or lacks_texture or (node in tinting and node.flag("visible", True)):
            names = {one.name.partition(":")[0] for one in own if _is_unplayed(one, node)}
        elif (node in canvases or node in tinting) and not node.flag("visible", True):
            names = {one.name for one in own if one.name == "visible" and any(one.values)}
        else:
            continue
        yield from (f"animated {name}" for name in sorted(names))


def _is_unplayed(track: Track, node: SceneNode) -> bool:
    name = track.name.partition(":")[0]
    values = list(map(_plain, track.values))
    saved = OF_ANY | (OF_CONTROL if is_control(node) else BY_KIND.get(node.kind, {}))
    if name in saved:
        return any(one != _plain(node.value(name, saved[name])) for one in values)
    if not track.is_playable:
        return name in WITH_PARTS
    return name in AS_STARTED and any(one != values[0] for one in values)


def _plain(value: object) -> object:
    return tuple(value.arguments) if isinstance(value, Call) else value
