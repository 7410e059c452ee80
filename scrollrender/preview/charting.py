"""What the map draws over a shot's level: the camera's path, the actors' ways, stops and places."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from scrollrender.film.model import FilmShot
from scrollrender.levels.model import Level, Place, Sprite
from scrollrender.levels.names import telling_order
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import Point
from scrollrender.preview.editing import WALKS, target_at
from scrollrender.preview.script_lines import name_words
from scrollrender.script.parsed import Script
from scrollrender.script.tokens import Token

MOST_PATH_POINTS = 2000
MOST_PLACES = 2000
MOST_ACTORS = 200


class _End(NamedTuple):
    word: Token
    actor: str  # It is empty for the camera.
    frame: int
    point: Point


def chart(level: Level, shot: FilmShot, script: Script) -> dict[str, Any]:
    timeline = shot.timeline
    turns = [run.frames[-1] for run in shot.notes.command_runs if run.frames]
    frames = _spread(len(timeline), MOST_PATH_POINTS, turns)
    centres = shot.centres(timeline.exact_camera[frames]).round(2).tolist()
    # The map labels the first places that it has room for.
    order = telling_order([(place.name, place.aliases) for place in level.places])
    places = [level.places[number] for number in order[:MOST_PLACES]]
    uses = Counter(place.name for place in level.places)
    sprites = (one.name for one in places if isinstance(one.level_object, Sprite))
    actors = [*(one.name for one in timeline.actors), *(one for one in sprites if uses[one] == 1)]
    return {
        "bounds": list(shot.bounds),
        "map": _map_name(shot),
        "path": [
            {"x": x, "y": y, "cut": cut}
            for (x, y), cut in zip(centres, timeline.cuts[frames].tolist(), strict=True)
        ],
        "ways": _ways(shot),
        "stops": _stops(shot, script),
        "places": [_place(place, is_unique=uses[place.name] == 1) for place in places],
        "actors": [name for name in dict.fromkeys(actors) if name_words(name)][:MOST_ACTORS],
    }


def _spread(count: int, most: int, turns: Sequence[int]) -> Ints:
    """Return at most so many evenly spread frames, and those at which a line may turn."""
    even = np.linspace(0, count - 1, min(count, most)).astype(np.int64)
    return np.union1d(even, np.minimum(np.array(turns, np.int64), count - 1))


def _ways(shot: FilmShot) -> list[list[list[float]]]:
    actors = shot.timeline.actors[:MOST_ACTORS]
    most = max(MOST_PATH_POINTS // max(len(actors), 1), 50)
    ways = []
    for actor in actors:
        runs = (run for run in shot.notes.action_runs if run.name == actor.name)
        frames = _spread(len(actor.feet), most, [run.frames.stop - 1 for run in runs])
        ways.append(actor.feet[frames].round(1).tolist())
    return ways


def _stops(shot: FilmShot, script: Script) -> list[dict[str, Any]]:
    """Return each point that a typed command leads to. One that it leads to again comes once."""
    stops: dict[tuple[Token, int, int], dict[str, Any]] = {}
    for word, actor, frame, (x, y) in _ends(shot, script):
        statement = script.statement_around(word)
        if statement and statement.words[0] == word and target_at(statement) is not None:
            stop = {
                "line": word.line,
                "column": word.column,
                "label": script.text_of(statement),
                "actor": actor,
                "frame": shot.first + min(frame, len(shot.timeline) - 1),
                "x": round(x, 2),
                "y": round(y, 2),
            }
            stops.setdefault((word, round(x), round(y)), stop)
    return list(stops.values())


def _ends(shot: FilmShot, script: Script) -> Iterator[_End]:
    """Yield where each command leaves the camera or an actor."""
    actors = {actor.name.casefold(): actor for actor in shot.timeline.actors}
    for word, frames, camera in () if shot.settings.whole else shot.notes.command_runs:
        if word.keyword == "actor" and (statement := script.statement_around(word)):
            if actor := actors.get(statement.words[1].text.casefold()):
                yield _End(word, actor.name, 0, actor.feet[0].tolist())
        elif word.keyword not in WALKS:
            yield _End(word, "", frames.stop - 1, shot.centres(np.array(camera)).tolist())
    for word, name, frames, feet in shot.notes.action_runs:
        if feet:
            yield _End(word, name, frames.stop - 1, feet)


def _map_name(shot: FilmShot) -> str:
    """Return a name that is the same for shots whose maps look alike."""
    settings = shot.settings
    looks = shot.level_key, settings.show_layer, settings.hide_layer, settings.markers
    shown = shot.bounds, settings.data_layers, settings.parallax
    looks_behind = settings.background, settings.sky
    return hashlib.sha256(ascii((looks, shown, looks_behind)).encode()).hexdigest()[:16]


def _place(place: Place, *, is_unique: bool) -> dict[str, Any]:
    x, y = place.centre
    return {
        "name": place.name,
        "is_unique": is_unique,  # A name that several places share could lead to another of them.
        "x": x,
        "y": y,
        "route": list(place.outline) if place.is_route else None,
    }
