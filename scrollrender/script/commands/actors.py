"""The commands that bring in an actor, and name its clips."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any, Self

from scrollrender.levels.costume import Clip, Costume
from scrollrender.messages.wording import counted
from scrollrender.pixels.geometry import Size
from scrollrender.script.casting import cast_in
from scrollrender.script.command import NEW_OR_PLACE, PLACE, Command, NameUse
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import Target, WordCursor
from scrollrender.settings.values import parse_view
from scrollrender.shot.figures import costume_figure


@dataclass(frozen=True)
class Declaration(Command):
    """A command that holds for the whole shot, wherever it stands."""

    actor: Token

    repeatable = False
    sets_opening = True
    is_path = False

    @property
    def takes_time(self) -> bool:
        return False

    def perform(self, director: Director) -> None:
        """`declare` has done it all."""


@command("clip")
@dataclass(frozen=True)
class DeclareClip(Declaration):
    name: Token
    frames: tuple[int, ...]
    frames_word: Token
    fps: Fraction | None

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        actor, name = words.name("an actor's name"), words.name("a name for the clip")
        first = words.take("frames, such as 0-3,")
        frames = _frame_run(first)
        while words.skip(","):
            frames += _frame_run(words.take("more frames"))
        fps = None
        if words and words.keyword("an option here", ["fps"]):
            fps = words.number("a rate", "12", least=Fraction(1, 100))
        return cls(word, actor, name, frames, first, fps)

    def declare(self, director: Director, commands: Iterable[Command]) -> None:
        name = self.actor.text.casefold()
        if not any(
            isinstance(one, DeclareActor) and one.actor.text.casefold() == name for one in commands
        ):
            raise Mistake(self.actor, f"no 'actor' command brings in {self.actor.text!r}. Add one.")

    def clip_of(self, costume: Costume) -> Clip:
        if max(self.frames) >= (count := len(costume.pictures)):
            remedy = "Check the numbers." if count > 1 else "Cut a sheet with 'grid 16x16'."
            problem = f"the art has {counted(count, 'frame')}, counted from 0. {remedy}"
            raise Mistake(self.frames_word, problem)
        if not self.fps:
            return Clip(self.frames, tuple(costume.durations_ms[one] for one in self.frames))
        starts = [round(1000 * number / self.fps) for number in range(len(self.frames) + 1)]
        return Clip(self.frames, tuple(max(end - start, 1) for start, end in pairwise(starts)))


def _frame_run(token: Token) -> tuple[int, ...]:
    if not (match := re.fullmatch(r"([0-9]{1,4})(?:[-\u2013]([0-9]{1,4}))?", token.text)):
        raise Mistake(token, f"{token.text[:40]!r} is not frames. Write them as 0-3, or 0,2,4-6.")
    first, last = int(match[1]), int(match[2] or match[1])
    return tuple(range(first, last + 1) if first <= last else range(first, last - 1, -1))


@command("actor")
@dataclass(frozen=True)
class DeclareActor(Declaration):
    file: Token
    grid: Size | None = None
    at: Target | None = None
    facing: str = "right"
    behind: Token | None = None

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        def grid() -> Size:
            token = words.take("a frame's size, such as 16x16,")
            try:
                return parse_view(token.text)
            except ValueError as error:
                raise Mistake(
                    token, "a grid is a frame's width and height, as in 16x16."
                ) from error

        readers: dict[str, Callable[[], Any]] = {
            "grid": grid,
            "at": words.target,
            "facing": lambda: words.keyword("a way to face", ["left", "right"]),
            "behind": lambda: words.name("a layer's name"),
        }
        actor, file = words.name("an actor's name"), words.name("its art's file")
        if words and not (file.quoted or words.sees(*readers)):
            words.finish()  # Most likely the rest of a name with spaces.
        options: dict[str, Any] = {}
        while words:
            if (option := words.keyword("an option here", readers)) in options:
                raise Mistake(words.last, f"give at most one {option!r}.")
            options[option] = readers[option]()
        return cls(word, actor, file, **options)

    def files(self) -> Iterable[Token]:
        return [self.file]

    def dresses(self) -> Iterable[Token]:
        return [self.actor]

    def names(self) -> Iterable[NameUse]:
        yield NameUse(self.actor, PLACE if self.at is None else NEW_OR_PLACE)
        if isinstance(self.at, Token):
            yield NameUse(self.at, PLACE)

    def declare(self, director: Director, commands: Iterable[Command]) -> None:
        costume, name = director.cast.props.costumes[self.file], self.actor.text.casefold()
        clips = {
            one.name.text: one.clip_of(costume)
            for one in commands
            if isinstance(one, DeclareClip) and one.actor.text.casefold() == name
        }
        figure = costume_figure(costume, clips, faces_left=self.facing == "left")
        at = self.actor if self.at is None else self.at
        feet = director.feet_at(at) if isinstance(at, Token) else (at[0], at[1])
        cast_in(director, self.actor, figure, feet, self.behind)
