"""A film as the page's timeline and map need it, in plain JSON values."""

import hashlib
from typing import Any

import numpy as np

from scrollrender.film.model import Film, FilmShot, forecast_film
from scrollrender.levels.model import Place
from scrollrender.levels.names import telling_order
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.preview.editing import DRAGGABLE
from scrollrender.script.text import ScriptError

MOST_PATH_POINTS = 2000
MOST_PLACES = 2000


def outline(film: Film) -> dict[str, Any]:
    width, height = forecast_film(film).size
    return {
        "frames": len(film),
        "one_way": film.shots[-1].frames.stop,
        "fps": float(film.settings.fps),
        "size": [width, height],
        "preset": film.settings.preset,
        "shots": [_shot(film, film_shot) for film_shot in film.shots],
    }


def _shot(film: Film, film_shot: FilmShot) -> dict[str, Any]:
    level, timeline = film.shelf.level(film_shot.level_key), film_shot.timeline
    turns = [
        run.frames[-1]
        for run in film_shot.notes.command_runs
        if run.frames and run.frames[-1] < len(timeline)
    ]
    spread = np.linspace(0, len(timeline) - 1, min(len(timeline), MOST_PATH_POINTS)).astype(
        np.int64
    )
    frames = np.unique(np.append(spread, turns).astype(np.int64))
    centres = film_shot.centres(timeline.exact_camera[frames]).round(2).tolist()
    # The map labels the first places that it has room for.
    labelled = telling_order([(place.name, place.aliases) for place in level.places])
    return {
        "name": level.name,
        "first": film_shot.first,
        "frames": len(timeline),
        "dissolve": film_shot.dissolve,
        "transition": film_shot.transition,
        "bounds": list(film_shot.bounds),
        "view": list(film_shot.framing.extent),
        "map": _map_name(film_shot),
        "path": [
            {"frame": frame, "x": x, "y": y, "cut": bool(timeline.cuts[frame])}
            for frame, (x, y) in zip(frames.tolist(), centres, strict=True)
        ],
        "commands": _commands(film_shot),
        "places": [_place(level.places[number]) for number in labelled[:MOST_PLACES]],
    }


def _map_name(film_shot: FilmShot) -> str:
    """Return a name that is the same for shots whose maps look alike."""
    settings = film_shot.settings
    looks = film_shot.level_key, settings.show_layer, settings.hide_layer, settings.markers
    shown = film_shot.bounds, settings.data_layers, settings.parallax
    looks_behind = settings.background, settings.sky
    return hashlib.sha256(ascii((looks, shown, looks_behind)).encode()).hexdigest()[:16]


def _commands(film_shot: FilmShot) -> list[dict[str, Any]]:
    chosen = {
        (one.word.line, one.word.column) for one in film_shot.notes.expansions if not one.in_front
    }
    runs = sorted(
        film_shot.notes.command_runs, key=lambda run: (run.frames.start, -len(run.frames))
    )
    found = []
    for word, frames, camera in runs:
        is_written = (word.line, word.column) not in chosen
        if is_written or word.keyword == "showcase":
            x, y = film_shot.centres(np.array(camera)).round(2).tolist()
            found.append(
                {
                    "line": word.line,
                    "column": word.column,
                    "keyword": word.keyword,
                    "first": frames.start,
                    "frames": len(frames),
                    "stop": {"x": x, "y": y} if word.keyword in DRAGGABLE else None,
                }
            )
    return found


def _place(place: Place) -> dict[str, Any]:
    x, y = place.centre
    return {
        "name": place.name,
        "x": x,
        "y": y,
        "route": list(place.outline) if place.is_route else None,
    }


def mistakes_of(error: ScrollRenderError) -> list[dict[str, Any]]:
    """Return the position and message of each script mistake in the error."""
    mistakes = error.mistakes if isinstance(error, ScriptError) else ()
    return [
        {
            "line": mistake.token.line,
            "column": mistake.token.column,
            "width": mistake.token.width,
            "message": mistake.message,
        }
        for mistake in mistakes
    ]
