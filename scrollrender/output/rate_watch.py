"""Watching an encode's bit rate, by the line that ffmpeg logs for each frame."""

import math
import re
from collections import deque
from contextlib import suppress
from pathlib import Path

from scrollrender.output.h264 import RateLimits

_FRAME_BYTES = re.compile(rb"f_size= *(\d+)")


class RateWatch:
    def __init__(self, video: Path, log: Path, limits: RateLimits) -> None:
        # On Windows, ffmpeg can open this one file only by a name in ASCII. So it gets the bare
        # name, and must run in the log's folder.
        self.options, self.folder = ["-vstats_file", log.name], log.parent
        self._video, self._log, self._limits, self._read_bytes = video, log, limits, 0
        self._last_second: deque[int] = deque(maxlen=limits.frames_a_second)
        self.frames_seen = 0
        self._was_too_high = False

    def is_far_too_high(self, frames_given: int) -> bool:
        """Judge by the file's size. That shows a gross excess sooner, as the log is buffered."""
        seconds = math.ceil(frames_given / self._limits.frames_a_second)
        return self._video.stat().st_size > seconds * self._limits.second_bytes

    def is_too_high(self) -> bool:
        """Say whether any frame so far, or any second, has passed its limit."""
        news = b""
        with suppress(FileNotFoundError), self._log.open("rb") as log:  # It comes with a frame.
            log.seek(self._read_bytes)
            news = log.read()
        whole_lines = news[: news.rfind(b"\n") + 1]
        self._read_bytes += len(whole_lines)
        for size in map(int, _FRAME_BYTES.findall(whole_lines)):
            self._last_second.append(size)
            self.frames_seen += 1
            self._was_too_high |= size > self._limits.frame_bytes
            self._was_too_high |= sum(self._last_second) > self._limits.second_bytes
        return self._was_too_high
