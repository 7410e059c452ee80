"""A script's text, and the messages that point into it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.wording import counted
from scrollrender.script.tokens import Mistake, Token

TYPED_SCRIPT = "script"  # The name of a script that is given as text, as with -e.
MOST_QUOTED = 6  # With more mistakes than this, their lines are not shown.
MOST_LISTED = 100  # Further mistakes are only counted.


class ScriptError(ScrollRenderError):
    def __init__(self, message: str, mistakes: Sequence[Mistake], script_name: str) -> None:
        super().__init__(message)
        self.mistakes, self.script_name = mistakes, script_name

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return ScrollRenderError, (str(self),)


@dataclass(frozen=True)
class ScriptText:
    name: str
    lines: Sequence[str]
    folder: Path = field(default=Path(), kw_only=True)  # The folder that file names start at.

    def file_named(self, token: Token) -> Path:
        return script_path(self.folder, token.text)

    def where(self, token: Token) -> str:
        if token.option:
            return f"{token.option} {token.text[:40]!r}"
        return f"{self.name}:{token.line}:{token.column}"

    def remark(self, token: Token, message: str) -> str:
        """Return a notice about a word."""
        return f"{self.cite(token)}: {message}"

    def cite(self, token: Token) -> str:
        """Return a word's place for a notice. With no file to look in, quote its command."""
        if token.option or self.name != TYPED_SCRIPT:
            return self.where(token)
        line = self.lines[token.line - 1]
        start = line.rfind(";", 0, token.column - 1) + 1
        command = line[start:].partition(";")[0].strip()
        return repr(command[:60])

    def error(self, mistakes: Sequence[Mistake]) -> ScrollRenderError:
        """Return one error that lists the mistakes, and underlines them if they are few."""
        parts = []
        in_order = sorted(mistakes, key=lambda one: (one.token.line, one.token.column))
        for mistake in in_order[:MOST_LISTED]:
            token = mistake.token
            parts.append(f"{self.where(token)}: {mistake.message}")
            if len(mistakes) <= MOST_QUOTED and not token.option:
                skipped = max(token.column - 60, 0)
                line = self.lines[token.line - 1][skipped : skipped + 100]
                shown = "".join(letter if letter.isprintable() else " " for letter in line)
                parts += [
                    f"    {shown}",
                    " " * (3 + token.column - skipped) + "^" * min(token.width, 40),
                ]
        if len(mistakes) > MOST_LISTED:
            parts.append(f"and {counted(len(mistakes) - MOST_LISTED, 'more mistake')}")
        return ScriptError("\n".join(parts), mistakes, self.name)


def script_path(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")
