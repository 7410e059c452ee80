"""The command that runs others again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

from scrollrender.script.command import Command
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.performing import perform_all
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import WordCursor


@command("repeat")
@dataclass(frozen=True)
class Repeat(Command):
    times: int
    body: Sequence[Command] = ()  # The parser fills this in at the `end`.

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        times = words.number("a count", "3", least=0)
        if times.denominator != 1:
            raise Mistake(words.last, "a count is a whole number, such as 3.")
        return cls(word, int(times))

    def parts(self) -> Iterable[Command]:
        return chain([self], *(inner.parts() for inner in self.body))

    def order_mistakes(self, begun: bool) -> Iterable[Mistake]:
        for inner in self.body:
            yield from inner.order_mistakes(True)
            if not inner.repeatable:
                yield Mistake(inner.word, "this cannot be repeated. Move it out, or use --loop.")

    def perform(self, director: Director) -> None:
        for left in range(self.times - 1, -1, -1):
            before = director.bookmark()
            perform_all(director, self.body)
            director.word, after = self.word, director.bookmark()
            if after.state != before.state:
                continue
            # This round ended as it began, so the others are copies, unless more is going on.
            director.room_for((after.frames - before.frames) * left)
            is_idle = after.frames == before.frames and not director.cast.roles
            if is_idle or not left:
                return
            if after.frames == before.frames and after.starts == before.starts:
                return
            if after.starts == before.starts and not director.cast.moves_from(before.frames):
                director.copy_since(before, left)
                return
