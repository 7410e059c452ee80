"""Noticing that a picture is blank, before it is written."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from scrollrender.encode.blank_causes import (
    blank_cause,
    has_art,
    has_detail,
    hidden_terrain,
    is_mostly_left_out,
)
from scrollrender.film.model import Film, FilmShot
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.colours import WHITE
from scrollrender.pixels.frame import Frame
from scrollrender.shot.framing import picture_size
from scrollrender.shot.model import Shot

LITTLE_DETAIL = 0.01  # A picture with a smaller share of edges may be nearly blank.
MOST_VIEWS = 200


class BlankPicture(ScrollRenderError):
    """The picture that the tool chose shows nothing, or next to nothing."""


def check_poster(film: Film, shot: Shot, poster: Frame, *, is_asked_for: bool) -> None:
    """Refuse or mention a blank picture of the whole level."""
    if _are_blank(shot, [poster]):
        _report(film, shot, is_tools_choice=not is_asked_for)
    else:
        _mention_hidden_terrain(film, shot)


def check_frames(
    film: Film, frame_at: Callable[[int], Frame], numbers: Sequence[int], *, is_asked_for: bool
) -> None:
    """Refuse or mention frames that are all blank. For most films, one frame settles it."""
    if film.settings.xray or film.overlays:
        return
    if len(film.shots) > 1:
        _mention_shots_without_art(film)
        return
    shot = film.shot()

    def are_blank(chosen: Sequence[int]) -> bool:
        views = _distinct_views(film.shots[0], np.asarray(chosen))
        if not views:
            return False
        if len(views) > MOST_VIEWS and has_art(shot.layers) and not is_mostly_left_out(shot):
            return False  # A few of so many views could miss a sparse level's art.
        return _are_blank(shot, _level_parts(shot, frame_at, views[:MOST_VIEWS]))

    if are_blank(numbers):
        script, settings = film.script, film.settings
        is_tools_path = script.is_default or (script.has_added_path and bool(settings.preset))
        is_tools_choice = is_tools_path and not (is_asked_for or settings.whole)
        if is_tools_choice and len(numbers) < len(film):
            is_tools_choice = are_blank(range(len(film)))
        _report(film, shot, is_tools_choice=is_tools_choice)
    else:
        _mention_hidden_terrain(film, shot)


def _mention_hidden_terrain(film: Film, shot: Shot) -> None:
    """A backdrop alone is not blank, but it is seldom what the author meant to show."""
    if film.script.is_default and not shot.settings.show_layer and (names := hidden_terrain(shot)):
        notice(
            f"{shot.file}: most of its terrain is hidden, in {names}. "
            "Show that in the editor, or name all layers to draw with --show-layer."
        )


def _mention_shots_without_art(film: Film) -> None:
    """Go by each shot's layers, since judging its frames would bake it twice."""
    for number in range(len(film.shots)):
        if not has_art((shot := film.shot(number)).layers):
            _report(film, shot, is_tools_choice=False)


def _distinct_views(film_shot: FilmShot, numbers: Ints) -> list[int]:
    """Return untinted frames that see all that these do, with the first few far apart."""
    timeline = film_shot.timeline
    numbers = numbers[timeline.tint[numbers] == WHITE]
    zoom = timeline.zoom[numbers, np.newaxis]
    steps = np.divide(film_shot.framing.extent, 2 * zoom)
    places = np.hstack([timeline.exact_camera[numbers] // steps, np.log2(zoom) // 0.5])
    moves = np.diff(places, axis=0, prepend=np.inf).any(axis=1)
    views = np.union1d(numbers[moves], numbers[-1:])
    return [int(one) for one in np.random.default_rng(0).permutation(views)]


def _level_parts(shot: Shot, frame_at: Callable[[int], Frame], views: list[int]) -> Iterator[Frame]:
    """Yield the frames without the bars beside a small level, whose edges are no art."""
    size = np.array(picture_size(shot.framing))
    for number in views:
        frame = frame_at(number)
        filled = np.multiply(shot.level.size, shot.framing.scale * shot.timeline.zoom[number])
        spare = (size - filled).clip(0)
        near = np.zeros(2)
        if shot.framing.centres_small_levels:
            near = spare / 2 + 2 * (spare > 0)  # Centring rounds by up to two pixels.
            spare = near
        left, top = np.ceil(near / frame.scale).astype(int)
        right, bottom = np.ceil((size - spare) / frame.scale).astype(int)
        yield frame._replace(pixels=frame.pixels[top:bottom, left:right])


def _are_blank(shot: Shot, frames: Iterable[Frame]) -> bool:
    """A little detail counts as blank only if most of the level's art is left out."""
    if not has_art(shot.layers):
        return True
    is_art_missing = False
    for frame in frames:
        if not frame.pixels.size or has_detail(frame, LITTLE_DETAIL):
            return False
        if not is_art_missing and has_detail(frame, 0):
            is_art_missing = is_mostly_left_out(shot)
            if not is_art_missing:
                return False
    return True


def _report(film: Film, shot: Shot, *, is_tools_choice: bool) -> None:
    message = f"{shot.file}: the picture is blank, or nearly so. {blank_cause(shot)}"
    if is_tools_choice and not film.use.is_one_of_many:
        raise BlankPicture(message)
    notice(message)
