"""Comparing two films: their levels, their settings and their scripts' frames."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from scrollrender.compare.levels import LevelChanges, compare_levels
from scrollrender.encode.players import player_for
from scrollrender.film.model import Film
from scrollrender.messages.wording import counted
from scrollrender.pixels.arrays import Colours
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Rect
from scrollrender.script.command import Command
from scrollrender.script.commands.camera import Tour
from scrollrender.script.commands.showcase import Showcase
from scrollrender.script.parser import bare_command
from scrollrender.script.tokens import Token, tokenise
from scrollrender.shot.framing import Framing
from scrollrender.shot.glide import rounded

# These change every picture, wherever the camera is.
LOOK_SETTINGS = ("sky", "shading", "chipset", "xray")
# These may change a video's frames, which then decide.
CAMERA_SETTINGS = ("size", "view", "motion", "loop", "whole")
OTHER_CAUSE = "A picture, a font, a place or a scale that the script uses changed."
NO_WORD = Token("", 0, 0, 0)


class Comparison:
    """How two films differ. Each part is worked out when it is first asked for."""

    def __init__(self, old: Film, new: Film) -> None:
        self.old, self.new = old, new

    @cached_property
    def differs(self) -> bool:
        if self.level.exist or self._setting_remarks:
            return True
        return not _is_directed_alike(self.old, self.new) and bool(self.changed_frames)

    @cached_property
    def level(self) -> LevelChanges:
        """The changes of the film's level that has the largest one."""
        before = _distinct_shots(self.old)
        after = _distinct_shots(self.new)
        pairs = [(before.pop(key), after.pop(key)) for key in list(after) if key in before]
        # Levels that were renamed, or lie in another folder, are paired in their order.
        pairs += zip(before.values(), after.values(), strict=False)
        changes = (
            compare_levels(self.old.shot(old, with_cast=False), self.new.shot(new, with_cast=False))
            for old, new in pairs
        )
        return max(
            changes, key=lambda one: (one.regions[0].pixels if one.regions else 0, one.exist)
        )

    @cached_property
    def played(self) -> tuple[Film, Film]:
        """The two films whose frames are compared, old and new."""
        if _is_directed_alike(self.old, self.new):
            return _along_one_path(self.old, self.new)
        return self.old.unenlarged(), self.new.unenlarged()

    @cached_property
    def changed_frames(self) -> list[int]:
        """The numbers of the frames that differ, or that only one of the paths has."""
        shorter, longer = sorted(map(len, self.played))
        return [*self._changed_pixels, *range(shorter, longer)]

    @property
    def most_changed_frame(self) -> int:
        """The changed frame that differs most. One that both paths have is preferred."""
        return max(self.changed_frames, key=lambda number: self._changed_pixels.get(number, 0))

    @cached_property
    def _changed_pixels(self) -> dict[int, int]:
        """How many pixels differ in each changed frame that both paths have."""
        before, after = map(player_for, self.played)
        numbers = range(min(map(len, self.played)))
        counts = {n: _pixels_apart(before.frame(n), after.frame(n)) for n in numbers}
        return {number: count for number, count in counts.items() if count}

    def pictures(self, number: int) -> list[Colours]:
        """Return this frame of the old film and of the new. A film that ended gives its last."""
        return [
            player_for(film).frame(min(number, len(film) - 1)).enlarged().colours()
            for film in self.played
        ]

    def remarks(self) -> list[str]:
        """Tell in sentences what differs, apart from the level's regions."""
        remarks = [*self.level.remarks, *self._setting_remarks]
        old, new = self.old, self.new
        if self.differs and not _is_directed_alike(old, new) and self.changed_frames:
            remarks += _changed_settings(old, new, CAMERA_SETTINGS)
            if _words(old) != _words(new):
                remarks.append("The script changed.")
            if len(old) != len(new):
                remarks.append(
                    f"The path had {counted(len(old), 'frame')} and now has {len(new):,}."
                )
            if not (remarks or self.level.regions):
                remarks += _moved_places(old, new) or [OTHER_CAUSE]
        return remarks

    @cached_property
    def _setting_remarks(self) -> list[str]:
        remarks = _changed_settings(self.old, self.new, LOOK_SETTINGS)
        if (was := self.old.settings.fps) != (now := self.new.settings.fps):
            remarks.append(f"The frame rate was {float(was):g} and is now {float(now):g}.")
        return remarks


def _along_one_path(old: Film, new: Film) -> tuple[Film, Film]:
    """Give both films the new one's path, in plain level pixels.

    Two paths that the tool chose may part ways for a small edit, and every frame would differ.
    """
    path, areas = new.shots[0], [film.shot().level.bounds for film in (old, new)]
    view = np.min([path.framing.view, *((one.width, one.height) for one in areas)], axis=0)
    corners = rounded(path.centres(path.timeline.exact_camera) - view / 2)

    def replayed(film: Film, area: Rect) -> Film:
        inside = corners.clip(area.corner, area.far_corner - view).astype(np.float64)
        timeline = replace(path.timeline, exact_camera=inside, zoom=np.ones(len(inside)))
        shot = replace(film.shots[0], framing=Framing(tuple(view.tolist())), timeline=timeline)
        return replace(film, shots=[shot]).unenlarged()

    return replayed(old, areas[0]), replayed(new, areas[1])


def _distinct_shots(film: Film) -> dict[object, int]:
    """Return the number of the first shot of each level, and of each choice of its layers."""
    numbers: dict[object, int] = {}
    for number, shot in enumerate(film.shots):
        settings = shot.settings
        key = (
            shot.level_key,
            settings.show_layer,
            settings.hide_layer,
            settings.parallax,
            settings.markers,
            settings.bounds,
        )
        numbers.setdefault(key, number)
    return numbers


def _changed_settings(old: Film, new: Film, names: tuple[str, ...]) -> list[str]:
    def values(film: Film, name: str) -> set[Any]:
        return {getattr(shot.settings, name) for shot in film.shots}

    return [
        f"The setting '{name}' changed." for name in names if values(old, name) != values(new, name)
    ]


def _is_directed_alike(old: Film, new: Film) -> bool:
    """Say whether both films leave their path to the tool, and ask the same of it."""
    requests = [_requests(film) for film in (old, new)]
    scales = {
        film.settings.scale if film.settings.size or film.settings.motion == "smooth" else None
        for film in (old, new)
    }
    return (
        requests[0] is not None
        and requests[0] == requests[1]
        and len(scales) == 1
        and not _changed_settings(old, new, CAMERA_SETTINGS)
    )


def _requests(film: Film) -> list[Command] | None:
    """List the script's tours and showcases, or return None if it directs the camera itself."""
    commands = film.script.commands
    if (
        film.script.shots
        or not commands
        or not all(isinstance(one, Tour | Showcase) for one in commands)
    ):
        return None
    if len(commands) == 1 and commands[0] == bare_command(commands[0].word):
        return []
    return [replace(one, word=NO_WORD) for one in commands]


def _moved_places(old: Film, new: Film) -> list[str]:
    """Name the places of the first level that the script mentions, and that have moved."""
    words = {word.casefold() for word in _words(new)}
    before, after = (
        {one.name: one.outline for one in film.shot().level.places if one.name.casefold() in words}
        for film in (old, new)
    )
    return [f"The place {name!r} moved." for name in after if before.get(name) != after[name]]


def _words(film: Film) -> list[str]:
    return [token.text for line in film.script.lines for token in tokenise(line, 0)]


def _pixels_apart(one: Frame, other: Frame) -> int:
    """Count the pixels that differ. Frames of two sizes differ in all of them."""
    if (one.scale, one.size) == (other.scale, other.size) and np.array_equal(
        one.colours(), other.colours()
    ):
        return 0
    # Frames of one picture may still be held at other scales, or differ where they are cropped.
    before, after = one.enlarged().colours(), other.enlarged().colours()
    if before.shape != after.shape:
        return max(before.size, after.size)
    return int(np.count_nonzero(before != after))
