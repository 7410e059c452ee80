"""A parsed script."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.levels.costume import Costume
from scrollrender.script.command import Command
from scrollrender.script.notes import Expansion
from scrollrender.script.text import ScriptText
from scrollrender.script.tokens import Mistake, Token
from scrollrender.shot.pace import Duration

TRANSITIONS = ("dissolve", "wipe")


class Transition(NamedTuple):
    """A dissolve or a wipe, as its word says."""

    word: Token
    duration: Duration


class Statement(NamedTuple):
    """The words of one command as it was typed, be it a `set`, a `shot` or an `end`."""

    words: Sequence[Token]
    part: int  # 0 before any shot, and then each shot's number from 1.

    @property
    def keyword(self) -> str:
        return self.words[0].keyword

    @property
    def line(self) -> int:
        return self.words[0].line

    @property
    def columns(self) -> slice:
        """The characters of its line that it takes."""
        last = self.words[-1]
        return slice(self.words[0].column - 1, last.column - 1 + last.width)


class ShotScript(NamedTuple):
    """The part of a film's script from one `shot` to the next."""

    word: Token  # The level's file name.
    file: Path | None  # None if the `shot` command has a mistake.
    settings: Mapping[str, Any]
    commands: Sequence[Command]
    transition: Transition | None  # The way in from the shot before.
    commit: Token | None = None  # The ref of the git commit that the level is taken from.


@dataclass(frozen=True)
class Script(ScriptText):
    commands: Sequence[Command] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    mistakes: Sequence[Mistake] = ()
    shots: Sequence[ShotScript] = ()  # Only a film has shots, and then `commands` is empty.
    setting_words: Mapping[str, Token] = field(default_factory=dict)  # Each setting's value.
    costumes: Mapping[Token, Costume] = field(default_factory=dict)  # By their files' words.
    is_default: bool = False  # The level has no script, so the tool wrote this one.
    has_added_path: bool = False  # The tool added the last command, which is the path.
    statements: Sequence[Statement] = ()  # Those with a mistake are left out.
    setting_files: Sequence[Token] = ()  # The values of settings that name a file or a folder.

    def remark(self, token: Token, message: str) -> str:
        """Return a notice about a word. It does not quote a script that nobody typed."""
        return message if self.is_default else super().remark(token, message)

    def every_command(self) -> Iterator[Command]:
        """Yield the commands of all shots, also those inside another."""
        for command in chain(self.commands, *(shot.commands for shot in self.shots)):
            yield from command.parts()

    def plain_text(self, expansions: Iterable[Expansion]) -> str:
        """Return the script's text, with each expanded command replaced by its plain commands."""
        lines = list(self.lines)
        edits = (self._edit_for(expansion) for expansion in expansions)
        for statement, plain in sorted(edits, key=lambda edit: -edit[0].columns.start):
            line, columns = lines[statement.line - 1], statement.columns
            before, after = line[: columns.start], line[columns.stop :]
            indent = before if before.isspace() else ""
            lines[statement.line - 1] = before + f"\n{indent}".join(plain) + after
        return "\n".join(lines).strip()

    def statements_of(self, shot: int) -> list[Statement]:
        """Return a shot's statements, from its `shot` on, without the way into the next shot."""
        part = shot + 1 if self.shots else 0
        return [
            one for one in self.statements if one.part == part and one.keyword not in TRANSITIONS
        ]

    def statement_around(self, word: Token) -> Statement | None:
        return self._statements_by_position.get((word.line, word.column))

    def text_of(self, statement: Statement) -> str:
        return self.lines[statement.line - 1][statement.columns]

    @cached_property
    def _statements_by_position(self) -> dict[tuple[int, int], Statement]:
        return {(word.line, word.column): one for one in self.statements for word in one.words}

    def _edit_for(self, expansion: Expansion) -> tuple[Statement, Sequence[str]]:
        """Return the statement that an expansion changes, and the lines that take its place."""
        word, plain, in_front = expansion
        statement = self._statements_by_position[word.line, word.column]
        if statement.keyword == "shot":  # The shot implied the commands, so they follow its own.
            statement = self.statements_of(statement.part - 1)[-1]
            return statement, [self.text_of(statement), *plain]
        return statement, [*plain, self.text_of(statement)] if in_front else plain
