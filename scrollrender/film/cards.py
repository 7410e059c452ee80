"""Telling a picture that is a card, such as a logo, from one that is a map to scroll."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from operator import gt
from pathlib import Path

from scrollrender.levels.readers import PICTURE
from scrollrender.script.command import Command
from scrollrender.script.commands.camera import Wait
from scrollrender.script.commands.effects import PlaySound
from scrollrender.script.commands.light import ChangeTint, Fade
from scrollrender.script.commands.overlays import ShowOverlay, lacks_path
from scrollrender.script.commands.repeat import Repeat
from scrollrender.settings.limits import WHOLE_PIXELS
from scrollrender.shot.model import Shot

LEAVE_THE_CAMERA_ALONE = (Wait, Fade, ChangeTint, ShowOverlay, PlaySound, Repeat)


def card_wait(file: Path | None, commands: Sequence[Command], fps: Fraction) -> Wait | None:
    """Return the command that holds a picture still for its titles, if nothing else times it."""
    timed = [
        (one.duration, one) for one in commands if isinstance(one, ShowOverlay) and one.duration
    ]
    if not (file and file.suffix.lower() in PICTURE.suffixes and timed and lacks_path(commands)):
        return None
    duration, longest = max(timed, key=lambda one: one[0].frames(fps))
    return Wait(longest.word, duration)


def is_cropped_card(shot: Shot, commands: Sequence[Command], given: Collection[str]) -> bool:
    """Say whether the shot holds still on part of a picture, though nobody chose that part."""
    settings, (width, height) = shot.settings, shot.level.size
    parts = (part for command in commands for part in command.parts())
    can_be_fitted = settings.chipset == "none" and width * height <= WHOLE_PIXELS.most
    return (
        shot.file.suffix.lower() in PICTURE.suffixes
        and bool(settings.size)
        and can_be_fitted
        and not any(name in given for name in ("view", "scale", "whole"))
        and all(isinstance(part, LEAVE_THE_CAMERA_ALONE) for part in parts)
        and any(map(gt, shot.level.size, shot.view))
    )
