"""Making a film shorter, if the length of its showcase was left to the tool."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from scrollrender.film.assembly import Assembly
from scrollrender.film.model import Film, FilmShot
from scrollrender.film.shelf import Shelf
from scrollrender.film.shooting import make_shot
from scrollrender.levels.sources import Sources
from scrollrender.messages.notices import muted
from scrollrender.script.command import Command
from scrollrender.script.commands.overlays import lacks_path
from scrollrender.script.commands.showcase import Showcase
from scrollrender.shot.pace import Duration

SHORTEST_S = 2
STEP = 0.97  # Each length is this share of the one before.


def shorter_lengths(film: Film) -> list[int]:
    """List the numbers of frames that the showcase may be cut to, the longest first."""
    commands = film.script.commands
    if film.settings.whole or sum(map(_is_open_ended, commands)) != 1:
        return []
    passes = _passes(film)
    # A title that opens the film keeps its time.
    titles = [one.frames.stop for one in film.overlays if one.frames.start <= 1]
    least = max(
        [math.ceil(SHORTEST_S * film.settings.fps), *(end for end in titles if end < len(film))]
    )
    shortest = passes * math.ceil(least / passes)
    others = 0 if _is_only_path(film) else len(shortened(film, shortest)) - shortest
    lengths, length = [], len(film) - others
    while length > shortest:
        length = max(int(length * STEP) // passes * passes, shortest)
        lengths.append(length)
    return lengths


def shortened(film: Film, length: int) -> Film:
    """Plan the showcase again, to take this many frames with any way back."""
    duration = Duration(Fraction(length // _passes(film)) / film.settings.fps)
    commands = [
        replace(one, duration=duration) if isinstance(one, Showcase) and not one.duration else one
        for one in film.script.commands
    ]
    script, settings = replace(film.script, commands=commands), replace(film.settings, music=None)
    assembly = Assembly(script, settings, {}, Sources(), share_sources=False, shelf=Shelf())
    with muted():  # Opening the film gave these notices.
        assembly.add_level(film.shelf.level(film.shots[0].level_key), make_shot)
        short = assembly.film(film.file, film.output_format, is_one_of_many=True, silent=True)
    shot = short.shots[0]
    if _is_only_path(film):
        shot = _no_faster_than(shot, top_speed(film.shots[0]))
    return replace(film, script=script, shots=[shot], overlays=short.overlays, shelf=short.shelf)


def top_speed(shot: FilmShot) -> float:
    """Return the most level pixels that a corner of the view moves by in one frame."""
    timeline = shot.timeline
    travel = np.linalg.norm(np.diff(timeline.exact_camera, axis=0), axis=1)
    zooming = abs(np.diff(1 / timeline.zoom)) * math.hypot(*shot.framing.extent) / 2
    return float((travel + zooming).max(initial=0))


def _no_faster_than(shot: FilmShot, speed: float) -> FilmShot:
    """Draw the path in towards its start, since less time would otherwise mean more haste."""
    if (own := top_speed(shot)) <= speed:
        return shot
    share, camera, span = speed / own, shot.timeline.exact_camera, 1 / shot.timeline.zoom
    timeline = replace(
        shot.timeline,
        exact_camera=camera[0] + share * (camera - camera[0]),
        zoom=1 / (span[0] + share * (span - span[0])),
    )
    return replace(shot, timeline=timeline)


def _is_open_ended(command: Command) -> bool:
    return isinstance(command, Showcase) and command.duration is None


def _is_only_path(film: Film) -> bool:
    return lacks_path([one for one in film.script.commands if not _is_open_ended(one)])


def _passes(film: Film) -> int:
    """Return 2 for a film that goes there and back, and otherwise 1."""
    moments = film.shots[0].timeline.moments
    return 2 if moments is not None and moments[-1] < moments.max() else 1
