"""What a node inherits from those above it: its place, tint, depth, material and speed."""

from typing import NamedTuple, cast

from scrollrender.levels.godot.controls import control_box, is_control, least_size
from scrollrender.levels.godot.properties import WHITE, Four, Properties
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.transforms import Transform, node_transform, posed
from scrollrender.levels.model import FaultyArt, Parallax
from scrollrender.pixels.geometry import Point

OLD_ITEMS = ("TileMap", "Sprite", "AnimatedSprite", "YSort")
OTHER_ITEMS = ("TileMapLayer", "ParallaxLayer", "CanvasModulate", "CanvasGroup", "BackBufferCopy")
CANVASES = {"CanvasLayer": 1, "ParallaxBackground": -100}  # Each has its usual `layer`.
MOST_Z = 4096
ONES = 1.0, 1.0
SCREEN = Parallax((0.0, 0.0), follows_corner=True)


class CanvasPlane(NamedTuple):
    layer: int = 0
    node: Properties | None = None  # The world has none.


class Stance(NamedTuple):
    transform: Transform = Transform()  # From the node's space to the world's, with no parallax.
    local: Transform = Transform()  # From the node's space to its parent's.
    size: Point = (0.0, 0.0)  # That of a Control.
    tint: Four = WHITE
    is_visible: bool = True
    z: int = 0
    material: object = None
    canvas: CanvasPlane = CanvasPlane()
    parallax: Parallax = Parallax()
    repeat: Point = (0.0, 0.0)  # It is drawn again at every such step along each axis.


def is_item(node: Properties) -> bool:
    """Say whether a node is a CanvasItem, and so passes its stance on."""
    return node.kind.endswith("2D") or node.kind in OLD_ITEMS + OTHER_ITEMS or is_control(node)


def is_hud(node: Properties) -> bool:
    follows = node.flag("follow_viewport_enabled") or node.flag("follow_viewport_enable")
    return node.kind == "CanvasLayer" and not follows


def canvas_stance(node: Properties, viewport: Point) -> Stance:
    """Return the stance from which the items of a CanvasLayer start."""
    transform = posed(node.point("offset"), node.number("rotation"), node.point("scale", ONES))
    return Stance(
        transform,
        size=viewport,
        is_visible=node.flag("visible", True),
        canvas=CanvasPlane(node.integer("layer", CANVASES[node.kind]), node),
        parallax=SCREEN if node.kind == "ParallaxBackground" else Parallax(),
    )


def stance_of(node: Properties, parent: Stance, textures: Textures) -> Stance:
    """Return an item's stance."""
    local, size = Transform(), (0.0, 0.0)
    if is_control(node):
        try:
            local, size = control_box(node, parent.size, least_size(node, textures))
        except FaultyArt:  # Drawing it meets the same fault, and keeps it.
            local, size = control_box(node, parent.size, (1, 1))
    else:
        local = node_transform(node)
    parallax, repeat = parent.parallax, parent.repeat
    if node.kind == "Parallax2D":
        local = local.at(node.point("scroll_offset"))
        parallax = _parallax_2d_speed(node)
        repeat = parent.transform.around(local).step(node.point("repeat_size"))
    elif node.kind == "ParallaxLayer" and (background := parent.canvas.node):
        speed = node.point("motion_scale", ONES)
        x, y = _product(background.point("scroll_base_offset"), speed)
        local = Transform(origin=node.point("motion_offset")).around(local)
        local = Transform(origin=(x, y)).around(local)
        base = _product(background.point("scroll_base_scale", ONES), speed)
        parallax = _speed(parent.transform.step(base))
        repeat = parent.transform.around(local).step(node.point("motion_mirroring"))
    z = node.integer("z_index") + (parent.z if node.flag("z_as_relative", True) else 0)
    return Stance(
        parent.transform.around(local),
        local,
        size,
        mixed(parent.tint, node.four("modulate", WHITE)),
        parent.is_visible and node.flag("visible", True),
        min(max(z, -MOST_Z), MOST_Z),
        parent.material if node.flag("use_parent_material") else node.value("material"),
        parent.canvas,
        parallax,
        repeat,
    )


def mixed(one: Four, other: Four) -> Four:
    if other == WHITE:
        return one
    return cast(Four, tuple(max(a * b, 0) for a, b in zip(one, other, strict=True)))


def _product(one: Point, other: Point) -> Point:
    return one[0] * other[0], one[1] * other[1]


def _parallax_2d_speed(node: Properties) -> Parallax:
    across, down = node.point("scroll_scale", ONES)
    if node.flag("ignore_camera_scroll"):
        across, down = ONES
    elif not node.flag("follow_viewport", True):  # Its own scrolling then adds to the camera's.
        across, down = across + 1, down + 1
    # Godot runs the autoscroll only of a node that repeats.
    drift = node.point("autoscroll") if any(node.point("repeat_size")) else (0.0, 0.0)
    return _speed((across, down), drift)


def _speed(factor: Point, drift: Point = (0.0, 0.0)) -> Parallax:
    return Parallax(factor, follows_corner=factor != ONES, drift=drift)
