"""What an encoder can be told of a shot before it is baked."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction

import numpy as np

from scrollrender.bake.groups import stack_layers
from scrollrender.levels.model import Layer, Parallax
from scrollrender.output.sink import StreamInfo
from scrollrender.pixels.arrays import Floats
from scrollrender.shot.framing import Framing, picture_size
from scrollrender.shot.timeline import Timeline

CROWD = 25


def layer_speeds(layers: Sequence[Layer]) -> frozenset[Parallax]:
    stack = stack_layers(layers, keep_translucent_apart=False, objects_on_top=False)
    return frozenset(one.style.parallax for one in stack)


def forecast_motion(
    framing: Framing, timeline: Timeline, speeds: Collection[Parallax], fps: Fraction
) -> StreamInfo:
    """Describe the shot's stream from its timeline alone, before any level is baked."""
    steps = np.abs(np.diff(timeline.exact_camera, axis=0)) * timeline.zoom[1:, np.newaxis]
    factor = max((abs(part) for speed in speeds for part in speed.factor), default=1)
    fastest = steps[~timeline.cuts[1:]].max(initial=0) * factor * framing.scale
    return StreamInfo(
        size=picture_size(framing),
        length=len(timeline),
        fps=fps,
        scale=framing.scale,
        is_on_grid=not framing.depends_on_scale,
        fastest_px=math.ceil(fastest),
        resampled=_resampled(timeline.zoom * framing.scale),
        layers_slide=len(speeds) > 1,
        changes_light=bool((timeline.tint != timeline.tint[0]).any()),
        is_crowded=len(timeline.actors) >= CROWD,
    )


def _resampled(scales: Floats) -> list[range]:
    """Return the runs of frames whose scale is not a whole number."""
    changes = np.diff(abs(scales - scales.round()) > 1e-9, prepend=False, append=False)
    return [range(*ends) for ends in np.flatnonzero(changes).reshape(-1, 2).tolist()]
