"""The commands that darken and colour the whole picture."""

from dataclasses import dataclass
from typing import Self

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

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        inwards = words.keyword("a way to fade", ["in", "out"]) == "in"
        words.skip("in")
        return cls(word, inwards, words.pace(["ease"], words.duration()))

    def perform(self, director: Director) -> None:
        if self.inwards and director.lighting.brightness == 1:
            director.relight(director.lighting._replace(brightness=0.0), Pace())
        director.relight(director.lighting._replace(brightness=float(self.inwards)), self.pace)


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
