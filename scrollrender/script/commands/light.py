"""The commands that darken and colour the whole picture."""

from dataclasses import dataclass
from typing import Self

from scrollrender.pixels.colours import BLACK
from scrollrender.script.command import Command
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.tokens import Token
from scrollrender.script.words import WordCursor
from scrollrender.shot.pace import Pace


@command("fade")
@dataclass(frozen=True)
class Fade(Command):
    inwards: bool
    pace: Pace
    colour: int | None = None

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        inwards = words.keyword("a way to fade", ["in", "out"]) == "in"
        words.skip("in")
        duration, preposition = words.duration(), "from" if inwards else "to"
        pace = words.pace(["ease", preposition], duration, until=preposition)
        colour = words.colour() if words.skip(preposition) else None
        if pace == Pace(duration=duration):  # The ease may also follow the colour.
            pace = words.pace(["ease"], duration)
        return cls(word, inwards, pace, colour)

    def perform(self, director: Director) -> None:
        faded = director.lighting._replace(brightness=0.0, fade_colour=self.colour or BLACK)
        if not self.inwards:
            director.relight(faded, self.pace)
            return
        if self.colour or director.lighting.brightness == 1:
            director.relight(faded, Pace())
        director.relight(faded._replace(brightness=1.0, fade_colour=BLACK), self.pace)


@command("tint")
@dataclass(frozen=True)
class ChangeTint(Command):
    colour: int
    pace: Pace

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        return cls(word, words.colour(), words.pace(["in", "ease"]))

    @property
    def takes_time(self) -> bool:
        return self.pace.duration is not None

    def perform(self, director: Director) -> None:
        director.relight(director.lighting._replace(tint=self.colour), self.pace)
