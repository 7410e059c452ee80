"""The commands that move an object, and keep one in view."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from scrollrender.levels.model import Place
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Rect
from scrollrender.script.cast import Role
from scrollrender.script.command import OBJECT, PLACE, ROUTE, Command, NameUse
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import WordCursor
from scrollrender.shot.following import eased_into, followed, frames_around
from scrollrender.shot.glide import Glide
from scrollrender.shot.pace import Duration, Pace
from scrollrender.wayfinding.model import Way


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
        glide = Glide(route.outline, self.pace, director.fps)
        if role := director.cast.roles.get(place):
            self._carry(director, role, glide)
        else:
            self._ride(director, place, route, glide)
        director.note_action(place, glide.count)

    def _ride(self, director: Director, place: Place, route: Place, glide: Glide) -> None:
        # If the route starts on the object, that point rides it. Otherwise its anchor does.
        (x, y), grip = route.outline[0], place.anchor
        left, top, right, bottom = Rect.around(place.outline)
        for dx, dy in (
            director.cast.offsets(place, np.array([director.count - 1]))[0].tolist(),
            (0, 0),
        ):
            if left <= x - dx <= right and top <= y - dy <= bottom:
                grip = (x - dx, y - dy)
        assert place.level_object  # `resolve_names` has checked this.
        director.start_ride(place.level_object, glide, grip)

    def _carry(self, director: Director, role: Role, glide: Glide) -> None:
        """An actor rides with its feet on the route, and drops whatever it was doing."""
        role.stop_at(director.count)
        if director.count == 1:
            role.start_at(glide.points[0].tolist())
        steps = np.arange(director.room_to_act(role, glide.count) + 1)
        way = Way(glide.at(steps), steps.astype(np.float64), np.zeros(len(steps), bool))
        role.go(way, steps[1:] / max(glide.count, 1), director.count)
        role.is_on_a_move = True


@command("track")
@dataclass(frozen=True)
class TrackObject(Command):
    level_object: Token
    duration: Duration | None  # By default, it lasts until the object is done.
    is_smooth: bool

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        level_object, duration, is_smooth = words.name("an object's name"), None, False
        while words:
            if words.keyword("an option here", ["for", "smooth"]) == "smooth":
                is_smooth = True
            elif duration:
                raise Mistake(words.last, "give at most one 'for'.")
            else:
                duration = words.duration()
        return cls(word, level_object, duration, is_smooth)

    def names(self) -> Iterable[NameUse]:
        return [NameUse(self.level_object, PLACE)]

    def perform(self, director: Director) -> None:
        place = director.places[self.level_object]
        frames = director.frames_in(self.duration)
        if not self.duration:
            frames = director.room_for(max(director.cast.busy_until(place) - director.count, 0))
            if not frames:
                name = self.level_object.text
                problem = f"{name!r} has nothing left to do. Put a 'walk' first, or add 'for 2s'."
                raise Mistake(self.level_object, problem)
        if not frames:
            return
        role = director.cast.roles.get(place)
        if self.is_smooth or (role and not role.is_on_a_move):
            director.add_frames(_following(director, place, frames))
        else:
            centres = director.cast.centres(place, director.count + np.arange(frames))
            director.add_frames(director.centring(place, centres))


def _following(director: Director, place: Place, count: int) -> Floats:
    """Return the camera's next positions, as it follows a place in the manner of a game."""
    margin, present = frames_around(director.fps), director.count - 1
    frames = np.arange(max(present - margin, 0), present + count + margin)
    role = director.cast.roles.get(place)
    airborne = role.during(frames).airborne if role else np.zeros(len(frames), bool)
    centred = director.centring(place, director.cast.centres(place, frames))
    view, (least, most) = np.divide(director.extent, director.zoom), np.array(director.reach)
    path = followed(centred, airborne, view, (least, most), director.fps)
    now = present - frames[0]
    if director.never_moved and not director.is_aimed:  # Nothing has said where the shot opens.
        opening = centred[now] if present else (centred[now] + path[now]) / 2
        director.set_camera(
            tuple(director.framing.settled(opening.clip(least, most)).tolist()), director.zoom
        )
        director.start_here()
    own = path[now : now + count + 1]
    return eased_into(own, np.array(director.camera), director.velocity, view, director.fps)[1:]
