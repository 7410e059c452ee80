"""A parsed script."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.script.command import Command
from scrollrender.script.notes import Expansion
from scrollrender.script.text import ScriptText
from scrollrender.script.tokens import Mistake, Token, tokenise
from scrollrender.shot.pace import Duration


class Dissolve(NamedTuple):
    word: Token
    duration: Duration


class ShotScript(NamedTuple):
    """What a film's script says from one `shot` to the next."""

    word: Token  # The level's file name.
    file: Path | None  # None if that was mistyped.
    settings: Mapping[str, Any]
    commands: Sequence[Command]
    dissolve: Dissolve | None  # From the shot before.


@dataclass(frozen=True)
class Script(ScriptText):
    commands: Sequence[Command] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    mistakes: Sequence[Mistake] = ()
    shots: Sequence[ShotScript] = ()  # If it is a film. Its own commands are then none.
    setting_words: Mapping[str, Token] = field(default_factory=dict)  # Each one's value.

    def plain_text(self, expansions: Iterable[Expansion]) -> str:
        """As written, but with plain commands in the place of those that chose them."""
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
            lines[word.line - 1] = (
                before + f"\n{indent}".join(plain) + " " * after.startswith("#") + after
            )
        return "\n".join(lines).strip()
