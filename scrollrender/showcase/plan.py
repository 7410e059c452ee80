"""Planning a level's showcase: a route if there is room for one, and otherwise a slow zoom."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from scrollrender.levels.model import Layer, Level
from scrollrender.messages.wording import in_seconds
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Point, Size
from scrollrender.settings.limits import ZOOM
from scrollrender.showcase import pacing
from scrollrender.showcase.outline import has_slanted_grid
from scrollrender.showcase.route import Room, best_view, centres_in, find_route
from scrollrender.showcase.survey import Survey, leaves_void, survey_level
from scrollrender.showcase.wording import centre_target, leg_lines, number

PUSH = 1.4  # The factor by which a slow zoom usually comes closer.
FURTHEST_PUSH = 2.0  # The greatest factor, used to lose the bars beside a small level.
PUSH_A_SECOND = 1.1  # The greatest factor in one second.

ROOM_PUSH = 1.06  # The least factor for a room that is shown whole.

CLEAR_WORTH = 0.4  # The share of the best view's worth that a view without void must have.
GOOD_OPENING = 0.5  # The share of the best view's worth that makes a cut needless.
PLAYER_OPENING = 0.1  # The share that is enough for a view with the player in it.


@dataclass(frozen=True)
class Commission:
    """The level, view and timing that a showcase is planned for."""

    level: Level
    layers: Sequence[Layer]
    view: Point  # In level pixels, at the present zoom.
    least: Point  # The least and greatest positions of the view's centre, at the present zoom.
    most: Point
    fps: Fraction
    zoom: float = 1.0
    may_zoom: bool = True
    start: Point | None = None  # The centre to open on.
    showing: Point | None = None  # The centre in the last frame, if any was added.
    frames: int | None = None
    flatters: bool = False  # Whether to keep a room whole, and the void around a map out of view.
    is_whole: bool = False  # Whether the view holds the level, or very nearly.


def plan_showcase(asked: Commission) -> list[str]:
    """Return the showcase as lines of plain script commands."""
    player = None if asked.start or asked.showing or asked.is_whole else _player(asked.level)
    survey = survey_level(asked.level, asked.layers, asked.view, asked.start or player)
    room = _room(asked, survey)
    clear = _clear_of_void(survey, asked.layers, room) if asked.flatters else None
    survey = clear or survey
    start = _view_of(player, survey, room) if player else _given_start(asked, survey, room)
    seconds = None if asked.frames is None else float(asked.frames / asked.fps)
    longest = pacing.longest_route(asked.level.size, asked.view, seconds)
    is_room = asked.flatters and asked.is_whole and not clear
    if is_room and start is None:
        stops = np.array([asked.level.bounds.centre])
    else:
        stops = find_route(survey, room, longest, start)
    if len(stops) == 1 and not asked.may_zoom:
        stops = _drift(stops[0], room, longest, pinned=start is not None)
    legs = [math.dist(one, other) / room.screen for one, other in pairwise(stops)]

    opening = []
    if asked.showing is None:
        opening = [f"start {centre_target(stops[0], room)}"]
    elif math.dist(asked.showing, stops[0]) >= 1 and asked.frames != 0:
        opening = [f"jump {centre_target(stops[0], room)}"]
    frames = _frames(asked, legs)
    if asked.showing is not None and opening:
        frames -= 1  # The jump takes a frame.
    if frames <= 0:
        return opening
    if legs:
        return opening + _travel(stops, legs, room, frames, asked.fps)
    if asked.may_zoom and is_room:
        return [*opening, _approach_room(asked, frames)]
    if asked.may_zoom:
        return [*opening, _push_in(asked, survey, room, stops[0], frames)]
    return [*opening, f"wait {in_seconds(frames, asked.fps)}"]


def scale_without_void(
    level: Level, layers: Sequence[Layer], size: Size, scales: Sequence[float]
) -> float | None:
    """Return the first scale with a good view that hides the void, if the map has any around it."""
    if not (has_slanted_grid(layers) or leaves_void(level, layers)):
        return None
    for scale in scales:
        view = np.divide(size, scale)
        survey = survey_level(level, layers, (view[0], view[1]), None)
        if survey.shunning_void(layers) is None:
            break
        least, most = survey.area.corner + view / 2, survey.area.far_corner - view / 2
        if (least <= most).all() and _clear_of_void(survey, layers, Room(view, least, most)):
            return scale
    return None


def _clear_of_void(survey: Survey, layers: Sequence[Layer], room: Room) -> Survey | None:
    """Return the survey that shuns void, unless that leaves only dull views, as of solid rock."""
    clear = survey.shunning_void(layers)
    if clear is None:
        return None
    centres = centres_in(room)
    best_clear, best = (one.worth(centres, room.view).max() for one in (clear, survey))
    return clear if best_clear > CLEAR_WORTH * best else None


def _fit(asked: Commission) -> float:
    """Return the factor by which the camera can come closer, and still show the whole level."""
    return min(view / side for view, side in zip(asked.view, asked.level.size, strict=True))


def _approach_room(asked: Commission, frames: int) -> str:
    """Return the command for a slow zoom that ends about when the room meets the picture's edge."""
    zoom = _zoom_after(asked, max(_fit(asked), ROOM_PUSH), frames)
    x, y = map(number, asked.level.bounds.centre)
    return f"to centre {x},{y} zoom {number(zoom)} in {in_seconds(frames, asked.fps)} ease in-out"


def _zoom_after(asked: Commission, push: float, frames: int) -> float:
    """Return the zoom after coming closer by this factor, or by as much as is gentle."""
    gentle = PUSH_A_SECOND ** min(float(frames / asked.fps), pacing.LONGEST_S)
    push = min(push, FURTHEST_PUSH, gentle)
    return min(math.ceil(round(asked.zoom * push * 100, 6)) / 100, ZOOM.most)


def _room(asked: Commission, survey: Survey) -> Room:
    view = np.array(asked.view, np.float64)
    least = np.clip(survey.area.corner + view / 2, asked.least, asked.most)
    return Room(view, least, np.clip(survey.area.far_corner - view / 2, least, asked.most))


def _player(level: Level) -> Point | None:
    """Return where the player starts, in a level that describes its game's screen too."""
    named = (one for one in level.places if one.name.casefold() == "player")
    return next((one.centre for one in named), None) if level.viewport else None


def _view_of(player: Point, survey: Survey, room: Room) -> Floats | None:
    """Return the view of the player, unless it is bare, as when a script puts him in his place."""
    centre: Floats = np.clip(player, room.least, room.most)
    own, best = survey.worth(np.array([centre, best_view(survey, room)]), room.view)
    is_in_view = (abs(centre - player) <= room.view / 2).all()
    return centre if is_in_view and own >= PLAYER_OPENING * best else None


def _given_start(asked: Commission, survey: Survey, room: Room) -> Floats | None:
    if asked.start:
        return np.array(asked.start)
    if asked.showing:
        views = np.array([asked.showing, best_view(survey, room)])
        present, best = survey.worth(views, room.view)
        is_surveyed = np.allclose(np.clip(views[0], room.least, room.most), views[0], 0, 0.5)
        if is_surveyed and present >= GOOD_OPENING * best:
            return np.array(asked.showing)
    return None


def _frames(asked: Commission, legs: Sequence[float]) -> int:
    if asked.frames is not None:
        return asked.frames
    seconds = pacing.seconds_for(legs) if legs else pacing.ZOOM_S
    # Frame 0 counts towards the longest time, but not towards the shortest.
    return max(math.floor(seconds * asked.fps) - 1, math.ceil(pacing.SHORTEST_S * asked.fps))


def _travel(
    stops: Floats, legs: Sequence[float], room: Room, frames: int, fps: Fraction
) -> list[str]:
    if frames < 2 * len(legs):
        return leg_lines(stops[0], stops[1], room, frames, fps)
    shares = pacing.share_frames(legs, frames, round(pacing.RAMP_S * fps))
    return [
        line
        for (start, end), share in zip(pairwise(stops), shares, strict=True)
        for line in leg_lines(start, end, room, share, fps)
    ]


def _drift(centre: Floats, room: Room, longest: float, *, pinned: bool) -> Floats:
    """Return the stops of a short drift about a view, for when zooming is not possible."""
    slack = min(longest, 0.5) * room.screen / 2
    first, last = (np.clip(centre + side * slack, room.least, room.most) for side in (-1, 1))
    if pinned:
        first, last = centre, max(last, first, key=lambda end: math.dist(end, centre))
    return np.array([first, last] if math.dist(first, last) >= 1 else [centre])


def _push_in(asked: Commission, survey: Survey, room: Room, start: Floats, frames: int) -> str:
    """Return the command for a slow zoom towards the best part of the first frame."""
    overhang = room.view / asked.level.size
    zoom = _zoom_after(asked, max(PUSH, overhang.max()), frames)
    view = room.view * asked.zoom / zoom
    # On an axis with bars the view stays centred: leaving the middle late would be a jerk.
    slack = np.where(overhang > 1, 0, (room.view - view) / 2)
    closer = Room(view, start - slack, start + slack)
    target = centre_target(best_view(survey, closer), closer)
    return f"to {target} zoom {number(zoom)} in {in_seconds(frames, asked.fps)} ease in-out"
