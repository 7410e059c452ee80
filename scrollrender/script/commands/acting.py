"""The commands that an actor carries out, one after the other, while later commands run."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from scrollrender.messages.wording import counted
from scrollrender.pixels.geometry import Point
from scrollrender.script.cast import Role
from scrollrender.script.casting import clip_number, role_of
from scrollrender.script.command import PLACE, ROUTE, Command, NameUse
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import Target, WordCursor
from scrollrender.shot.glide import eased
from scrollrender.shot.pace import Duration, Pace
from scrollrender.wayfinding.from_side import footing, way_over_ground
from scrollrender.wayfinding.model import InWall, NoGround, NoWay, Way
from scrollrender.wayfinding.plain_ways import arc_way, straight_way
from scrollrender.wayfinding.terrain import collides

TILES_A_SECOND = Fraction(25, 4)  # With 16-pixel tiles, that is the camera's usual speed.
LEAP_TILES = 2  # The height of a leap that gives none.


@dataclass(frozen=True)
class Action(Command):
    actor: Token

    @property
    def takes_time(self) -> bool:
        return False

    def names(self) -> Iterable[NameUse]:
        return [NameUse(self.actor, PLACE)]


@dataclass(frozen=True)
class _Going(Action):
    target: Target
    pace: Pace

    def names(self) -> Iterable[NameUse]:
        yield from super().names()
        if isinstance(self.target, Token):
            yield NameUse(self.target, PLACE)

    def _goal(self, director: Director) -> Point:
        if isinstance(self.target, Token):
            return director.feet_at(self.target)
        return self.target[0], self.target[1]

    def _go(self, director: Director, role: Role, way: Way) -> None:
        pace, length = self.pace, float(way.effort[-1])
        speed = pace.speed or TILES_A_SECOND * min(director.level.tile_size) / director.fps
        if pace.duration:
            frames = max(pace.duration.frames(director.fps), 1)
        else:
            frames = math.ceil(round(length / speed, 6))
        steps = np.arange(1, director.room_to_act(role, frames) + 1)
        if pace.duration or pace.ease != "linear":
            progress = eased(steps / max(frames, 1), pace.ease)
        else:
            progress = np.minimum(steps * float(speed) / max(length, 1e-9), 1)
        progress[-1:] = 1
        role.go(way, progress, director.count)
        role.is_on_a_move = False
        director.note_action(role.place, frames, role.feet)

    def _stand_up(self, director: Director, role: Role) -> None:
        """With gravity, an actor that was put a little off the ground starts on it."""
        terrain = director.cast.terrain(self.word)
        if terrain and director.cast.props.has_gravity and not role.has_moved:
            with self._explaining(director, role):
                role.start_at(footing(terrain, role.figure.body, role.feet))

    @contextmanager
    def _explaining(self, director: Director, role: Role) -> Iterator[None]:
        """Turn a way finder's failure into a mistake at this command."""
        name, (width, height) = self.actor.text, role.figure.body
        target = self.target if isinstance(self.target, Token) else self.word
        try:
            yield
        except (InWall, NoGround) as error:
            is_start = math.dist(error.position, role.feet) < 1
            what = f"{name!r} starts at" if is_start else "the target is at"
            if isinstance(error, InWall):
                why = (
                    f"in a wall, with no room for a body of {width}x{height}. Move it into the open"
                )
            else:
                why = "with no ground below. Move it, or name the ground with 'set solid'"
            problem = f"{what} {_written(error.position)}, {why}."
            raise Mistake(self.actor if is_start else target, problem) from None
        except NoWay as error:
            remedy = "Choose another target, or open a way."
            if director.cast.props.has_gravity:
                up, across = director.cast.props.reach
                remedy = (
                    f"It leaps {counted(up, 'cell')} up and {across} across. "
                    f"Choose another target, or let it leap further, "
                    f"as in 'set reach {up + 2},{across + 2}'."
                )
            problem = f"{name!r} finds no way there, and gets only to {_written(error.nearest)}."
            raise Mistake(target, f"{problem} {remedy}") from None


@command("walk")
@dataclass(frozen=True)
class Walk(_Going):
    is_along: bool  # The target is a route, to be followed as it is drawn.

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        actor = words.name("an actor's name")
        is_along = words.keyword("the word that belongs here", ["to", "along"]) == "along"
        target = words.name("a polyline's name") if is_along else words.target()
        return cls(word, actor, target, words.pace(), is_along)

    def names(self) -> Iterable[NameUse]:
        if self.is_along and isinstance(self.target, Token):
            return [NameUse(self.actor, PLACE), NameUse(self.target, ROUTE)]
        return super().names()

    def perform(self, director: Director) -> None:
        role = role_of(director, self.actor)
        if self.is_along and isinstance(self.target, Token):
            way = straight_way([role.feet, *director.places[self.target].outline])
        else:
            self._stand_up(director, role)
            way = self._found_way(director, role, self._goal(director))
        self._go(director, role, way)

    def _found_way(self, director: Director, role: Role, goal: Point) -> Way:
        from scrollrender.wayfinding.from_above import way_round_walls  # It is slow to import.

        if not (terrain := director.cast.terrain(self.word)):
            return straight_way([role.feet, goal])
        props, body = director.cast.props, role.figure.body
        with self._explaining(director, role):
            if props.has_gravity:
                return way_over_ground(terrain, body, role.feet, goal, props.reach)
            return way_round_walls(terrain, body, role.feet, goal)


@command("leap")
@dataclass(frozen=True)
class LeapTo(_Going):
    height: float | None

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        def height() -> float | None:
            return float(words.number("a height", "48", least=0)) if words.skip("height") else None

        actor = words.name("an actor's name")
        words.keyword("the word that belongs here", ["to"])
        target, first = words.target(), height()
        pace = words.pace(until="height")
        return cls(word, actor, target, pace, height() if first is None else first)

    def perform(self, director: Director) -> None:
        role = role_of(director, self.actor)
        self._stand_up(director, role)
        goal, body = self._goal(director), role.figure.body
        terrain = director.cast.terrain(self.word) if director.cast.props.has_gravity else None
        if terrain:
            with self._explaining(director, role):
                goal = footing(terrain, body, goal)
        usual = LEAP_TILES * director.level.tile_size[1]
        way = arc_way(role.feet, goal, usual if self.height is None else self.height)
        if terrain and (hits := collides(terrain, body, way.points)).any():
            raise Mistake(
                self.word,
                f"this leap hits a wall at {_written(way.points[hits.argmax()])}. "
                "Change its height, or use 'walk', which finds its own way.",
            )
        self._go(director, role, way)


@command("pose")
@dataclass(frozen=True)
class Pose(Action):
    clip: Token
    duration: Duration | None  # By default, the clip plays through.

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        actor, clip = words.name("an actor's name"), words.name("a clip's name")
        has_time = words and words.keyword("an option here", ["for"])
        return cls(word, actor, clip, words.duration() if has_time else None)

    def perform(self, director: Director) -> None:
        role = role_of(director, self.actor)
        number = clip_number(role.figure.clips, self.clip)
        clip = list(role.figure.clips.values())[number]
        once = Duration(Fraction(sum(clip.durations_ms) * (clip.rounds or 1), 1000))
        frames = (self.duration or once).frames(director.fps)
        role.pose(number, director.room_to_act(role, frames), director.count)
        director.note_action(role.place, frames)


def _written(point: Iterable[float]) -> str:
    return ",".join(f"{part:.0f}" for part in point)
