"""Making a timeline seamless."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from scrollrender.pixels.arrays import Ints
from scrollrender.shot.timeline import Timeline, frame_times_ms


def looped(timeline: Timeline, fps: Fraction) -> Timeline:
    """Return a timeline whose last frame leads on to its first.

    A path that does not end as it starts goes there and back.
    """
    last = len(timeline) - 1
    if _ends_as_it_starts(timeline):
        moments, cuts = np.arange(max(last, 1)), timeline.cuts[: max(last, 1)]
    else:
        moments = there_and_back(len(timeline))
        cuts = np.append(timeline.cuts, timeline.cuts[last:1:-1])
    return replace(
        timeline,
        exact_camera=timeline.exact_camera[moments],
        zoom=timeline.zoom[moments],
        tint=timeline.tint[moments],
        brightness=timeline.brightness[moments],
        veil=timeline.veil[moments],
        cuts=cuts,
        times_ms=frame_times_ms(len(moments), fps),
        moments=moments,
        actors=[actor.in_frames(moments) for actor in timeline.actors],
        loop_ms=max(round(1000 * len(moments) / fps), 1),
    )


def there_and_back(count: int) -> Ints:
    """Return the frame numbers forwards and then backwards, with neither end twice."""
    return np.append(np.arange(count), np.arange(count - 2, 0, -1))


def _ends_as_it_starts(timeline: Timeline) -> bool:
    ends = np.array([0, len(timeline) - 1])
    pairs = [timeline.exact_camera[ends], timeline.zoom[ends]]
    pairs += [colours[ends].astype(np.int64) for colours in (timeline.tint, timeline.veil)]
    pairs += [timeline.offsets(level_object, ends) for level_object in timeline.journeys]
    pairs += [actor.feet[ends] for actor in timeline.actors]
    return all(np.allclose(first, last, rtol=0, atol=1e-6) for first, last in pairs)
