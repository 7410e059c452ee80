"""Playing a shot quickly: no frame is drawn twice in a row, and slow ones are drawn side by side.

A frame depends on its number alone, so any renderer of the shot can draw it, and kernels
release the GIL.
"""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import NamedTuple

from scrollrender.pixels.frame import Frame
from scrollrender.rendering.baked_shot import BakedShot
from scrollrender.rendering.renderer import ShotRenderer

SLOW_S = 0.004  # A quicker frame is not worth handing to another thread.
MOST_THREADS = 4  # Each has machines of its own, which are large in a wide zoom.


class _Given(NamedTuple):
    number: int
    looks: object
    frame: Frame


class ShotPlayer:
    """It gives a shot's frames in any order, and foresees those that are asked for in turn."""

    def __init__(self, baked: BakedShot, threads: int = 1) -> None:
        self._baked, self._threads = baked, min(threads, MOST_THREADS)
        self.renderer = ShotRenderer(baked)
        self._idle = [self.renderer]
        self._ahead: dict[int, Future[Frame]] = {}
        self._latest: _Given | None = None
        self._is_slow = False

    def darkened(self, number: int) -> Frame:
        """Return the frame as if its fade were to black. A repeated frame is the same object."""
        looks, latest = self.renderer.looks(number), self._latest
        if latest and looks == latest.looks:
            frame = latest.frame
        else:
            if latest and abs(number - latest.number) == 1 and self._is_slow and self._threads > 1:
                self._foresee(number, number - latest.number)
            future = self._ahead.pop(number, None)
            frame = future.result() if future else self._draw(number)
        self._latest = _Given(number, looks, frame)
        return frame

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self._threads)

    def _foresee(self, number: int, step: int) -> None:
        """Have this frame and the next few under way, and no others."""
        looks, frames = self.renderer.looks, range(len(self._baked.shot.timeline))
        following = (number + step * distance for distance in range(1, self._threads + 1))
        due = [
            number,
            *(one for one in following if one in frames and looks(one) != looks(one - step)),
        ]
        self._ahead = {
            one: self._ahead.get(one) or self._pool.submit(self._draw, one) for one in due
        }

    def _draw(self, number: int) -> Frame:
        started = time.thread_time()
        try:
            renderer = self._idle.pop()
        except IndexError:
            renderer = ShotRenderer(self._baked)
        frame = renderer.darkened(number)
        self._idle.append(renderer)
        self._is_slow = time.thread_time() - started > SLOW_S
        return frame
