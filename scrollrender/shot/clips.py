"""Choosing an actor's clip and picture for every frame, from how it moves."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np

from scrollrender.levels.costume import Clip
from scrollrender.levels.model import Sprite
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.arrays import Flags, Floats, Ints
from scrollrender.pixels.geometry import round_half_up
from scrollrender.shot.actors import NO_POSE, Actor, Figure

REST, MOVE, RISE, FALL = range(4)
RIGHT, LEFT, UP, DOWN = range(4)

_RESTING, _MOVING = ("idle", "stand", "rest", "default"), ("run", "walk", "move", "fly", "swim")
# For each gait, the names of its clip, and then of the nearest other clips.
GAIT_WORDS = {
    REST: (*_RESTING, "", *_MOVING),
    MOVE: (*_MOVING, "", *_RESTING),
    RISE: ("jump", "leap", "rise", "fall", *_MOVING, "", *_RESTING),
    FALL: ("fall", "drop", "jump", "leap", *_MOVING, "", *_RESTING),
}
HEADING_WORDS = {
    RIGHT: ("right", "east"),
    LEFT: ("left", "west"),
    UP: ("up", "north", "back"),
    DOWN: ("down", "south", "front"),
}
_WORD_BREAK = re.compile(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])")
_ENDINGS = {
    "running": "run",
    "walking": "walk",
    "jumping": "jump",
    "falling": "fall",
    "flying": "fly",
}
_KNOWN = {word for words in GAIT_WORDS.values() for word in words}
STILL_PX = 1e-6
SIDEWAYS = 0.85  # It shows its side until its step across is under this share of the other.


def dressed(actor: Actor, times_ms: Ints, loop_ms: int | None) -> Actor:
    """Return the actor with its picture for every frame, and a sprite that holds those."""
    figure = actor.figure
    steps = np.diff(actor.feet, axis=0, prepend=actor.feet[:1])
    gaits, faces_left = _gaits(steps, actor.airborne), _faces_left(steps, figure)
    headings = np.where(faces_left, LEFT, RIGHT)
    if not actor.is_seen_from_side:
        headings = _headings_from_above(steps, actor.airborne, headings)
    choose = cache(lambda *state: _clip_for(figure, *state))
    states = np.column_stack([actor.poses, gaits, headings, faces_left])
    starts = np.flatnonzero(np.diff(states, axis=0, prepend=-2).any(axis=1))
    numbers, clips = np.empty(len(states), np.int64), list(figure.clips.values())
    playing, since_ms = None, 0
    for start, stop in pairwise([*starts.tolist(), len(states)]):
        clip, mirrored, is_held = choose(*states[start].tolist())
        if (clip, is_held) != playing:
            playing, since_ms = (clip, is_held), int(times_ms[start])
        elapsed_ms = (
            np.zeros(stop - start, np.int64) if is_held else times_ms[start:stop] - since_ms
        )
        if loop_ms and len(starts) == 1:
            elapsed_ms = _in_whole_rounds(elapsed_ms, clips[clip], loop_ms)
        numbers[start:stop] = 2 * _frames_at(clips[clip], elapsed_ms) + mirrored
    used, pictures = np.unique(numbers, return_inverse=True)
    quads = [
        _mirrored(figure.quads[one // 2]) if one % 2 else figure.quads[one // 2] for one in used
    ]
    return replace(actor, sprite=Sprite(0.0, tuple(quads)), pictures=pictures)


def resting_clip(names: Iterable[str]) -> int:
    """Return the number of the clip that shows an actor at rest."""
    return _named_clip(tuple(names), REST, RIGHT, RIGHT)[0]


def _gaits(steps: Floats, airborne: Flags) -> Ints:
    on_ground = np.where((abs(steps) > STILL_PX).any(axis=1), MOVE, REST)
    return np.where(airborne, np.where(steps[:, 1] < 0, RISE, FALL), on_ground)


def _faces_left(steps: Floats, figure: Figure) -> Flags:
    """It faces the way that it last went, and at first the way that it will go."""
    moves = abs(steps[:, 0]) > STILL_PX
    if not moves.any():
        return np.full(len(steps), figure.faces_left)
    return steps[_latest(moves), 0] < 0


def _headings_from_above(steps: Floats, airborne: Flags, sides: Ints) -> Ints:
    moves = abs(steps).max(axis=1) > STILL_PX
    if not moves.any():
        return np.full(len(steps), DOWN)
    is_upright = (abs(steps[:, 0]) < SIDEWAYS * abs(steps[:, 1])) & ~airborne
    return np.where(is_upright, np.where(steps[:, 1] < 0, UP, DOWN), sides)[_latest(moves)]


def _latest(marked: Flags) -> Ints:
    """For each frame, return the latest marked one, or else the first."""
    return np.maximum.accumulate(np.where(marked, np.arange(len(marked)), marked.argmax()))


def _clip_for(
    figure: Figure, pose: int, gait: int, heading: int, faces_left: int
) -> tuple[int, bool, bool]:
    """Return a clip's number, whether it is mirrored, and whether it stays on its first frame."""
    names, side = tuple(figure.clips), LEFT if faces_left else RIGHT
    number, word = (pose, "") if pose != NO_POSE else _named_clip(names, gait, heading, side)
    _, drawn = _parts_of(names[number])
    if drawn is None:
        drawn = LEFT if figure.faces_left else RIGHT
    is_mirrored = pose == NO_POSE or _parts_of(names[number])[1] is None
    is_mirrored &= drawn in (LEFT, RIGHT) and drawn != side
    # With no clip for resting, it must not run on the spot. Wings may beat, though.
    return number, is_mirrored, gait == REST and word in ("run", "walk")


def _named_clip(names: tuple[str, ...], gait: int, heading: int, side: int) -> tuple[int, str]:
    """Return the number of the nearest clip, and the word by which it was found."""
    parts = [_parts_of(name) for name in names]
    other_side = LEFT + RIGHT - side
    ways = [heading, None, side, other_side, DOWN, UP]
    words = GAIT_WORDS[gait]
    # Going up or down, a clip for that heading comes before one of the right gait.
    must_face = heading in (UP, DOWN) and _has(parts, heading)
    candidates = [
        (
            must_face and way != heading,
            words.index(word),
            ways.index(way),
            len(names[number]),
            number,
        )
        for number, (word, way) in enumerate(parts)
        if word in words
    ]
    if not candidates:
        return 0, ""
    number = min(candidates)[-1]
    return number, parts[number][0] or ""


def _has(parts: Iterable[tuple[str | None, int | None]], heading: int) -> bool:
    return any(way == heading and word in (*_RESTING, *_MOVING, "") for word, way in parts)


@cache
def _parts_of(name: str) -> tuple[str | None, int | None]:
    """Return the word for a gait and the heading that a clip's name holds, as in "Walk-Up"."""
    words = [_ENDINGS.get(word.lower(), word.lower()) for word in _WORD_BREAK.split(name) if word]
    ways = [way for way, own in HEADING_WORDS.items() if not set(own).isdisjoint(words)]
    gaits = [word for word in words if word in _KNOWN]
    if gaits:
        return gaits[0], next(iter(ways), None)
    return ("", ways[0]) if ways and len(words) == 1 else (None, next(iter(ways), None))


def _in_whole_rounds(elapsed_ms: Ints, clip: Clip, loop_ms: int) -> Ints:
    period_ms = sum(clip.durations_ms)
    return elapsed_ms * max(round_half_up(loop_ms / period_ms), 1) * period_ms // loop_ms


def _frames_at(clip: Clip, elapsed_ms: Ints) -> Ints:
    ends_ms = np.cumsum(clip.durations_ms)
    if clip.rounds:
        elapsed_ms = np.minimum(elapsed_ms, clip.rounds * ends_ms[-1] - 1)
    return np.array(clip.frames)[np.searchsorted(ends_ms, elapsed_ms % ends_ms[-1], side="right")]


def _mirrored(quad: Quad) -> Quad:
    """Mirror it about the middle of its own box, which an odd width puts half a pixel off 0."""
    xs = [x for x, _ in quad.corners()]
    (x, y), (across_x, across_y), (down_x, down_y) = quad.origin, quad.across, quad.down
    return Quad(quad.picture, (min(xs) + max(xs) - x, y), (-across_x, across_y), (-down_x, down_y))
