"""The camera and the light, which a script's commands act on, and the frames that they make."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from scrollrender.levels.model import Layer, Level, LevelObject, Place
from scrollrender.messages.notices import notice
from scrollrender.pixels.arrays import Floats, Records
from scrollrender.pixels.colours import BLACK, WHITE, unpack
from scrollrender.pixels.geometry import Point
from scrollrender.pixels.rgba import from_channels
from scrollrender.script.cast import Cast, Props, Role
from scrollrender.script.notes import ActionRun, CommandRun, Expansion, ScriptNotes, SoundRequest
from scrollrender.script.overlay_request import OverlayRequest
from scrollrender.script.text import ScriptText
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import Centre, Target, ZoomLevel
from scrollrender.settings.limits import COMMANDS, FRAMES, OVERLAYS, SOUNDS, ZOOMED_SIDE
from scrollrender.shot.framing import Framing, Reach, camera_limits, camera_reach
from scrollrender.shot.glide import Glide, eased, rounded, zooming
from scrollrender.shot.pace import Duration, Pace
from scrollrender.shot.shaking import Shake, shaken
from scrollrender.shot.timeline import (
    Ride,
    Timeline,
    frame_times_ms,
)

# The record of one frame, while the timeline is being made.
_FRAME = np.dtype(
    [
        ("camera", np.float64, 2),
        ("zoom", np.float64),
        ("tint", np.uint8, 3),
        ("brightness", np.float32),
        ("veil", np.uint8, 3),
        ("cut", np.bool_),
    ]
)


MOST_COMMAND_RUNS = 2000


class Lighting(NamedTuple):
    brightness: float = 1.0
    tint: int = WHITE
    fade_colour: int = BLACK

    def light_values(self) -> Floats:
        """Return the dimmed tint's red, green and blue, the brightness, and then the veil's."""
        dimmed = np.multiply([*unpack(self.tint)[:3], 1], self.brightness)
        return np.append(dimmed, np.multiply(unpack(self.fade_colour)[:3], 1 - self.brightness))


class Bookmark(NamedTuple):
    """The director's progress at one moment, by which `repeat` finds rounds that are alike."""

    state: Hashable  # All that later frames depend on, apart from the objects.
    frames: int
    takes: int
    starts: int  # The number of rides, overlays and effects that have started.


class ZoomsUnframed(Exception):
    """The script zooms, so it has to run again with a framing that allows for that."""


class Director:
    """The state that commands act on: the camera, the light, the cast and the frames so far."""

    def __init__(
        self,
        script: ScriptText,
        places: dict[Token, Place],
        level: Level,
        layers: Sequence[Layer],
        framing: Framing,
        fps: Fraction,
        outermost: Sequence[Token],
        props: Props,
    ) -> None:
        """`outermost` holds the first word of each command that is not inside another."""
        self.cast = Cast(props, level, framing)
        self.is_aimed = False  # Some command has said where the camera is.
        self.places = places
        self.level = level
        self.layers = layers
        self.framing = framing
        self.extent = framing.extent
        self.fps = fps
        self.reach_at = lru_cache(8)(partial(camera_reach, level.bounds, framing))
        self.zoom = 1.0
        self.camera: Point = self.reach.least
        self._expansions: list[Expansion] = []
        self.lighting = Lighting()
        self.word = Token("", 1, 1, 1)  # The first word of the running command.
        self.count = 0
        self.script = script
        self._takes: list[Records] = []  # A take is a run of frames.
        self._commands_run = self._starts = 0
        self._overlay_requests: list[OverlayRequest] = []
        self._sound_requests: list[SoundRequest] = []
        self._shakes: list[Shake] = []
        self._shake_word = self.word
        self._command_runs: list[CommandRun] = []
        self._action_runs: list[ActionRun] = []
        self._outermost = dict.fromkeys(outermost)
        self._warned: set[str] = set()
        self.add_frames(np.array([self.camera]), cut=True)

    @contextmanager
    def running(self, word: Token) -> Iterator[None]:
        """Count the command that starts with this word, and note the frames that it adds."""
        self.word = word
        first = self.count
        self._commands_run += 1
        if self._commands_run > COMMANDS.most:
            raise Mistake(word, COMMANDS.complaint(self._commands_run))
        yield
        if len(self._command_runs) < MOST_COMMAND_RUNS or word in self._outermost:
            self._command_runs.append(CommandRun(word, range(first, self.count), self.camera))

    def note_expansion(self, lines: Sequence[str]) -> None:
        """Note the plain commands that the running one stands for."""
        opening = lines[:1] if self.count > 1 and lines[0].startswith("start ") else []
        if opening:  # It holds for the frames so far, and a `start` may only stand before them.
            self._expansions.append(Expansion(next(iter(self._outermost)), opening, in_front=True))
        self._expansions.append(Expansion(self.word, lines[len(opening) :]))

    def note_action(self, place: Place, frames: int, feet: Point | None = None) -> None:
        """Note that the running command has just given this actor or object so many frames."""
        if len(self._action_runs) < MOST_COMMAND_RUNS:
            end = self.cast.busy_until(place)
            self._action_runs.append(
                ActionRun(self.word, place.name, range(end - frames, end), feet)
            )

    def notes(self) -> ScriptNotes:
        return ScriptNotes(
            self._expansions,
            self._overlay_requests,
            self._command_runs,
            self._sound_requests,
            self._action_runs,
        )

    def timeline(self) -> Timeline:
        frames = np.concatenate(self._takes, dtype=_FRAME)
        return Timeline(
            exact_camera=self._shaken(frames["camera"], frames["zoom"]),
            zoom=frames["zoom"].copy(),
            cuts=frames["cut"].copy(),
            tint=from_channels(frames["tint"]),
            brightness=frames["brightness"].copy(),
            veil=from_channels(frames["veil"]),
            times_ms=frame_times_ms(len(frames), self.fps),
            journeys=self.cast.journeys,
            actors=self.cast.actors(len(frames)),
        )

    def _shaken(self, cameras: Floats, zooms: Floats) -> Floats:
        """Shake the finished path, so that no command sets out from a jolt."""
        if not self._shakes:
            return cameras.copy()
        jolted = shaken(cameras, zooms, self._shakes, self.level.bounds, self.framing)
        self.word = self._shake_word
        if self._shakes[-1].frames.stop > self.count:
            self.warn_once("shake", "the shot ends before this does. Add a 'wait', or shorten it.")
        elif any(one.strength_px for one in self._shakes) and np.array_equal(jolted, cameras):
            self.warn_once(
                "shake", "all of the level is in view, so there is no room to shake. Zoom in."
            )
        return jolted

    def warn_once(self, kind: str, message: str) -> None:
        if kind not in self._warned:
            self._warned.add(kind)
            notice(self.script.remark(self.word, message))

    def room_for(self, frames: int) -> int:
        """Return `frames`, or raise a Mistake if that many more would pass the limit."""
        if self.count + frames > FRAMES.most:
            raise Mistake(self.word, FRAMES.complaint(min(self.count + frames, 10**30)))
        return frames

    def frames_in(self, duration: Duration | None) -> int:
        return self.room_for(duration.frames(self.fps)) if duration else 0

    @property
    def reach(self) -> Reach:
        return self.reach_at(self.zoom)

    @property
    def middle(self) -> Point:
        """The camera's position at the centre of the level."""
        (x, y), (width, height) = self.level.bounds.centre, self.extent
        return x - width / 2, y - height / 2

    @property
    def may_zoom(self) -> bool:
        return self.framing.why_no_zoom is None

    def zoom_for(self, level: ZoomLevel | None) -> float:
        """Return the zoom factor that a command asks for, or else the present one."""
        if level is None:
            return self.zoom
        if self.framing.why_no_zoom:
            raise Mistake(level.token, self.framing.why_no_zoom)
        if not self.framing.zooms:
            raise ZoomsUnframed
        widest = max(self.extent) / ZOOMED_SIDE.most
        if level.factor is not None:
            if level.factor < widest:
                raise Mistake(level.token, ZOOMED_SIDE.complaint(max(self.extent) / level.factor))
            return level.factor
        fitting = min(view / side for view, side in zip(self.extent, self.level.size, strict=True))
        if fitting < widest:
            self.warn_once(
                "fit",
                f"'zoom fit' stops at a view of {ZOOMED_SIDE.most:,} pixels a side, "
                "which is not all of this level.",
            )
        return max(fitting, widest)

    def add_frames(
        self,
        positions: Floats,
        *,
        zooms: Floats | None = None,
        light_values: Floats | None = None,
        cut: bool = False,
    ) -> None:
        """Add a frame for each camera position. Zoom and light stay as they are unless given."""
        if self.room_for(len(positions)):
            limits = (
                self.reach
                if zooms is None
                else camera_limits(self.level.bounds, self.framing, zooms)
            )
            take = np.empty(len(positions), _FRAME)
            take["camera"] = self.framing.settled(positions.clip(*limits))
            take["zoom"] = self.zoom if zooms is None else zooms
            _light(take, self.lighting.light_values() if light_values is None else light_values)
            take["cut"] = cut
            self._takes.append(take)
            self.count += len(take)
            self.camera = tuple(take["camera"][-1].tolist())
            self.zoom = float(take["zoom"][-1])

    def set_camera(self, position: Point, zoom: float) -> None:
        """Move the camera without adding a frame. Before any is added, this sets frame 0."""
        self.is_aimed = True
        self.camera = tuple(np.clip(position, *self.reach_at(zoom)).tolist())
        self.zoom = zoom
        if self.count == 1:
            self.start_here()

    def start_here(self) -> None:
        """Give all frames so far the present camera."""
        for take in self._takes:
            take["camera"], take["zoom"] = self.camera, self.zoom

    @property
    def never_moved(self) -> bool:
        """Whether the camera has only ever been where it is by default."""
        default = self.reach_at(1.0).least
        return (self.camera, self.zoom) == (default, 1) and all(
            (take["camera"] == default).all() and (take["zoom"] == 1).all() for take in self._takes
        )

    def hold(self, frames: int, light_values: Floats | None = None) -> None:
        self.add_frames(np.full((frames, 2), self.camera), light_values=light_values)

    def glide(self, points: Sequence[Point], pace: Pace, zoom: float | None = None) -> None:
        glide = Glide(points, pace, self.fps)
        steps = np.arange(1, self.room_for(glide.count) + 1)
        if zoom is None or zoom == self.zoom:
            self.add_frames(glide.at(steps))
        elif glide.count:
            self.add_frames(glide.at(steps), zooms=zooming(self.zoom, zoom, glide.progress(steps)))
        else:
            self.set_camera(self.camera, zoom)

    def relight(self, lighting: Lighting, pace: Pace) -> None:
        """Change the lighting, over the pace's duration if it has one."""
        before, after = self.lighting.light_values(), lighting.light_values()
        self.lighting = lighting
        if frames := self.frames_in(pace.duration):
            progress = eased(np.arange(1, frames + 1) / frames, pace.ease)[:, np.newaxis]
            self.hold(frames, before + (after - before) * progress)
        elif self.count == 1:
            _light(self._takes[0], after)

    def aim(self, target: Target, zoom: float | None = None) -> Point:
        """Return the camera's position for a target, kept inside the level."""
        if isinstance(target, Token):
            place = self.places[target]
            centre = self.cast.centres(place, np.array([self.count - 1]))
            point = self.centring(place, centre)[0]
        elif isinstance(target, Centre):
            point = np.array(target) - np.divide(self.extent, 2)
        else:
            point = np.array(target, np.float64)
        wanted = point if self.framing.smooth else np.floor(point + 0.5)
        least, most = np.array(self.reach_at(zoom or self.zoom))
        inside = wanted.clip(least, most)
        missed = abs(inside - wanted) > 0.5
        if isinstance(target, Centre):  # A centre counts as missed only if it is outside the level.
            missed = (
                np.clip(target, self.level.bounds.corner, self.level.bounds.far_corner) != target
            )
        elif self.framing.centres_small_levels or isinstance(target, Token):
            missed &= least < most  # With no room to move, no position is better than another.
        if missed.any():
            aim = f"of {target.text!r}" if isinstance(target, Token) else f"at {_written(wanted)}"
            self.warn_once(
                "clamped",
                f"a view {aim} would leave the level, so it is clamped to {_written(inside)}.",
            )
        return tuple(inside.tolist())

    def centring(self, place: Place, points: Floats) -> Floats:
        """Return the camera positions that centre these points of the place's layer."""
        factor, origin = np.array([place.parallax.factor, place.parallax.origin_for(self.extent)])
        factor[np.abs(factor) < 1e-3] = 1  # Such a layer hardly moves, wherever the camera goes.
        return (points - (1 - factor) * origin) / factor - np.divide(self.extent, 2)

    def feet_at(self, name: Token) -> Point:
        return self.cast.feet_of(self.places[name], self.count - 1)

    def room_to_act(self, role: Role, frames: int) -> int:
        """Return `frames`, or raise a Mistake if the actor would then be busy past the limit."""
        self.room_for(max(role.count - self.count, 0) + frames)
        self._starts += 1
        return frames

    @property
    def velocity(self) -> Floats:
        """The camera's latest step, which is none after a cut."""
        frames = np.concatenate([take[-2:] for take in self._takes[-2:]])[-2:]
        if len(frames) < 2 or frames["cut"][-1]:
            return np.zeros(2)
        return frames["camera"][1] - frames["camera"][0]

    def start_ride(self, level_object: LevelObject, glide: Glide, grip: Point) -> None:
        self.cast.journeys.setdefault(level_object, []).append(Ride(self.count - 1, glide, grip))
        self._starts += 1

    def add_overlay(self, request: OverlayRequest) -> None:
        self._overlay_requests.append(request)
        self._starts += 1
        if len(self._overlay_requests) > OVERLAYS.most:
            raise Mistake(self.word, OVERLAYS.complaint(len(self._overlay_requests)))

    def start_shake(self, strength_px: float, frames: int) -> None:
        if frames:
            self._shakes.append(Shake(range(self.count, self.count + frames), strength_px))
            self._shake_word = self.word
            self._starts += 1

    def start_sound(self, file: Token) -> None:
        self._sound_requests.append(SoundRequest(file, self.count))
        self._starts += 1
        if len(self._sound_requests) > SOUNDS.most:
            raise Mistake(self.word, SOUNDS.complaint(len(self._sound_requests)))

    def bookmark(self) -> Bookmark:
        return Bookmark(
            (self.camera, self.zoom, self.lighting), self.count, len(self._takes), self._starts
        )

    def copy_since(self, bookmark: Bookmark, times: int) -> None:
        """Add the frames since the bookmark again, this many times."""
        self._takes.append(np.tile(np.concatenate(self._takes[bookmark.takes :]), times))
        self.count += len(self._takes[-1])


def _light(take: Records, light_values: Floats) -> None:
    take["tint"], take["brightness"] = rounded(light_values[..., :3]), light_values[..., 3]
    take["veil"] = rounded(light_values[..., 4:])


def _written(point: Floats) -> str:
    return ",".join(f"{part + 0:.2f}".rstrip("0").rstrip(".") for part in point)
