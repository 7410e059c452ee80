"""The commands that shake the camera and play a sound, while later commands run."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from scrollrender.script.command import Command
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import WordCursor
from scrollrender.settings.limits import VIEW_SIDE
from scrollrender.shot.pace import Duration


class Effect(Command):
    """A command that adds no frames, and leaves the camera's path to others."""

    is_path = False

    @property
    def takes_time(self) -> bool:
        return False


@command("shake")
@dataclass(frozen=True)
class ShakeCamera(Effect):
    strength_px: float
    duration: Duration

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        strength_px = words.number("a strength in pixels", "4", least=0)
        if strength_px > VIEW_SIDE.most:
            raise Mistake(words.last, "a shake's strength is a few pixels, such as 4.")
        words.keyword("an option here", ["for"])
        return cls(word, float(strength_px), words.duration())

    def perform(self, director: Director) -> None:
        director.start_shake(self.strength_px, director.frames_in(self.duration))


@command("sound")
@dataclass(frozen=True)
class PlaySound(Effect):
    file: Token

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        return cls(word, words.name("a sound's file"))

    def files(self) -> Iterable[Token]:
        return [self.file]

    def perform(self, director: Director) -> None:
        director.start_sound(self.file)
