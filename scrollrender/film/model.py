"""All that is known of a film once its files are read and its script has run."""

from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from scrollrender.film.defaults import Use
from scrollrender.film.ground import with_actors
from scrollrender.film.layer_names import LayerNames
from scrollrender.film.layers import shown_layers, with_shown_places
from scrollrender.film.motion import forecast_motion, layer_speeds
from scrollrender.film.parallax import with_chosen_parallax
from scrollrender.film.shelf import Shelf
from scrollrender.levels.model import LevelObject, Parallax
from scrollrender.messages.errors import UsageError
from scrollrender.messages.notices import muted
from scrollrender.output.formats import RAW, Format
from scrollrender.output.sink import StreamInfo
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Rect
from scrollrender.script.notes import ScriptNotes
from scrollrender.script.parsed import Script
from scrollrender.script.tokens import Token
from scrollrender.settings.options import Settings
from scrollrender.shot.framing import Framing
from scrollrender.shot.model import Shot
from scrollrender.shot.timeline import Journey, Timeline

if TYPE_CHECKING:
    from scrollrender.overlays.painting import Overlay


class Sound(NamedTuple):
    file: Path
    frame: int  # The film's frame with which it starts.
    word: Token  # Where the script names the file.


@dataclass(frozen=True, eq=False)
class FilmShot:
    """A shot as part of a film. It holds nothing of its level, which may be on the shelf."""

    level_key: Hashable
    settings: Settings
    framing: Framing
    timeline: Timeline  # It lacks the journeys, since those refer to the level's objects.
    journeys: Mapping[int, Journey]  # Each is keyed by its object's number among the places.
    notes: ScriptNotes
    speeds: frozenset[Parallax]
    stitched: bool
    bounds: Rect  # The level's, as the settings chose them.
    first: int = 0  # The film's frame at which it begins.
    dissolve: int = 0  # The frames that it shares with the shot before.
    transition: str = "dissolve"  # How it comes in during those frames: "dissolve" or "wipe".

    @property
    def frames(self) -> range:
        return range(self.first, self.first + len(self.timeline))

    def centres(self, cameras: Floats) -> Floats:
        return cameras + np.divide(self.framing.extent, 2)


def shelved(shot: Shot, notes: ScriptNotes, level_key: Hashable) -> FilmShot:
    """Return the shot without its level, so that the level can be put away."""
    journeys = shot.timeline.journeys
    numbers = {place.level_object: number for number, place in enumerate(shot.level.places)}
    return FilmShot(
        level_key=level_key,
        settings=shot.settings,
        framing=shot.framing,
        timeline=replace(shot.timeline, journeys={}),
        journeys={numbers[level_object]: journey for level_object, journey in journeys.items()},
        notes=notes,
        speeds=layer_speeds(shot.layers),
        stitched=shot.stitched,
        bounds=shot.level.bounds,
    )


@dataclass(frozen=True, eq=False)
class Film:
    file: Path  # The level, or the script that names the levels.
    script: Script
    settings: Settings
    given: frozenset[str]  # The settings that were given outright, not by a preset.
    files: Sequence[Path]  # Every file that it was made from.
    shots: Sequence[FilmShot]
    shelf: Shelf
    output_format: Format  # The one that it was opened for.
    overlays: Sequence["Overlay"] = ()
    sounds: Sequence[Sound] = ()  # They are in the order of their frames.
    comes_back: bool = False  # After the last shot, it plays backwards to the first.
    use: Use = Use.FRAMES
    layer_names: Sequence[LayerNames] = ()  # One for each shot.

    def __len__(self) -> int:
        one_way = self.shots[-1].frames.stop
        return max(2 * one_way - 2, 1) if self.comes_back else one_way

    @property
    def is_composed(self) -> bool:
        """Whether the film has several shots, or overlays."""
        return len(self.shots) > 1 or bool(self.overlays)

    def unenlarged(self) -> "Film":
        """Return the film at scale 1, if its scale does no more than enlarge the frames."""
        first = self.shots[0]
        if first.framing.depends_on_scale:
            return self
        shots = [replace(first, framing=first.framing._replace(scale=1))]
        return replace(
            self, shots=shots, settings=replace(self.settings, scale=None), output_format=RAW
        )

    def shot(self, number: int = 0, *, with_cast: bool = True) -> Shot:
        """Without its cast, a shot has the level's objects as they are, and no actors."""
        film_shot = self.shots[number]
        level = with_chosen_parallax(self.shelf.level(film_shot.level_key), film_shot.settings)
        level = with_shown_places(level, film_shot.settings)
        level = replace(level, bounds=film_shot.bounds)
        journeys = {
            cast(LevelObject, level.places[at].level_object): one
            for at, one in film_shot.journeys.items()
        }
        with muted():  # Opening the film gave these notices.
            layers = shown_layers(level, film_shot.settings)
        actors = film_shot.timeline.actors if with_cast else ()
        timeline = replace(film_shot.timeline, journeys=journeys, actors=actors)
        return Shot(
            level,
            film_shot.settings,
            with_actors(layers, timeline.actors),
            film_shot.framing,
            timeline,
            film_shot.stitched,
        )

    def only_shot(self, wanted_by: str) -> Shot:
        if len(self.shots) > 1:
            raise UsageError(
                f"{self.file}: {wanted_by} is for one level, and this film has {len(self.shots)} "
                "shots. Name the level itself."
            )
        return self.shot()

    def moment(self, number: int) -> int:
        """Return the frame that this one repeats, if the film is on its way back."""
        return min(number, len(self) - number) if self.comes_back else number

    def shots_at(self, moment: int) -> range:
        """Return the number of the shot that is on, or the two numbers in a transition."""
        latest = bisect_right(self.shots, moment, key=lambda film_shot: film_shot.first) - 1
        film_shot = self.shots[latest]
        return range(latest - (moment < film_shot.first + film_shot.dissolve), latest + 1)

    def plain_script(self) -> str:
        """Return the script, with each showcase written out as plain commands."""
        return self.script.plain_text(
            chain(*(film_shot.notes.expansions for film_shot in self.shots))
        )


def forecast_film(film: Film) -> StreamInfo:
    """Describe the film's stream from its timelines alone, before any level is baked."""
    infos = [
        forecast_motion(film_shot.framing, film_shot.timeline, film_shot.speeds, film.settings.fps)
        for film_shot in film.shots
    ]
    resampled = [
        range(film_shot.first + run.start, film_shot.first + run.stop)
        for film_shot, info in zip(film.shots, infos, strict=True)
        for run in (range(film_shot.dissolve), *info.resampled)
        if run
    ]
    odd_scales = [info.scale for info in infos if info.scale % 2]
    return infos[0]._replace(
        length=len(film),
        scale=next(iter(odd_scales), infos[0].scale),  # An odd scale is the hard case for video.
        fastest_px=max(info.fastest_px for info in infos),
        resampled=resampled,
        has_alpha=any(one.settings.is_transparent for one in film.shots),
        layers_slide=any(info.layers_slide for info in infos),
        changes_light=any(info.changes_light for info in infos),
        is_crowded=any(info.is_crowded for info in infos),
    )
