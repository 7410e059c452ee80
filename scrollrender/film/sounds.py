"""A film's music and sounds: checking their files, and finding when each is heard."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path

from scrollrender.film.findings import Findings
from scrollrender.film.model import Film, FilmShot, Sound
from scrollrender.messages.notices import notice
from scrollrender.output.music import Music, SoundCue, Soundtrack
from scrollrender.script.commands.effects import PlaySound
from scrollrender.script.parsed import Script
from scrollrender.script.tokens import Token


def sound_files(
    script: Script, findings: Findings, check: Callable[[Path, str, Fraction], Path]
) -> dict[Token, Path]:
    """Check the file of every `sound`, and return the files by their words."""
    files = {}
    for one in script.every_command():
        if isinstance(one, PlaySound):
            with findings.gathering(one.file):
                files[one.file] = check(script.file_named(one.file), "sound", Fraction(0))
    return files


def timed_sounds(
    script: Script, shots: Sequence[FilmShot], files: Mapping[Token, Path]
) -> list[Sound]:
    """Return the sounds that start before the film ends, in order."""
    sounds, end = [], shots[-1].frames.stop
    for shot in shots if files else ():
        requests = shot.notes.sound_requests
        sounds += [Sound(files[word], shot.first + frame, word) for word, frame in requests]
        if requests and shot.first + requests[-1].frame >= end:
            problem = "the film ends before this starts. Add a 'wait' after it."
            notice(script.remark(requests[-1].word, problem))
    return sorted((one for one in sounds if one.frame < end), key=lambda one: one.frame)


def soundtrack_of(film: Film, numbers: Sequence[int]) -> Soundtrack | None:
    """Return the music, and the sounds that start among these frames."""
    settings = film.settings
    music = Music(settings.music, settings.music_from) if settings.music else None
    cues = [
        SoundCue(sound.file, bisect_left(numbers, sound.frame) / settings.fps)
        for sound in film.sounds
        if numbers[0] <= sound.frame <= numbers[-1]
    ]
    return Soundtrack(music, cues) if music or cues else None
