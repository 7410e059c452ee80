"""An actor's art: its frames, and the named clips that play them."""

from collections.abc import Mapping
from typing import NamedTuple

from scrollrender.levels.pictures import Picture
from scrollrender.pixels.geometry import Size
from scrollrender.settings.limits import IMAGE_PIXELS, SPRITE_FRAMES

GODOT_SUFFIXES = (".tscn", ".tres")
DEFAULT_FRAME_MS = 100  # The duration of a frame whose file gives none.


class Clip(NamedTuple):
    frames: tuple[int, ...]  # The costume's frames in the order of playing, for one round.
    durations_ms: tuple[int, ...]  # One for each of those. None is zero.
    rounds: int | None = None  # After so many, it stays on its last frame. None is endless.


class Costume(NamedTuple):
    pictures: tuple[Picture, ...]  # All are of one size.
    durations_ms: tuple[int, ...]  # Each picture's own, for a clip that gives no rate.
    clips: Mapping[str, Clip]  # By their names as written. A plain sheet has none.


class Outfit(NamedTuple):
    """The costume that a level's own object brings, as it stands on its layer."""

    costume: Costume
    corner: tuple[int, int]  # Where the top-left corner of its pictures is.
    faces_left: bool


def check_frames(count: int, size: Size, subject: object) -> None:
    """Refuse a costume that is past a limit, before its frames are decoded."""
    SPRITE_FRAMES.check(count, subject)
    IMAGE_PIXELS.check(count * size[0] * size[1], f"{subject}, with all its frames")
