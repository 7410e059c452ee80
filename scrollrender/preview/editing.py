"""The changes that a click or a drag on the map makes to a script's text."""

from collections.abc import Sequence
from typing import NamedTuple

from scrollrender.film.model import Film
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.wording import in_seconds
from scrollrender.preview.script_lines import name_words, parsed, with_commands_after
from scrollrender.script.commands.camera import DIRECTIONS
from scrollrender.script.commands.overlays import lacks_path
from scrollrender.script.parsed import Script, Statement
from scrollrender.script.words import WordCursor

NEW_PACE = "in 2s ease in-out"
WALKS = ("walk", "leap")


class MapPoint(NamedTuple):
    """Where the map was clicked."""

    x: int
    y: int
    place: str = ""  # The name of the place there, if it has one of its own.

    def words(self, *, is_for_camera: bool) -> str:
        position = f"centre {self.x},{self.y}" if is_for_camera else f"{self.x},{self.y}"
        return (self.place and name_words(self.place)) or position


def with_move(text: str, film: Film, shot: int, point: MapPoint) -> str:
    """Return the text with a move added to the path that the shot shows."""
    script, film_shot = parsed(text), film.shots[shot]
    commands = script.shots[shot].commands if script.shots else script.commands
    expansions, implied = film_shot.notes.expansions, []
    # The tool chooses a path only for a shot with none, and a scale only for a lone showcase.
    # So what it chose is written out first.
    if not lacks_path(commands):
        if film_shot.framing.suits_showcase:
            script = parsed(script.plain_text(expansions) + "\n")
    elif expansions:
        implied = list(expansions[-1].lines)
    elif film.script.has_added_path:
        implied = [film.script.lines[-1]]
    elif len(film_shot.timeline) > 1:
        implied = [f"wait {in_seconds(len(film_shot.timeline) - 1, film.settings.fps)}"]
    move = f"to {point.words(is_for_camera=True)} {NEW_PACE}"
    return _with_last(script, _before_fades(script, shot), [*implied, move])


def with_walk(text: str, shot: int, actor: str, point: MapPoint) -> str:
    """Return the text with a walk at the shot's end, and with the camera following it."""
    script, name = parsed(text), name_words(actor)
    earlier, walk = (
        _before_fades(script, shot),
        f"walk {name} to {point.words(is_for_camera=False)}",
    )
    last_words = [word.text.casefold() for word in earlier[-1].words] if earlier else []
    if last_words in (["track", actor.casefold()], ["wait", "for", actor.casefold()]):
        return _with_last(script, earlier[:-1], [walk])
    return _with_last(script, earlier, [walk, f"track {name}"])


def with_stop_moved(text: str, line: int, column: int, point: MapPoint) -> str:
    """Return the text with a new target for the command at this position. Its options stay."""
    script = parsed(text)
    found = (one for one in script.statements if (one.line, one.words[0].column) == (line, column))
    if not (statement := next(found, None)) or (at := target_at(statement)) is None:
        raise ScrollRenderError("That stop's command has changed. Drag it again.")
    words, first = WordCursor(list(statement.words[at:])), statement.words[at]
    target = point.words(is_for_camera=at == 1)
    if statement.keyword in DIRECTIONS:
        words.number("", "")
        first, target = statement.words[0], f"to {target}"
    else:
        words.target()
    lines, end = list(script.lines), words.last.column - 1 + words.last.width
    lines[line - 1] = lines[line - 1][: first.column - 1] + target + lines[line - 1][end:]
    return "\n".join(lines)


def target_at(statement: Statement) -> int | None:
    """Return the number of the word with which a command says where to go, if it does."""
    keywords = [word.keyword for word in statement.words]
    if statement.keyword in ("start", "jump", "to", *DIRECTIONS):
        return 1
    if statement.keyword in WALKS and keywords[2] == "to":
        return 3
    if statement.keyword == "actor" and "at" in keywords[3:-1]:
        return keywords.index("at", 3) + 1
    return None


def _before_fades(script: Script, shot: int) -> list[Statement]:
    """Return the shot's statements, without the fades that close it."""
    statements = script.statements_of(shot)
    while statements and [word.keyword for word in statements[-1].words[:2]] == ["fade", "out"]:
        statements.pop()
    return statements


def _with_last(script: Script, earlier: Sequence[Statement], commands: Sequence[str]) -> str:
    return with_commands_after(script, earlier[-1] if earlier else None, commands)
