"""Notices about outputs that may not be what their author expects."""

from collections.abc import Sequence

from scrollrender.encode.jobs import Job
from scrollrender.film.model import Film
from scrollrender.messages.notices import notice
from scrollrender.output.writer import Written


def mention_single_frame(job: Job) -> None:
    film = job.film
    if len(film) > 1 or not any(output.format.moves for output in job.outputs):
        return
    if film.settings.whole:
        notice(f"{film.file}: nothing in it is animated, so there is only one frame.")
    else:
        notice(f"{film.file}: its script makes only one frame. Add a move, or 'tour'.")


def mention_lost_sound(job: Job, *, is_whole_film: bool) -> None:
    music, sounds = job.film.settings.music, job.film.sounds
    lost = "the music is"
    if sounds:
        lost = "the music and the sounds are" if music else "the sounds are"
    for output in job.outputs if music or sounds else ():
        if not output.format.is_video and (is_whole_film or output.format.moves):
            notice(f"{output.path}: only MP4, WebM and MOV hold sound, so {lost} left out.")


def mention_sizes(film: Film, written: Sequence[Written]) -> None:
    settings, scale = film.settings, film.shots[0].framing.scale
    for output, _, (width, height), *_ in written:
        is_large = max(width, height) > 1920 or min(width, height) > 1080
        if is_large and scale > 1 and not (settings.scale or settings.size or settings.xray):
            notice(
                f"{output.path}: the default scale makes it {width}x{height}. "
                "For an exact size, use --size, as in --size 1080p."
            )
        if not output.format.is_video or settings.quality == "lossless":
            continue
        if settings.size and settings.size != (width, height):
            notice(f"{output.path}: video needs an even size, so it is padded to {width}x{height}.")
        # A scale that was chosen to suit the art is nothing to complain of.
        if scale % 2 and (settings.scale or settings.view or not settings.size):
            notice(f"{output.path}: video smears colour at an odd scale. Use an even one.")
