"""GIF, APNG and WebP: looping pictures, exact wherever the format allows."""

import math
from abc import abstractmethod
from fractions import Fraction
from functools import cached_property

import numpy as np

from scrollrender.messages.notices import notice
from scrollrender.output.encoder import Encoder
from scrollrender.output.recolouring import CommonPalette
from scrollrender.output.sink import OutputSpec
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.indexing import indexed
from scrollrender.pixels.palettes import quantise
from scrollrender.pixels.rgba import channels

FASTEST_GIF = Fraction(50)  # Browsers slow down any delay under two hundredths of a second.
SHORTEST_DELAY_MS = 11  # Browsers slow down a WebP or an APNG with a shorter delay.
FASTEST_ANIMATION = Fraction(60)  # Such an animation falls back to this rate.


def _bgra(colours: Colours) -> Bytes:
    return channels(colours)[..., [2, 1, 0, 3]]


def _pal8_palette(palette: Colours) -> Bytes:
    """ffmpeg's pal8 is a frame's indices, then 256 entries."""
    return _bgra(np.append(palette, np.full(256 - len(palette), OPAQUE, np.uint32)))


class _Animation(Encoder):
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


class Gif(_Animation):
    def __init__(self, spec: OutputSpec) -> None:
        super().__init__(spec, min(spec.stream.fps, FASTEST_GIF))
        stream = spec.stream
        hundredths = math.floor(100 * stream.length / stream.fps + Fraction(1, 2))
        if stream.fps > FASTEST_GIF:
            self.count = max(hundredths // 2, 1)
        # ffmpeg rounds each frame's start, which spreads the error; the last delay is ours to give.
        last_start = math.floor(100 * (self.count - 1) / self._fps + Fraction(1, 2))
        self.start(
            spec.size,
            "pal8",
            self._fps,
            [
                "-final_delay",
                str(max(hundredths - last_start, 2)),
                "-loop",
                "-1" if spec.plays_once else "0",
                "-f",
                "gif",
            ],
        )
        self._first_palette: Colours | None = None
        self._last_was_first = True

    def _show(self, frame: Frame) -> None:
        preferred = (
            self.spec.stream.usual_colours if self._first_palette is None else self._first_palette
        )
        frame = indexed(frame, preferred) or self._common_palette.recolour(frame)
        assert frame.palette is not None
        if self._first_palette is None:
            self._first_palette = frame.palette
        entries = _pal8_palette(frame.palette)
        is_first = np.array_equal(frame.palette, self._first_palette)
        if not (is_first and self._last_was_first):
            # With the first palette, ffmpeg stores only the indices that changed, even if the last
            # frame had another. An alpha that no GIF can hold makes this palette count as new.
            entries[0, 3] = 254
        self._last_was_first = is_first
        self.write(frame.enlarged().pixels)
        self.write(entries)

    @cached_property
    def _common_palette(self) -> CommonPalette:
        """The one palette for all frames of too many colours, so that they do not flicker."""
        notice(
            f"{self.spec.path}: frames of over 256 colours are quantised. "
            "WebP and APNG keep every colour."
        )
        samples = self.spec.stream.samples
        assert samples  # The format asks for them.
        return CommonPalette(quantise(samples.colours, samples.weights, 256))


class Apng(_Animation):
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
        self.start(spec.size, "pal8" if stream.one_palette else "rgb24", self._fps, options)

    def _show(self, frame: Frame) -> None:
        frame = frame.enlarged()
        if self.spec.stream.one_palette and frame.palette is not None:
            self.write(frame.pixels)
            self.write(_pal8_palette(frame.palette))
        else:
            self.write(frame.rgb())


class WebP(_Animation):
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
