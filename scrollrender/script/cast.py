"""The actors of a shot while its script runs: who they are, and what each has done so far."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scrollrender.levels.costume import Costume
from scrollrender.levels.model import Layer, Level, LevelObject, Place, TileLayer
from scrollrender.pixels.arrays import Flags, Floats, Ints
from scrollrender.pixels.geometry import Point
from scrollrender.script.tokens import Mistake, Token
from scrollrender.shot.actors import NO_POSE, Actor, Figure, Slot
from scrollrender.shot.framing import Framing
from scrollrender.shot.timeline import Ride, journey_offsets
from scrollrender.wayfinding.model import JumpReach, Terrain, Way
from scrollrender.wayfinding.terrain import terrain_of


class Props(NamedTuple):
    """What a script's actors need from outside the script."""

    costumes: Mapping[Token, Costume] = {}  # By the word that names each one's file.
    solid_layers: Callable[[], Sequence[Layer]] = tuple  # It is called only if there are actors.
    has_gravity: bool = False
    reach: JumpReach = JumpReach()


class Stretch(NamedTuple):
    """A run of an actor's frames."""

    feet: Floats
    airborne: Flags
    poses: Ints


class Role:
    """One actor's frames so far. They may run ahead of the film's."""

    def __init__(self, place: Place, figure: Figure, slot: Slot, feet: Point) -> None:
        self.place, self.figure, self.slot = place, figure, slot
        self.home = feet  # Where its feet are while its place is where the level has it.
        self.count = 0
        self.is_on_a_move = False  # Its latest command is `move`, which `track` centres exactly.
        self._stretches: list[Stretch] = []
        self._add(_standing(feet, 1, NO_POSE))

    @property
    def feet(self) -> Point:
        """Where it will be once it has done all that it was told."""
        x, y = self._stretches[-1].feet[-1].tolist()
        return x, y

    def start_at(self, feet: Point) -> None:
        """Put it elsewhere from frame 0 on. It must not have moved yet."""
        self._stretches = [
            one._replace(feet=np.tile(feet, (len(one.feet), 1))) for one in self._stretches
        ]

    @property
    def has_moved(self) -> bool:
        return any((one.feet != self.feet).any() for one in self._stretches)

    def go(self, way: Way, progress: Floats, now: int) -> None:
        """Add a frame for each share of the way's effort, from frame `now` at the earliest."""
        effort = progress * way.effort[-1]
        feet = np.column_stack([np.interp(effort, way.effort, axis) for axis in way.points.T])
        airborne = way.airborne[np.searchsorted(way.effort, effort).clip(max=len(way.effort) - 1)]
        self.pose(NO_POSE, 0, now)
        self._add(Stretch(feet, airborne & (progress < 1), np.full(len(feet), NO_POSE)))

    def pose(self, clip: int, frames: int, now: int) -> None:
        self._add(_standing(self.feet, max(now - self.count, 0), NO_POSE))
        self._add(_standing(self.feet, frames, clip))

    def stop_at(self, now: int) -> None:
        """Forget what it was to do from frame `now` on."""
        kept, self._stretches, self.count = self.during(np.arange(now)), [], 0
        self._add(kept)

    def replay(self, feet: Floats) -> None:
        """Replace all of its frames."""
        self._stretches, self.count = [], 0
        self._add(_standing(self.home, len(feet), NO_POSE)._replace(feet=feet))

    def during(self, frames: Ints) -> Stretch:
        """Return these frames. After its last, it stands still."""
        if len(self._stretches) > 1:
            self._stretches = [Stretch(*map(np.concatenate, zip(*self._stretches, strict=True)))]
        feet, airborne, poses = (one[frames.clip(0, self.count - 1)] for one in self._stretches[0])
        return Stretch(feet, airborne, np.where(frames < self.count, poses, NO_POSE))

    def _add(self, stretch: Stretch) -> None:
        if len(stretch.feet):
            self._stretches.append(stretch)
            self.count += len(stretch.feet)


class Cast:
    """Whatever moves in a shot: the actors' roles, and the journeys of objects on a `move`."""

    def __init__(self, props: Props, level: Level, framing: Framing) -> None:
        self.props, self._level, self._framing = props, level, framing
        self.roles: dict[Place, Role] = {}
        self.journeys: dict[LevelObject, list[Ride]] = {}

    def offsets(self, place: Place, frames: Ints) -> Floats:
        """Return how far the place's object has moved from its start, at each of these frames."""
        return self._framing.settled(journey_offsets(self._journey(place), frames))

    def centres(self, place: Place, frames: Ints) -> Floats:
        """Return the middle of a place, an object or an actor in each of these frames."""
        if role := self.roles.get(place):
            _, height = role.figure.body
            return self._framing.settled(role.during(frames).feet) - (0, height / 2)
        return self.offsets(place, frames) + place.centre

    def feet_of(self, place: Place, frame: int) -> Point:
        """Return the middle of a place's lower edge, or where an actor's feet will end up."""
        if role := self.roles.get(place):
            return role.feet
        if place.is_route:
            return place.outline[0]
        dx, dy = self.offsets(place, np.array([frame]))[0].tolist()
        return place.centre[0] + dx, max(y for _, y in place.outline) + dy

    def take_over(self, role: Role, now: int) -> None:
        """Make an object of the level an actor, with the rides that it was given so far."""
        assert role.place.level_object
        if self._journey(role.place):
            frames = np.arange(max(now, self.busy_until(role.place)))
            role.replay(self.offsets(role.place, frames) + role.home)
            del self.journeys[role.place.level_object]
        self.roles[role.place] = role

    def busy_until(self, place: Place) -> int:
        """Return how many frames the shot must have for an actor or an object to be done."""
        if role := self.roles.get(place):
            return role.count
        rides = self._journey(place)
        return rides[-1].start + rides[-1].glide.count + 1 if rides else 0

    def moves_from(self, frame: int) -> bool:
        """Say whether any actor or object still moves in this frame, or later."""
        last_rides = (journey[-1] for journey in self.journeys.values())
        if any(role.count > frame for role in self.roles.values()):
            return True
        return any(ride.start + ride.glide.count >= frame for ride in last_rides)

    def _journey(self, place: Place) -> Sequence[Ride]:
        return self.journeys.get(place.level_object, ()) if place.level_object else ()

    @cached_property
    def solid_layers(self) -> Sequence[Layer]:
        return self.props.solid_layers()

    @cached_property
    def _terrain(self) -> Terrain:
        return terrain_of(self._level, self.solid_layers, from_side=self.props.has_gravity)

    def terrain(self, word: Token) -> Terrain | None:
        """Return what is solid, for the command at `word`. From above, nothing need be."""
        if self.solid_layers:
            return self._terrain
        if self.props.has_gravity:
            tiles = (one for one in self._level.layers if isinstance(one, TileLayer))
            names = ", ".join(
                dict.fromkeys(repr(one.style.name) for one in tiles if one.style.name)
            )
            problem = "gravity needs ground to stand on. Name its layer with 'set solid'"
            raise Mistake(word, f"{problem}: {names or 'the level has none'}.")
        return None

    def actors(self, count: int) -> list[Actor]:
        """Return the actors of a shot of this many frames."""
        frames, from_side = np.arange(count), self.props.has_gravity
        return [
            Actor(role.place.name, role.figure, role.slot, *role.during(frames), from_side)
            for role in self.roles.values()
        ]


def _standing(feet: Point, frames: int, pose: int) -> Stretch:
    return Stretch(
        np.full((frames, 2), feet, np.float64), np.zeros(frames, bool), np.full(frames, pose)
    )
