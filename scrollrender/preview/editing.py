"""The changes that the map makes to a script's text. All else in it stays as it was typed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.script.commands.camera import DIRECTIONS
from scrollrender.script.commands.light import Fade
from scrollrender.script.parser import parse_script
from scrollrender.script.tokens import Mistake, Token, split_lines, tokenise
from scrollrender.script.words import WordCursor

DRAGGABLE = ("start", "jump", "to", *DIRECTIONS)
NEW_PACE = "in 2s ease in-out"


def centre_words(x: float, y: float) -> str:
    return f"centre {round(x)},{round(y)}"


def name_words(name: str) -> str | None:
    """Return a place's name as a script spells it, or None if no script can."""
    if re.fullmatch(r"[^\W\d][\w.-]*", name) and name.lower() not in ("centre", "center"):
        return name
    quotes = [pair for pair in ('""', "''", "\u201c\u201d") if pair[1] not in name]
    if not quotes or len(split_lines(name)) != 1:
        return None
    return f"{quotes[0][0]}{name}{quotes[0][1]}"


def with_move(text: str, shot: int, target: str) -> str:
    """Return the text with a move to `target` at the shot's end, before any closing fades."""
    script = parse_script(text, "", Path())
    lines = list(script.lines)
    command = f"to {target} {NEW_PACE}"
    part = script.shots[min(shot, len(script.shots) - 1)] if script.shots else None
    commands = list(part.commands if part else script.commands)
    closing = None
    while commands and isinstance(commands[-1], Fade) and not commands[-1].inwards:
        closing = commands.pop().word
    following = script.shots[shot + 1 :]
    if following and not closing:
        closing = (
            following[0].transition.word
            if following[0].transition
            else _first_word(lines, following[0].word)
        )
    indent = "  " if part else ""
    if commands:
        indent = _indent(lines[commands[-1].word.line - 1])
    if closing and lines[closing.line - 1][: closing.column - 1].strip():
        line = lines[closing.line - 1]
        lines[closing.line - 1] = (
            f"{line[: closing.column - 1]}{command}; {line[closing.column - 1 :]}"
        )
    else:
        at = closing.line - 1 if closing else len(lines)
        while at and not lines[at - 1].strip():
            at -= 1
        lines.insert(at, indent + command)
    return "\n".join(lines)


def _first_word(lines: Sequence[str], word: Token) -> Token:
    """Return the first word of the command that `word` is in."""
    firsts = WordCursor(tokenise(lines[word.line - 1], word.line)).commands()
    return max(
        (first for first in firsts if first.column <= word.column),
        key=lambda one: one.column,
        default=word,
    )


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def with_stop_moved(text: str, line_number: int, column: int, target: str) -> str:
    """Return the text with a new target for the command at this position. Its options stay."""
    lines = split_lines(text)
    line = lines[line_number - 1] if 0 < line_number <= len(lines) else ""
    words = WordCursor([token for token in tokenise(line, line_number) if token.column >= column])
    word = words.take("") if words else None
    with suppress(Mistake):
        if word and word.column == column and word.keyword in DRAGGABLE:
            if word.keyword in DIRECTIONS:
                verb = "to"
                words.number("", "")
            else:
                verb = word.text
                words.target()
            end = words.last.column - 1 + words.last.width
            lines[line_number - 1] = f"{line[: column - 1]}{verb} {target}{line[end:]}"
            return "\n".join(lines)
    raise ScrollRenderError("that stop's command has changed. Mend the script's mistakes first.")
