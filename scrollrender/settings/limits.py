"""The sizes past which a job is refused at once."""

from typing import NamedTuple

from scrollrender.messages.errors import ScrollRenderError


class Limit(NamedTuple):
    """The most that is allowed of something, and the advice for a job that passes it."""

    most: int
    unit: str
    remedy: str

    def check(self, amount: float, subject: object) -> None:
        if amount > self.most:
            raise ScrollRenderError(f"{subject}: {self.complaint(amount)}")

    def complaint(self, amount: float) -> str:
        return f"{amount:,.0f} is past the limit of {self.most:,} {self.unit}. {self.remedy}"


LEVEL_SIDE = Limit(1_048_576, "pixels a side for a level", "Split the level.")
LEVEL_CELLS = Limit(64_000_000, "cells for a level", "Split the level.")
BLOCKS = Limit(1_000_000, "distinct 16×16 blocks", "Render a shorter path or fewer layers.")
IMAGE_PIXELS = Limit(100_000_000, "pixels for an image", "Make it smaller, or take it in parts.")
DRAWN_PIXELS = Limit(
    1 << 35,
    "pixels with art in them for a shrunk whole level",
    "Drop repeating images with --hide-layer, or take the level in parts.",
)
WHOLE_PIXELS = Limit(
    8192**2,
    "pixels for an animated whole level that is shrunk",
    "Take a still with 'frame --whole --size 1920x1080'.",
)
VIEW_SIDE = Limit(4096, "pixels a side for a view", "Choose a smaller view.")
VIDEO_SIDE = Limit(8192, "pixels a side for scaled video", "Choose a smaller size, scale or view.")
WHOLE_SIDE = Limit(
    8192, "pixels a side for an animated whole level", "Take a still with 'frame --whole'."
)
ZOOMED_SIDE = Limit(8192, "pixels a side for a zoomed view", "Zoom out less, or use 'zoom fit'.")
ZOOM = Limit(1000, "times for a zoom", "Zoom in less.")
FRAMES = Limit(1_000_000, "frames", "Shorten the path or raise its speed.")
SPRITE_FRAMES = Limit(100_000, "frames in a sprite, or in all its clips", "Use fewer.")
OVERLAYS = Limit(10_000, "titles and images in a shot", "Repeat less.")
SOUNDS = Limit(10_000, "sounds in a shot", "Repeat less.")
PREVIEW_SOUND = Limit(600, "seconds for sound in the preview", "Export the film to hear it.")
SCENE_NODES = Limit(500_000, "instanced nodes in a Godot scene", "Split the level.")
NESTING = Limit(64, "levels of nesting", "Flatten it.")
PLAYFIELD_CELLS = Limit(
    1 << 28, "16×16 cells in the rectangle that a path spans", "Split the path."
)
COMMANDS = Limit(2_000_000, "commands run, counting repeats", "Repeat less.")
OBJECT_SIDE = Limit(1 << 22, "pixels a side for an object", "Make it smaller.")
LEAP = Limit(32, "cells for an actor's reach", "Use 'leap' for a longer one.")
