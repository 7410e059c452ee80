"""Finding, adding and removing commands in a script's text. All else stays as it was typed."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from scrollrender.script.parsed import TRANSITIONS, Script, Statement
from scrollrender.script.parser import parse_script
from scrollrender.script.tokens import split_lines

INDENT = "  "


def parsed(text: str) -> Script:
    return parse_script(text, "", Path())


def quoted(text: str) -> str | None:
    """Return the text in quotes that it does not hold itself, or None if no script can spell it."""
    pairs = [pair for pair in ('""', "''", "\u201c\u201d") if pair[1] not in text]
    if not pairs or len(split_lines(text)) != 1:
        return None
    return f"{pairs[0][0]}{text}{pairs[0][1]}"


def name_words(name: str) -> str | None:
    """Return a name as a script spells it, or None if no script can."""
    if re.fullmatch(r"[^\W\d][\w./-]*", name) and name.lower() not in ("centre", "center"):
        return name
    return quoted(name)


def with_commands_after(script: Script, anchor: Statement | None, commands: Sequence[str]) -> str:
    """Return the text with commands after the anchor, or before all others if there is none.

    A comment above the next command stays with that command.
    """
    lines, statements = list(script.lines), list(script.statements)
    following = statements[statements.index(anchor) + 1 :] if anchor else statements
    if anchor and following and following[0].line == anchor.line:
        line, end = lines[anchor.line - 1], anchor.columns.stop
        lines[anchor.line - 1] = "; ".join([line[:end], *commands]) + line[end:]
        return "\n".join(lines)
    if not following:
        at = max((number for number, line in enumerate(lines, 1) if line.strip()), default=0)
    else:
        at = anchor.line if anchor else following[0].line - 1
    indent = _indent_after(script, anchor, following) if anchor else ""
    lines[at:at] = [indent + command for command in commands]
    return "\n".join(lines)


def without(script: Script, unwanted: Iterable[Statement]) -> str:
    """Return the text without these statements. A line that held nothing else goes too."""
    lines = list(script.lines)
    for statement in sorted(unwanted, key=lambda one: (one.line, one.columns.start), reverse=True):
        line = lines[statement.line - 1]
        before, after = line[: statement.columns.start], line[statement.columns.stop :].lstrip()
        if after.startswith(";"):
            line = before + after[1:].lstrip()
        elif before.strip():
            line = f"{before.rstrip().removesuffix(';')} {after}".rstrip()
        else:
            line = before + after
        lines[statement.line - 1 : statement.line] = [line] if line.strip() else []
    return "\n".join(lines)


def _indent_after(script: Script, anchor: Statement, following: Sequence[Statement]) -> str:
    def indent_of(statement: Statement) -> str:
        line = script.lines[statement.line - 1]
        return line[: len(line) - len(line.lstrip())]

    if anchor.keyword != "shot":
        return indent_of(anchor)
    if following and following[0].keyword not in ("shot", *TRANSITIONS):
        return indent_of(following[0])
    return indent_of(anchor) + INDENT
