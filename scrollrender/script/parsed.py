"""A parsed script."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.levels.costume import Costume
from scrollrender.script.command import Command
from scrollrender.script.notes import Expansion
from scrollrender.script.text import ScriptText
from scrollrender.script.tokens import Mistake, Token, tokenise
from scrollrender.shot.pace import Duration


class Transition(NamedTuple):
    """A dissolve or a wipe, as its word says."""

    word: Token
    duration: Duration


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
        shot_names = {(shot.word.line, shot.word.column) for shot in self.shots}
        for word, plain, in_front in sorted(expansions, key=lambda one: -one.word.column):
            line = lines[word.line - 1]
            ends = (
                one.column - 1 for one in tokenise(line, 0) if one.keyword.startswith((";", "#"))
            )
            end = min((at for at in ends if at >= word.column), default=len(line))
            before, own, after = line[: word.column - 1], line[word.column - 1 : end], line[end:]
            if in_front:
                plain = [*plain, own.rstrip()]
            elif (word.line, word.column) in shot_names:  # The shot implied them, and stays.
                plain = [own.rstrip(), *plain]
            indent = before if before.isspace() else ""
            gap = " " if after.startswith("#") else ""
            lines[word.line - 1] = before + f"\n{indent}".join(plain) + gap + after
        return "\n".join(lines).strip()
