"""The frames that an output is fitted from."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scrollrender.output.sink import FrameAt, StreamInfo
from scrollrender.pixels.frame import Frame

Frames = Iterable[tuple[int, Frame]]
# A watcher is given each encode's frames and their count, and passes the frames on.
Watcher = Callable[[Frames, int], Frames]


class Take(NamedTuple):
    stream: StreamInfo
    frame_at: FrameAt


class Shortening(NamedTuple):
    """The way to shorter takes of the same film."""

    lengths: Callable[[], Sequence[int]]  # It lists the showcase's lengths, the longest first.
    take: Callable[[int], Take]
    mention: Callable[[int], None]  # It gives the notices for the length that was chosen.


class Footage(NamedTuple):
    frame_at: FrameAt
    watcher: Watcher | None = None
    shortening: Shortening | None = None
