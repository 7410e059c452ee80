"""The commands that move the camera."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from scrollrender.pixels.geometry import Point
from scrollrender.script.command import PLACE, ROUTE, Command, NameUse
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import Target, WordCursor, ZoomLevel
from scrollrender.shot.glide import eased, zooming
from scrollrender.shot.pace import Duration, Pace
from scrollrender.shot.tour import Sweep

DIRECTIONS = {"right": (1, 0), "left": (-1, 0), "down": (0, 1), "up": (0, -1)}
ZOOMING_PACE = ("speed", "in", "ease", "zoom")


@command(*DIRECTIONS)
@dataclass(frozen=True)
class Scroll(Command):
    by: Point
    pace: Pace

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        distance = float(words.number("a distance", "640", least=0))
        x, y = DIRECTIONS[word.keyword]
        return cls(word, (x * distance, y * distance), words.pace())

    def perform(self, director: Director) -> None:
        (x, y), (dx, dy) = director.camera, self.by
        director.glide([(x, y), director.aim((x + dx, y + dy))], self.pace)


@dataclass(frozen=True)
class _Aimed(Command):
    target: Target
    pace: Pace = Pace()  # noqa: RUF009, as it is a tuple.
    zoom: ZoomLevel | None = None

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        target = words.target()
        if words.sees("zoom"):
            return cls(word, target, *words.pace_and_zoom(["zoom"]))
        return cls(word, target)

    def names(self) -> Iterable[NameUse]:
        return [NameUse(self.target, PLACE)] if isinstance(self.target, Token) else []


@command("start")
class Start(_Aimed):
    sets_opening = True

    @property
    def takes_time(self) -> bool:
        return False

    def order_mistakes(self, begun: bool) -> Iterable[Mistake]:
        if begun:
            yield Mistake(self.word, "'start' comes before any frames. Use 'jump' here.")

    def perform(self, director: Director) -> None:
        zoom = director.zoom_for(self.zoom)
        director.set_camera(director.aim(self.target, zoom), zoom)
        director.start_here()


@command("jump")
class Jump(_Aimed):
    def perform(self, director: Director) -> None:
        zoom = director.zoom_for(self.zoom)
        position = director.aim(self.target, zoom)
        director.add_frames(np.array([position]), zooms=np.array([zoom]), cut=True)


@command("to")
class To(_Aimed):
    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        return cls(word, words.target(), *words.pace_and_zoom(ZOOMING_PACE))

    def perform(self, director: Director) -> None:
        zoom = director.zoom_for(self.zoom)
        director.glide([director.camera, director.aim(self.target, zoom)], self.pace, zoom)


@command("follow")
@dataclass(frozen=True)
class Follow(Command):
    route: Token
    pace: Pace
    zoom: ZoomLevel | None

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        return cls(word, words.name("a polyline's name"), *words.pace_and_zoom(ZOOMING_PACE))

    def names(self) -> Iterable[NameUse]:
        return [NameUse(self.route, ROUTE)]

    def perform(self, director: Director) -> None:
        route, zoom = director.places[self.route], director.zoom_for(self.zoom)
        points = [(x, y) for x, y in director.centring(route, np.array(route.outline)).tolist()]
        first, *_ = [director.aim(point, max(zoom, director.zoom)) for point in points]
        way = points if first == director.camera else [director.camera, *points]
        director.glide(way, self.pace, zoom)


@command("zoom")
@dataclass(frozen=True)
class ChangeZoom(Command):
    level: ZoomLevel
    pace: Pace

    sets_opening = True

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        return cls(word, words.zoom(), words.pace(["in", "ease"]))

    @property
    def takes_time(self) -> bool:
        return self.pace.duration is not None

    def perform(self, director: Director) -> None:
        before, zoom = director.zoom, director.zoom_for(self.level)
        end = director.middle if self.level.factor is None else director.camera
        if not (frames := director.frames_in(self.pace.duration)):
            director.set_camera(end, zoom)
            return
        progress = eased(np.arange(1, frames + 1) / frames, self.pace.ease)
        zooms = zooming(before, zoom, progress)
        if zoom != before:  # Moving in step with the view's width keeps one point still.
            progress = (1 / zooms - 1 / before) / (1 / zoom - 1 / before)
        positions = director.camera + np.outer(progress, np.subtract(end, director.camera))
        director.add_frames(positions, zooms=zooms)


@command("tour")
@dataclass(frozen=True)
class Tour(Command):
    pace: Pace

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        return cls(word, words.pace())

    def perform(self, director: Director) -> None:
        width, height = (side / director.zoom for side in director.extent)
        sweep = Sweep(director.camera, director.reach, (width, height), self.pace, director.fps)
        director.room_for(sweep.count)
        positions = sweep.positions()
        if sweep.skips_pixels(positions):
            director.warn_once(
                "skips",
                "this tour is too fast to show every pixel. "
                "Give it more time, as in 'tour in 300s'.",
            )
        director.add_frames(positions)


@command("wait")
@dataclass(frozen=True)
class Wait(Command):
    until: Duration | Token  # A time, or the actor or object to wait for.

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        return cls(word, words.name("an actor's name") if words.skip("for") else words.duration())

    def names(self) -> Iterable[NameUse]:
        return [NameUse(self.until, PLACE)] if isinstance(self.until, Token) else []

    def perform(self, director: Director) -> None:
        if isinstance(self.until, Token):
            left = director.cast.busy_until(director.places[self.until]) - director.count
            director.hold(director.room_for(max(left, 0)))
        else:
            director.hold(director.frames_in(self.until))
