"""A film as the page needs it, in plain JSON values."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

from scrollrender.film.model import Film, FilmShot, forecast_film
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.preview.blocks import timeline_rows
from scrollrender.preview.charting import chart
from scrollrender.preview.listening import sound_name
from scrollrender.preview.switches import layer_switches
from scrollrender.script.text import ScriptError
from scrollrender.settings.presets import usual_ending


def outline(film: Film, sound_seconds: Callable[[Path], Fraction]) -> dict[str, Any]:
    stream = forecast_film(film)
    return {
        "frames": len(film),
        "one_way": film.shots[-1].frames.stop,
        "opening": int(film.shots[0].timeline.brightness.argmax()),  # A fade in has ended here.
        "fps": float(film.settings.fps),
        "size": list(stream.size),
        "has_alpha": stream.has_alpha,
        "preset": film.settings.preset,
        "format": usual_ending(film.settings.preset),
        "sound": sound_name(film),
        "rows": timeline_rows(film, sound_seconds),
        "shots": [_shot(film, film_shot) for film_shot in film.shots],
    }


def _shot(film: Film, film_shot: FilmShot) -> dict[str, Any]:
    level = film.shelf.level(film_shot.level_key)
    switches = layer_switches(level, film_shot.settings)
    return {
        "name": level.name,
        "first": film_shot.first,
        "frames": len(film_shot.timeline),
        "dissolve": film_shot.dissolve,
        "transition": film_shot.transition,
        "layers": [switch._asdict() for switch in switches],
        **chart(level, film_shot, film.script),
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
