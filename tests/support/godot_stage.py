"""A Godot level whose camera holds a known part of the world, and the pictures that it gives."""

from pathlib import Path

from support import godot
from support.pictures import blank, film, paint, whole

WIDTH, HEIGHT = 64, 48
LEVEL = "level.tscn"


def stage(*nodes, size=(WIDTH, HEIGHT), corner=(0, 0), version=3, **root):
    if not Path("project.godot").exists():
        godot.project(version=5 if version > 2 else 4)
    (left, top), (width, height) = corner, size
    limits = {"left": left, "top": top, "right": left + width, "bottom": top + height}
    camera = godot.node("Camera", "Camera2D", **{f"limit_{k}": v for k, v in limits.items()})
    return godot.scene(LEVEL, godot.node("Level", **root), *nodes, camera, version=version)


def shown(*nodes, **more):
    return whole(stage(*nodes, **more))


def played(*nodes, frames, **more):
    """The stage at every tenth of a second."""
    return film(stage(*nodes, **more), f"wait {frames}f", fps=10, view=(WIDTH, HEIGHT))[:frames]


def painted(*placed, size=(WIDTH, HEIGHT)):
    """Each of `placed` is a picture, its left and its top. The last is in front."""
    canvas = blank(*size)
    for picture, x, y in placed:
        paint(canvas, picture, x, y)
    return canvas
