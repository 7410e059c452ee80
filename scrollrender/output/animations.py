"""GIF, APNG and WebP: looping pictures, exact wherever the format allows."""

import math
from abc import abstractmethod
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from fractions import Fraction
from functools import cached_property

import numpy as np

from scrollrender.messages.errors import writing
from scrollrender.messages.notices import notice
from scrollrender.output.encoder import Encoder
from scrollrender.output.gif_changes import Change, ChangeFinder
from scrollrender.output.gif_writing import GifWriter
from scrollrender.output.recolouring import CommonPalette, common_palette, on_or_off
from scrollrender.output.sink import OutputSpec, Sink
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.indexing import indexed
from scrollrender.pixels.rgba import channels

FASTEST_GIF = Fraction(50)  # Browsers slow down any delay under two hundredths of a second.
SHORTEST_DELAY_MS = 11  # Browsers slow down a WebP or an APNG with a shorter delay.
FASTEST_ANIMATION = Fraction(60)  # Such an animation falls back to this rate.
LONGEST_GIF_DELAY = 0xFFFF
QUEUED_BATCHES = 4
# Waking the compressing thread costs much beside a small frame, so these go to it in batches.
BATCH_FRAMES, BATCH_PIXELS = 8, 1 << 20


def _bgra(colours: Colours) -> Bytes:
    return channels(colours)[..., [2, 1, 0, 3]]


def _pal8_palette(palette: Colours) -> Bytes:
    """ffmpeg's pal8 is a frame's indices, then 256 entries."""
    return _bgra(np.append(palette, np.full(256 - len(palette), OPAQUE, np.uint32)))


class _Animation(Sink):
    """It drops frames to play at `fps`, if they come faster."""

    def __init__(self, spec: OutputSpec, fps: Fraction) -> None:
        super().__init__(spec)
        self._fps, self._seen, self._written = fps, 0, 0
        if fps < spec.stream.fps:
            self.count = max(round(spec.stream.length * fps / spec.stream.fps), 1)
            notice(
                f"{spec.path}: browsers would slow so fast an animation down, "
                f"so frames are dropped, to {fps} a second. The duration is kept."
            )

    def add(self, number: int, frame: Frame) -> None:
        self._seen += 1
        due = self._written * self.spec.stream.fps // self._fps
        if due < self._seen and self._written < self.count:
            self._written += 1
            self._show(frame)

    @abstractmethod
    def _show(self, frame: Frame) -> None: ...


def _playable(fps: Fraction) -> Fraction:
    return fps if 1000 / fps >= SHORTEST_DELAY_MS else FASTEST_ANIMATION


def _nearest_hundredth(seconds: Fraction) -> int:
    return math.floor(100 * seconds + Fraction(1, 2))


class Gif(_Animation):
    def __init__(self, spec: OutputSpec) -> None:
        super().__init__(spec, min(spec.stream.fps, FASTEST_GIF))
        stream = spec.stream
        self._hundredths = _nearest_hundredth(stream.duration_s)
        if stream.fps > FASTEST_GIF:
            self.count = max(self._hundredths // 2, 1)
        with writing(spec.path):
            self._writer = GifWriter(
                spec.file, spec.size, has_alpha=stream.has_alpha, plays_once=spec.plays_once
            )
        self._changes = ChangeFinder(has_alpha=stream.has_alpha, plays_once=spec.plays_once)
        self._worker = ThreadPoolExecutor(1)  # It compresses beside the renderer.
        self._queued: deque[Future[None]] = deque()
        self._batch: list[Change] = []
        self._batch_frames = min(BATCH_PIXELS // math.prod(spec.size), BATCH_FRAMES)

    def _show(self, frame: Frame) -> None:
        if change := self._changes.add(self._with_palette(frame), self._delay()):
            self._batch.append(change)
            if len(self._batch) >= self._batch_frames:
                self._hand_over()
                self._wait(leaving=QUEUED_BATCHES)

    def finish(self) -> None:
        self._batch.append(self._changes.finish())
        self._hand_over()
        self._wait(leaving=0)
        with writing(self.spec.path):
            self._writer.finish()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        with suppress(OSError):  # A full disk has been reported already.
            self._writer.close()

    def _hand_over(self) -> None:
        self._queued.append(self._worker.submit(self._writer.add, self._batch))
        self._batch = []

    def _wait(self, leaving: int) -> None:
        with writing(self.spec.path):
            while len(self._queued) > leaving:
                self._queued.popleft().result()

    def _delay(self) -> int:
        """Return the newest frame's hundredths. Rounding each start spreads the error."""
        start, end = (_nearest_hundredth(n / self._fps) for n in (self._written - 1, self._written))
        if self._written == self.count:
            end = self._hundredths
        return min(max(end - start, 2), LONGEST_GIF_DELAY)

    def _with_palette(self, frame: Frame) -> Frame:
        has_alpha = self.spec.stream.has_alpha
        if has_alpha:
            frame = frame._replace(pixels=on_or_off(frame.colours()), palette=None, has_alpha=True)
        exact = indexed(frame)
        if exact is None:
            return self._common_palette.recolour(frame)
        assert exact.palette is not None
        if not has_alpha:
            return exact._replace(palette=exact.palette | np.uint32(OPAQUE))
        has_room_for_clear = np.count_nonzero(exact.palette) < 256
        return exact if has_room_for_clear else self._common_palette.recolour(frame)

    @cached_property
    def _common_palette(self) -> CommonPalette:
        """The one palette for all frames of too many colours, so that they do not flicker."""
        notice(
            f"{self.spec.path}: frames of over 256 colours are quantised. "
            "WebP and APNG keep every colour."
        )
        stream = self.spec.stream
        assert stream.samples  # The format asks for them.
        return common_palette(stream.samples, 256, has_alpha=stream.has_alpha)


class Apng(_Animation, Encoder):
    """An APNG has a single palette, or none."""

    def __init__(self, spec: OutputSpec) -> None:
        super().__init__(spec, _playable(spec.stream.fps))
        stream = spec.stream
        options = [
            "-plays",
            "1" if spec.plays_once else "0",
            "-final_delay",
            str(1 / self._fps),
            "-f",
            "apng",
        ]
        true_colour = "rgba" if stream.has_alpha else "rgb24"
        self.start(spec.size, "pal8" if stream.one_palette else true_colour, self._fps, options)

    def _show(self, frame: Frame) -> None:
        frame = frame.enlarged()
        if self.spec.stream.one_palette and frame.palette is not None:
            self.write(frame.pixels)
            self.write(_pal8_palette(frame.palette))
        else:
            self.write(frame.colours() if self.spec.stream.has_alpha else frame.rgb())


class WebP(_Animation, Encoder):
    def __init__(self, spec: OutputSpec) -> None:
        super().__init__(spec, _playable(spec.stream.fps))
        effort = {"draft": 0, "good": 1}.get(spec.quality, 4)
        codec = ["-c:v", "libwebp_anim", "-lossless", "1", "-compression_level", str(effort)]
        self.start(
            spec.size,
            "rgba",
            self._fps,
            [*codec, "-pix_fmt", "bgra", "-loop", "1" if spec.plays_once else "0", "-f", "webp"],
        )

    def _show(self, frame: Frame) -> None:
        self.write(frame.enlarged().colours())
