"""A film's sound: the music looped, cut and faded out, and the sounds mixed over it."""

from collections import deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.files.staging import scratch_file
from scrollrender.messages.errors import ScrollRenderError, writing
from scrollrender.output.music import (
    SAMPLE_RATE,
    SAMPLES,
    Music,
    Soundtrack,
    not_sound,
    read_samples,
    run_ffmpeg,
)
from scrollrender.output.sink import OutputSpec
from scrollrender.pixels.arrays import Floats

FADE_OUT = 3 * SAMPLE_RATE // 2  # A short film fades for a quarter of its length.
RAMP = SAMPLE_RATE // 100  # Starting or stopping in the middle of a wave would click.
FULL_SCALE = 32767

TuneOf = Callable[[Path, Fraction], NDArray[np.int16]]  # It decodes a file from this second on.


class SoundCodec(NamedTuple):
    options: tuple[str, ...]
    usual_kbit_s: int
    least_kbit_s: int


SOUND_CODECS = {
    "mp4": SoundCodec(("-c:a", "aac"), 192, 24),
    "webm": SoundCodec(("-c:a", "libopus", "-vbr", "constrained"), 128, 12),
    "mov": SoundCodec(("-c:a", "pcm_s16le"), 1536, 1536),  # Editors work with plain samples.
}


def write_soundtrack(spec: OutputSpec, file: Path) -> list[str]:
    """Write the samples to `file`, and return the options that make ffmpeg encode them."""
    soundtrack = spec.soundtrack
    assert soundtrack
    with writing(spec.path), file.open("wb") as stream:
        stream.writelines(mixed_samples(soundtrack, spec.stream.duration_s))
    codec = SOUND_CODECS[spec.output.format.name]
    return [
        *(*SAMPLES, "-i", f"file:{file}", *codec.options),
        *("-b:a", f"{soundtrack.kbit_s or codec.usual_kbit_s}k", "-flags:a", "+bitexact"),
    ]


def mixed_samples(soundtrack: Soundtrack, duration_s: Fraction) -> Iterator[bytes]:
    """Yield all that is heard in this time, as 16-bit stereo."""
    total = max(round(duration_s * SAMPLE_RATE), 1)
    tune_of = cache(partial(_tune, most=total))  # Both passes share each decoded file.
    # Sounds over loud music may pass full scale. All is then turned down, so that none distorts.
    peaks = (np.abs(piece).max() for piece in _mixed(soundtrack, tune_of, total))
    gain = FULL_SCALE / max(FULL_SCALE, *peaks) if soundtrack.cues else 1
    for piece in _mixed(soundtrack, tune_of, total):
        yield (piece * gain).astype("<i2").tobytes()


def soundtrack_bytes(spec: OutputSpec) -> int:
    """Measure what the sound adds to a video. Its rate cannot tell, as silence is nearly free."""
    if not spec.soundtrack:
        return 0
    with scratch_file(spec.file) as samples, scratch_file(spec.file) as encoded:
        options = write_soundtrack(spec, samples)
        container = ["-f", spec.output.format.name, f"file:{encoded}"]
        if run_ffmpeg(spec.path, [*options, *container]).returncode:
            raise ScrollRenderError(
                f"{spec.path}: ffmpeg cannot encode the sound. Check that the disk has room."
            )
        return encoded.stat().st_size


def _mixed(soundtrack: Soundtrack, tune_of: TuneOf, total: int) -> Iterator[Floats]:
    """Yield exactly `total` samples of the music and the sounds, a piece at a time."""
    waiting = deque((round(at_s * SAMPLE_RATE), file) for file, at_s in soundtrack.cues)
    playing: list[tuple[int, NDArray[np.int16]]] = []
    at = 0
    for piece in _faded(soundtrack.music, tune_of, total) if soundtrack.music else _silence(total):
        end = at + len(piece)
        while waiting and waiting[0][0] < end:
            start, file = waiting.popleft()
            playing.append((start, tune_of(file, Fraction(0))))
        ramp = np.minimum((total - 1 - np.arange(at, end)) / RAMP, 1)[:, np.newaxis]
        for start, samples in playing:
            heard, first = samples[max(at - start, 0) : end - start], max(start - at, 0)
            rows = slice(first, first + len(heard))
            piece[rows] += heard * ramp[rows]
        playing = [(start, samples) for start, samples in playing if start + len(samples) > end]
        at = end
        yield piece


def _silence(total: int) -> Iterator[Floats]:
    return (np.zeros((min(SAMPLE_RATE, total - at), 2)) for at in range(0, total, SAMPLE_RATE))


def _faded(music: Music, tune_of: TuneOf, total: int) -> Iterator[Floats]:
    fade_out, at = max(min(FADE_OUT, total // 4), 1), 0
    for piece in _looped(music, tune_of, total):
        sample = np.arange(at, at + len(piece))
        gain = np.minimum((total - 1 - sample) / fade_out, 1)
        if music.start_s:
            gain *= np.minimum(sample / RAMP, 1)
        yield piece.astype(np.float64) * gain[:, np.newaxis]
        at += len(piece)


def _looped(music: Music, tune_of: TuneOf, total: int) -> Iterator[NDArray[np.int16]]:
    """Yield exactly `total` samples, at most a second of them at a time."""
    tune, is_whole = tune_of(music.file, music.start_s), not music.start_s
    while True:
        played = tune[:total]
        for at in range(0, len(played), SAMPLE_RATE):
            yield played[at : at + SAMPLE_RATE]
        if not (total := total - len(played)):
            return
        if not is_whole:
            tune, is_whole = tune_of(music.file, Fraction(0)), True
        if len(tune) < SAMPLE_RATE:
            tune = np.tile(tune, (SAMPLE_RATE // len(tune), 1))


def _tune(file: Path, start_s: Fraction, most: int) -> NDArray[np.int16]:
    if not (samples := read_samples(file, start_s, Fraction(most, SAMPLE_RATE))):
        raise not_sound(file)
    return np.frombuffer(samples, "<i2").reshape(-1, 2)
