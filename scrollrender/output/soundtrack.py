"""Music made as long as a film: looped, cut and faded out."""

from collections.abc import Iterator
from fractions import Fraction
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
    not_sound,
    read_samples,
    run_ffmpeg,
)
from scrollrender.output.sink import OutputSpec

FADE_OUT = 3 * SAMPLE_RATE // 2  # A short film fades for a quarter of its length.
FADE_IN = SAMPLE_RATE // 100  # Starting in the middle of a wave would click.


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
    assert spec.music
    total = max(round(spec.stream.duration_s * SAMPLE_RATE), 1)
    fade_out, at = max(min(FADE_OUT, total // 4), 1), 0
    with writing(spec.path), file.open("wb") as stream:
        for piece in _looped(spec.music, total):
            sample = np.arange(at, at + len(piece))
            gain = np.minimum((total - 1 - sample) / fade_out, 1)
            if spec.music.start_s:
                gain *= np.minimum(sample / FADE_IN, 1)
            stream.write((piece * gain[:, np.newaxis]).astype("<i2").tobytes())
            at += len(piece)
    codec = SOUND_CODECS[spec.output.format.name]
    return [
        *(*SAMPLES, "-i", f"file:{file}", *codec.options),
        *("-b:a", f"{spec.music.kbit_s or codec.usual_kbit_s}k", "-flags:a", "+bitexact"),
    ]


def soundtrack_bytes(spec: OutputSpec) -> int:
    """Measure what the music adds to a video. Its rate cannot tell, as silence is nearly free."""
    if not spec.music:
        return 0
    with scratch_file(spec.file) as samples, scratch_file(spec.file) as encoded:
        options = write_soundtrack(spec, samples)
        container = ["-f", spec.output.format.name, f"file:{encoded}"]
        if run_ffmpeg(spec.music.file, [*options, *container]).returncode:
            raise ScrollRenderError(
                f"{spec.path}: ffmpeg cannot encode the music. Check that the disk has room."
            )
        return encoded.stat().st_size


def _looped(music: Music, total: int) -> Iterator[NDArray[np.int16]]:
    """Yield exactly `total` samples, at most a second of them at a time."""
    tune, is_whole = _tune(music.file, music.start_s, total), not music.start_s
    while True:
        played = tune[:total]
        for at in range(0, len(played), SAMPLE_RATE):
            yield played[at : at + SAMPLE_RATE]
        if not (total := total - len(played)):
            return
        if not is_whole:
            tune, is_whole = _tune(music.file, Fraction(0), total), True
        if len(tune) < SAMPLE_RATE:
            tune = np.tile(tune, (SAMPLE_RATE // len(tune), 1))


def _tune(file: Path, start_s: Fraction, most: int) -> NDArray[np.int16]:
    if not (samples := read_samples(file, start_s, Fraction(most, SAMPLE_RATE))):
        raise not_sound(file)
    return np.frombuffer(samples, "<i2").reshape(-1, 2)
