"""The pictures of Sprite2D and AnimatedSprite2D, and of their forerunners in Godot 3."""

from typing import Any, NamedTuple

from scrollrender.levels.godot.project import Project
from scrollrender.levels.godot.properties import Properties
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.transforms import flipping
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.pixels.geometry import Rect

PLAIN_SPRITES = ("Sprite2D", "Sprite")
ANIMATED_SPRITES = ("AnimatedSprite2D", "AnimatedSprite")
REPEAT_MODES = (2, 3)  # These values of `texture_repeat` wrap round.


class FrameList(NamedTuple):
    """One of the animations of a SpriteFrames."""

    textures: list[Any]
    durations_s: list[float]
    loops: bool


def frame_lists(node: Properties, project: Project) -> dict[str, FrameList]:
    """Return an animated sprite's animations, by their names."""
    frames = project.resource(node.value("sprite_frames", node.value("frames")))
    return project.remembered(_frame_lists, frames) if frames else {}


def _frame_lists(frames: Properties) -> dict[str, FrameList]:
    lists = {}
    for animation in frames.parts("animations"):
        speed = max(animation.number("speed", 5.0), 1e-6)
        textures = animation.value("frames", [])
        if not isinstance(textures, list):
            raise animation.wrong("frames", "a list")
        durations = [1.0] * len(textures)
        if any(isinstance(one, dict) for one in textures):  # Godot 3 lists bare textures.
            parts = animation.parts("frames")
            textures = [one.value("texture") for one in parts]
            durations = [max(one.number("duration", 1.0), 0) for one in parts]
        seconds = [one / speed for one in durations]
        lists[animation.text("name")] = FrameList(textures, seconds, animation.flag("loop", True))
    return lists


def sprite_quad(node: Properties, textures: Textures) -> Quad | None:
    """Return what the sprite shows, in its own space."""
    read = _animated_picture if node.kind in ANIMATED_SPRITES else _plain_picture
    if not (picture := read(node, textures)):
        return None
    (x, y), half = node.point("offset"), (picture.width / 2, picture.height / 2)
    centre = (x, y) if node.flag("centered", True) else (x + half[0], y + half[1])
    flips = flipping(node.flag("flip_h"), node.flag("flip_v"))
    return flips.at(centre).quad(Quad(picture, (-half[0], -half[1])))


def _animated_picture(node: Properties, textures: Textures) -> Picture | None:
    frames = frame_lists(node, textures.project).get(node.text("animation", "default"))
    if not (frames and frames.textures):
        return None
    number = min(max(node.integer("frame"), 0), len(frames.textures) - 1)
    return textures.picture(frames.textures[number])


def _plain_picture(node: Properties, textures: Textures) -> Picture | None:
    if not (sheet := textures.picture(node.value("texture"))):
        return None
    x, y, width, height = 0.0, 0.0, float(sheet.width), float(sheet.height)
    if node.flag("region_enabled"):
        x, y, width, height = node.four("region_rect")
    columns, rows = max(node.integer("hframes", 1), 1), max(node.integer("vframes", 1), 1)
    frame = node.integer("frame")
    if "frame_coords" in node:  # Only an animation sets this.
        column, row = node.whole_point("frame_coords")
        frame = row * columns + column
    row, column = divmod(min(max(frame, 0), columns * rows - 1), columns)
    width, height = width / columns, height / rows
    area = Rect.at(round(x + column * width), round(y + row * height), int(width), int(height))
    if min(area.width, area.height) < 1:
        return None
    # Godot 3 keeps this choice with the import, and a region past the edge nearly always means it.
    wraps = node.kind == "Sprite" or node.integer("texture_repeat") in REPEAT_MODES
    return textures.region(sheet, area, node.type.file, wraps=wraps)
