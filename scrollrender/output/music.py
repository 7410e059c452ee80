"""Reading a file of music, whatever its format, as plain samples."""

import os
import subprocess
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import imageio_ffmpeg

from scrollrender.messages.errors import ScrollRenderError

SAMPLE_RATE = 48_000  # Opus has no other rate.
SAMPLE_BYTES = 4  # Two channels of 16 bits.
SAMPLES = ("-f", "s16le", "-ar", str(SAMPLE_RATE), "-ch_layout", "stereo")
# ffmpeg goes by a file's content. None of these can name other files, as playlists do.
SOUND_FORMATS = "wav,w64,aiff,mp3,ogg,flac,aac,mov,matroska,libopenmpt,libmodplug"
TRACKER_ENDINGS = (".mod", ".xm", ".s3m", ".it", ".mptm", ".med", ".okt")
GLIMPSE_S = Fraction(1, 10)


class Music(NamedTuple):
    file: Path
    start_s: Fraction = Fraction(0)


class SoundCue(NamedTuple):
    file: Path
    at_s: Fraction  # When it starts, in the output.


class Soundtrack(NamedTuple):
    """All that a video lets hear. It has music, or sounds, or both."""

    music: Music | None
    cues: Sequence[SoundCue] = ()  # They are in the order of their times.
    kbit_s: int | None = None  # By default, the format's own.


def check_music(file: Path, start_s: Fraction, noun: str = "music") -> None:
    try:
        if os.path.exists(file) and not file.is_file():  # noqa: PTH110, as Path's test may raise.
            raise OSError("it is not a plain file")
        file.open("rb").close()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ScrollRenderError(
            f"{file}: cannot read the {noun}: {reason}. Check its name and folder."
        ) from error
    if read_samples(file, start_s, GLIMPSE_S):
        return
    length_s = len(read_samples(file, Fraction(0), start_s)) / SAMPLE_BYTES / SAMPLE_RATE
    if not length_s:
        raise not_sound(file)
    raise ScrollRenderError(
        f"{file}: the music lasts {length_s:.2f}s, so it cannot start at {float(start_s):g}s. "
        "Give an earlier --music-from."
    )


def read_samples(file: Path, start_s: Fraction, most_s: Fraction) -> bytes:
    """Return `most_s` seconds of samples, or fewer if the music ends first."""
    first, count = (min(round(time * SAMPLE_RATE), 1 << 60) for time in (start_s, most_s))
    # The cut is counted in samples, since seeking is inexact in MP3 and in modules.
    trim = f"aresample={SAMPLE_RATE},atrim=start_sample={first}:end_sample={first + count}"
    decoded = run_ffmpeg(
        file,
        [
            *("-protocol_whitelist", "file", "-format_whitelist", SOUND_FORMATS),
            *("-i", f"file:{file}", "-map", "0:a:0", "-af", f"{trim},asetpts=N/SR/TB"),
            *(*SAMPLES, "pipe:1"),
        ],
    )
    if decoded.returncode:
        raise not_sound(file)
    return decoded.stdout[: count * SAMPLE_BYTES]


def run_ffmpeg(music: Path, arguments: list[str]) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            [imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-nostdin", "-y", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    except (OSError, RuntimeError) as error:
        raise ScrollRenderError(
            f"{music}: cannot start ffmpeg: {error}. "
            "Reinstall imageio-ffmpeg, or point IMAGEIO_FFMPEG_EXE at a working ffmpeg."
        ) from error


def not_sound(file: Path) -> ScrollRenderError:
    if file.suffix.lower() in TRACKER_ENDINGS and not _reads_modules(file):
        return ScrollRenderError(
            f"{file}: this ffmpeg cannot read tracker modules. They need a build with libopenmpt, "
            "which imageio-ffmpeg lacks on Apple Silicon and in its older Linux wheels. "
            "Export the music as WAV, upgrade imageio-ffmpeg on Linux, or point "
            "IMAGEIO_FFMPEG_EXE at an ffmpeg whose -demuxers lists libopenmpt, such as Debian's."
        )
    return ScrollRenderError(
        f"{file}: it holds no sound that this ffmpeg can read. Use WAV, MP3, Ogg or FLAC."
    )


def _reads_modules(music: Path) -> bool:
    formats = run_ffmpeg(music, ["-demuxers"]).stdout
    return b"libopenmpt" in formats or b"libmodplug" in formats
