"""A film's sound for the page, mixed as an export would mix it."""

import hashlib
import wave
from fractions import Fraction
from io import BytesIO
from pathlib import Path

from scrollrender.film.model import Film
from scrollrender.film.sounds import soundtrack_of
from scrollrender.messages.errors import UsageError
from scrollrender.messages.notices import notice
from scrollrender.output.music import SAMPLE_BYTES, SAMPLE_RATE, Soundtrack, read_samples
from scrollrender.output.soundtrack import mixed_samples
from scrollrender.settings.limits import PREVIEW_SOUND


def sound_name(film: Film) -> str | None:
    """Return a name that is the same for films that sound alike, or None for a silent one."""
    if not (soundtrack := _soundtrack(film)):
        return None
    if _seconds(film) > PREVIEW_SOUND.most:
        notice(PREVIEW_SOUND.complaint(round(_seconds(film))))
        return None
    return hashlib.sha256(ascii((soundtrack, _seconds(film))).encode()).hexdigest()[:16]


def sound_wav(film: Film) -> bytes:
    soundtrack = _soundtrack(film)
    if not soundtrack or _seconds(film) > PREVIEW_SOUND.most:
        raise UsageError("there is no sound to play.")
    stream = BytesIO()
    with wave.open(stream, "wb") as wav:
        wav.setparams((2, SAMPLE_BYTES // 2, SAMPLE_RATE, 0, "NONE", ""))
        for samples in mixed_samples(soundtrack, _seconds(film)):
            wav.writeframesraw(samples)
    return stream.getvalue()


def sound_seconds(file: Path) -> Fraction:
    samples = read_samples(file, Fraction(0), Fraction(PREVIEW_SOUND.most))
    return Fraction(len(samples), SAMPLE_BYTES * SAMPLE_RATE)


def _soundtrack(film: Film) -> Soundtrack | None:
    return soundtrack_of(film, range(len(film)))


def _seconds(film: Film) -> Fraction:
    return len(film) / film.settings.fps
