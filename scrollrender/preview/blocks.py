"""The timeline's rows: a block for each command, over the frames in which it has its effect."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.film.model import Film, FilmShot
from scrollrender.script.tokens import Token


class Block(NamedTuple):
    row: str
    word: Token | None  # Any word of its command. None is for one that no line of the script has.
    frames: range  # They count from the film's start.
    name: str  # Its label, if it has no line.


def timeline_rows(
    film: Film, sound_seconds: Callable[[Path], Fraction]
) -> dict[str, list[dict[str, Any]]]:
    """Return the blocks of the rows "camera", "actors", "overlays" and "sounds", in time order."""
    blocks = [block for shot in film.shots for block in _shot_blocks(film, shot)]
    blocks += _sound_blocks(film, sound_seconds)
    rows = defaultdict(list)
    in_order = sorted(blocks, key=lambda one: (one.frames.start, -len(one.frames)))
    for row, word, frames, name in in_order:
        statement = film.script.statement_around(word) if word else None
        rows[row].append(
            {
                "label": film.script.text_of(statement) if statement else name,
                "keyword": statement.keyword if statement else name,
                "line": statement.line if statement else None,
                "first": frames.start,
                "frames": len(range(frames.start, min(frames.stop, len(film)))),
            }
        )
    return rows


def _shot_blocks(film: Film, shot: FilmShot) -> Iterator[Block]:
    def in_film(frames: range) -> range:
        return range(shot.first + frames.start, shot.first + frames.stop)

    notes = shot.notes
    expanded = {(one.word.line, one.word.column) for one in notes.expansions if not one.in_front}
    implied = {(one.word.line, one.word.column) for one in film.script.shots}
    for word, frames, _ in notes.command_runs:
        position = word.line, word.column
        if position not in expanded or word.keyword == "showcase":
            is_typed = position not in implied and not shot.settings.whole
            yield Block("camera", word if is_typed else None, in_film(frames), word.keyword)
    for run in notes.action_runs:
        frames = range(run.frames.start, min(run.frames.stop, len(shot.timeline)))
        yield Block("actors", run.word, in_film(frames), run.name)
    for request in dict.fromkeys(notes.overlay_requests):
        frames = range(len(film)) if request.always else in_film(request.frames)
        yield Block("overlays", request.word, frames, request.word.text)


def _sound_blocks(film: Film, sound_seconds: Callable[[Path], Fraction]) -> Iterator[Block]:
    if music := film.settings.music:
        yield Block("sounds", None, range(len(film)), f"music {music.name}")
    for file, first, word in film.sounds:
        frames = math.ceil(sound_seconds(file) * film.settings.fps)
        yield Block("sounds", word, range(first, first + frames), file.name)
