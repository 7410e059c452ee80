"""The commands that move an object, and keep one in view."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from scrollrender.pixels.geometry import Rect
from scrollrender.script.command import OBJECT, PLACE, ROUTE, Command, NameUse
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.tokens import Token
from scrollrender.script.words import WordCursor
from scrollrender.shot.glide import Glide
from scrollrender.shot.pace import Duration, Pace


@command("move")
@dataclass(frozen=True)
class Move(Command):
    level_object: Token
    route: Token
    pace: Pace

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        level_object = words.name("an object's name")
        words.keyword("the word that belongs here", ["along"])
        return cls(word, level_object, words.name("a polyline's name"), words.pace())

    def names(self) -> Iterable[NameUse]:
        return [NameUse(self.level_object, OBJECT), NameUse(self.route, ROUTE)]

    @property
    def takes_time(self) -> bool:
        return False

    def perform(self, director: Director) -> None:
        place, route = director.places[self.level_object], director.places[self.route]
        # If the route starts on the object, that point rides it. Otherwise its anchor does.
        (x, y), grip = route.outline[0], place.anchor
        left, top, right, bottom = Rect.around(place.outline)
        for dx, dy in (director.offsets(place, np.array([director.count - 1]))[0].tolist(), (0, 0)):
            if left <= x - dx <= right and top <= y - dy <= bottom:
                grip = (x - dx, y - dy)
        assert place.level_object  # `resolve_names` has checked this.
        director.start_ride(place.level_object, Glide(route.outline, self.pace, director.fps), grip)


@command("track")
@dataclass(frozen=True)
class TrackObject(Command):
    level_object: Token
    duration: Duration

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        level_object = words.name("an object's name")
        words.keyword("the word that belongs here", ["for"])
        return cls(word, level_object, words.duration())

    def names(self) -> Iterable[NameUse]:
        return [NameUse(self.level_object, PLACE)]

    def perform(self, director: Director) -> None:
        if frames := director.frames_in(self.duration):
            place = director.places[self.level_object]
            offsets = director.offsets(place, director.count + np.arange(frames))
            director.add_frames(director.centring(place, offsets + place.centre))
