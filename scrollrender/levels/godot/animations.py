"""What plays by itself in a scene, as tracks that give a node's properties at any time."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from scrollrender.levels.godot.project import External, Project
from scrollrender.levels.godot.properties import Properties, is_number
from scrollrender.levels.godot.scenes import SceneNode
from scrollrender.levels.godot.sprites import ANIMATED_SPRITES, frame_lists
from scrollrender.levels.godot.text import Call
from scrollrender.levels.model import FaultyArt

STEP_MS = 20  # A smooth change is sampled this often, unless that makes too many steps.
MOST_STEPS = 1500
UNROLLED_STEPS = 400
LONGEST_CYCLE_MS = 60_000
HOLD_MS = 10**9  # What plays once then rests for this long, which is more than any film lasts.
LOOP, PING_PONG = 1, 2
DISCRETE = 1
CUBIC = (2, 4)  # These kinds of interpolation are for values and for angles.
# Where each part that a track can set starts among the numbers of its property.
PARTS = {"x": 0, "y": 1, "r": 0, "g": 1, "b": 2, "a": 3}
REGION_PARTS = {
    **{"position": 0, "position:x": 0, "position:y": 1},
    **{"size": 2, "size:x": 2, "size:y": 3},
}


class Track(NamedTuple):
    """One property's keys."""

    name: str
    times_ms: Sequence[float]  # Ascending. There is at least one.
    values: Sequence[Any]
    length_ms: int
    loop_mode: int
    easings: Sequence[float] | None = None  # Without these, each value holds until the next.
    start_ms: float = 0.0

    @property
    def cycle_ms(self) -> int:
        return self.length_ms * (2 if self.loop_mode == PING_PONG else 1)

    @property
    def is_playable(self) -> bool:
        """It sets a whole property or some of its numbers, and not, say, a shader's parameter."""
        name, _, part = self.name.partition(":")
        return not part or part in _parts_of(name)

    def value_at(self, time_ms: float) -> Any:
        time_ms += self.start_ms
        time_ms = time_ms % self.cycle_ms if self.loop_mode else min(time_ms, self.length_ms)
        if time_ms > self.length_ms:
            time_ms = self.cycle_ms - time_ms
        times, wraps = self.times_ms, self.loop_mode == LOOP
        key = bisect_right(times, time_ms + 1e-3) - 1
        if not wraps and not 0 <= key < len(times) - 1:
            return self.values[max(key, 0)]
        following = (key + 1) % len(times)
        if self.easings is None:
            return self.values[key]
        span = (times[following] - times[key]) % self.length_ms or self.length_ms
        share = max(time_ms - times[key], 0) if key >= 0 else time_ms + self.length_ms - times[key]
        share = _eased(min(share / span, 1), self.easings[key])
        return _mixed(self.values[key], self.values[following], share, self.name)


Tracks = dict[SceneNode, list[Track]]


def tracks_in(root: SceneNode, project: Project) -> Tracks:
    """Return the tracks of everything that starts playing with the scene, by the node it moves."""
    tracks: Tracks = defaultdict(list)
    for node in root.walk():
        if node.kind in ANIMATED_SPRITES:
            with project.omitting_from(node):
                tracks[node][:0] = _sprite_tracks(node, project)
        elif node.kind == "AnimationPlayer" and node.text("autoplay"):
            with project.omitting_from(node.parent or node):
                for target, track in player_tracks(node, node.text("autoplay"), project):
                    tracks[target].append(track)
    return dict(tracks)


def _sprite_tracks(node: SceneNode, project: Project) -> list[Track]:
    shown = node.text("animation", "default")
    name = shown if node.flag("playing") else node.text("autoplay")
    try:
        frames = frame_lists(node, project).get(name)
    except FaultyArt:
        return []  # Drawing the sprite meets the same fault, and keeps it.
    speed = node.number("speed_scale", 1.0)
    if not (frames and frames.textures and speed > 0):
        return []
    *starts, end = accumulate((1000 * one / speed for one in frames.durations_s), initial=0.0)
    first = min(max(node.integer("frame"), 0), len(starts) - 1) if name == shown else 0
    length, mode = min(max(round(end), 1), HOLD_MS), LOOP if frames.loops else 0
    return [
        Track("animation", [0], [name], length, mode),
        Track("frame", starts, range(len(starts)), length, mode, start_ms=starts[first]),
    ]


def player_animations(player: SceneNode, project: Project) -> dict[str, Any]:
    """Return the resources of a player's animations, by the names that play them."""
    found = {name: one.value("") for name, one in player.groups("anims/").items()}
    libraries = {name: one.value("") for name, one in player.groups("libraries/").items()}
    libraries |= {name: entry.value for name, entry in player.part("libraries").entries.items()}
    for prefix, value in libraries.items():
        if library := project.optional_resource(value):
            for name, entry in library.part("_data").entries.items():
                found[f"{prefix}/{name}" if prefix else name] = entry.value
    return found


def player_tracks(
    player: SceneNode, name: str, project: Project
) -> Iterator[tuple[SceneNode, Track]]:
    """Yield each track of one of a player's animations, with the node that it moves."""
    animation = project.optional_resource(player_animations(player, project).get(name))
    speed = player.number("speed_scale", player.number("playback_speed", 1.0))
    base = player.find(player.text("root_node", ".."))
    if not (animation and base and speed > 0):
        return
    for path, track in project.remembered(_animation_tracks, animation):
        if not (target := base.find(path)):
            continue
        if track is None:
            target.omitted |= {"curve of an animation"}
        else:
            length = min(max(round(track.length_ms / speed), 1), HOLD_MS)
            times = [one / speed for one in track.times_ms]
            yield target, track._replace(times_ms=times, length_ms=length)


def _animation_tracks(animation: Properties) -> list[tuple[str, Track | None]]:
    """None stands for a curve: a Bézier track, or a cubic one, which is also listed as straight."""
    length = max(round(1000 * animation.number("length", 1.0)), 1)
    mode = animation.integer("loop_mode", animation.flag("loop"))
    found: list[tuple[str, Track | None]] = []
    for track in animation.groups("tracks/").values():
        path, _, name = track.text("path").partition(":")
        kind = track.text("type") if track.flag("enabled", True) else ""
        if kind == "bezier":
            found.append((path, None))
        if kind == "animation":  # It starts the animations of another player.
            clips = track.part("keys").value("clips")
            if isinstance(clips, Call) and any(one != "[stop]" for one in clips.arguments):
                found.append((path, Track("current_animation", [0], [clips], length, mode)))
        if kind != "value":
            continue
        keys = track.part("keys")
        times, values = (1000 * keys.rows("times", 1)[:, 0]).tolist(), keys.value("values", [])
        if not isinstance(values, list) or len(values) != len(times):
            raise track.wrong("keys", "a value for each time")
        # A key past the end is never reached.
        if not (count := bisect_right(times, length + 1e-3)):
            continue
        easings = None
        if keys.integer("update") != DISCRETE and track.integer("interp", 1) and count > 1:
            easings = [*keys.rows("transitions", 1)[:, 0].tolist(), *[1.0] * count]
            if track.integer("interp", 1) in CUBIC:
                found.append((path, None))
        found.append((path, Track(name, times[:count], values[:count], length, mode, easings)))
    return found


def at_time(node: SceneNode, tracks: Iterable[Track], time_ms: float) -> Properties:
    """Return the node's properties as its tracks have them at this time."""
    changed = Properties(node.type, entries := dict(node.entries))
    for track in tracks:
        name, _, part = track.name.partition(":")
        value = track.value_at(time_ms)
        if not track.is_playable:
            if not isinstance(changed.value(name), External | Properties):
                continue
            value = None  # Only the engine can make a resource whose own properties change.
        elif part:
            numbers, start = list(changed.several(name, _usual(name, part))), _parts_of(name)[part]
            given = value.arguments if isinstance(value, Call) else [value]
            numbers[start : start + len(given)] = given
            value = Call("", numbers)
        elif name == "rotation_degrees" and is_number(value):
            name, value = "rotation", math.radians(value)
        entries[name] = node.type._replace(value=value)
    return changed


def _parts_of(name: str) -> dict[str, int]:
    return REGION_PARTS if name == "region_rect" else PARTS


def _usual(name: str, part: str) -> tuple[float, ...]:
    """Return the default of the property that has this part."""
    if name == "region_rect":
        return (0.0,) * 4
    if part in "rgba":
        return (1.0,) * 4
    return (1.0, 1.0) if name.endswith("scale") else (0.0, 0.0)


class Schedule(NamedTuple):
    """The moments at which some tracks change anything."""

    times_ms: list[int]
    end_ms: int  # Then it starts over.
    is_exact: bool


def schedule(tracks: Sequence[Track]) -> Schedule:
    moving = [one for one in tracks if len(one.times_ms) > 1]
    if not moving:
        return Schedule([0], 1, True)
    looping = [one for one in moving if one.loop_mode]
    common = math.lcm(*(one.cycle_ms for one in looping))
    longest = max(one.cycle_ms for one in moving)
    end = common if len(looping) == len(moving) and common <= LONGEST_CYCLE_MS else longest
    if looping and len(looping) < len(moving):
        # What plays once has to start over with the loops, so that is put off for many rounds.
        changes = sum(len(_changes(one, one.cycle_ms)) * common // one.cycle_ms for one in looping)
        end = max(end, min(UNROLLED_STEPS // max(changes, 1), LONGEST_CYCLE_MS // common) * common)
    times = {0} if looping else {0, end}
    for track in moving:
        times |= _changes(track, end)
    is_exact = not looping or (len(looping) == len(moving) and end == common)
    kept = sorted(one for one in times if one < end or not looping)
    stride = len(kept) // (2 * MOST_STEPS) + 1
    return Schedule(kept[::stride], end if looping else end + HOLD_MS, is_exact and stride == 1)


def _changes(track: Track, end_ms: int) -> set[int]:
    keys = list(track.times_ms)
    if track.loop_mode == PING_PONG:
        keys += [track.cycle_ms - one + 1 for one in keys]
    rounds = min(end_ms // track.cycle_ms + 2, MOST_STEPS) if track.loop_mode else 1
    times = {
        math.ceil(key + turn * track.cycle_ms - track.start_ms - 1e-3)
        for turn in range(rounds)
        for key in keys
    }
    if track.easings is not None:
        times |= set(range(0, end_ms, max(STEP_MS, end_ms // MOST_STEPS)))
    return {one for one in times if 0 <= one <= end_ms}


def _eased(share: float, curve: float) -> float:
    """A curve over 1 starts slowly, one under 1 ends slowly, and a negative one does both."""
    if curve < 0:
        half = float(min(2 * share, 2 - 2 * share) ** -curve) / 2
        return half if share < 0.5 else 1 - half
    if curve == 0:
        return 0.0
    return float(share**curve if curve >= 1 else 1 - (1 - share) ** (1 / curve))


def _mixed(first: Any, second: Any, share: float, name: str) -> Any:
    if isinstance(first, Call) and isinstance(second, Call):
        pairs = zip(first.arguments, second.arguments, strict=False)
        return Call(first.name, [_mixed(*pair, share, "") for pair in pairs])
    if isinstance(first, bool) or not (is_number(first) and is_number(second)):
        return first
    value = first + (second - first) * share
    return round(value) if name == "frame" else value
