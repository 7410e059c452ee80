"""A shot: one level along one path."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from scrollrender.levels.model import Layer, Level
from scrollrender.pixels.geometry import Size
from scrollrender.settings.options import Settings
from scrollrender.shot.actors import standing
from scrollrender.shot.framing import Framing
from scrollrender.shot.pace import Duration
from scrollrender.shot.timeline import Timeline


@dataclass(frozen=True, eq=False)
class Shot:
    level: Level
    settings: Settings
    layers: Sequence[Layer]  # The layers that are shown.
    framing: Framing
    timeline: Timeline
    stitched: bool = False  # Its views are parts of one picture, which is the whole level.

    @property
    def file(self) -> Path:
        return self.level.file

    @property
    def has_alpha(self) -> bool:
        return self.settings.is_transparent

    @property
    def view(self) -> Size:
        return self.framing.view

    @property
    def inner_view(self) -> Size:
        """The part of the unzoomed view that the level fills."""
        (width, height), bounds = self.view, self.level.bounds
        return min(width, bounds.width), min(height, bounds.height)

    def with_settings(self, **changes: Any) -> Self:
        """Return the shot with other settings. The timeline must not depend on those changed."""
        return replace(self, settings=replace(self.settings, **changes))

    def first_frame(self, time: Duration | None = None) -> Self:
        """Return a shot of the first frame alone, with its animations as they are at `time`."""
        old = self.timeline
        time_ms = time.milliseconds(self.settings.fps) if time else 0
        timeline = Timeline(
            old.exact_camera[:1],
            old.zoom[:1],
            old.cuts[:1],
            old.tint[:1],
            old.brightness[:1],
            old.veil[:1],
            np.array([time_ms]),
            actors=standing(old.actors, 1),
        )
        return replace(self, timeline=timeline)
