"""Notices about the sizes that outputs came out at."""

from collections.abc import Sequence

from scrollrender.film.model import Film
from scrollrender.messages.notices import notice
from scrollrender.output.writer import Written


def mention_sizes(film: Film, written: Sequence[Written]) -> None:
    settings, view = film.settings, film.shots[0].framing.view
    for output, _, (width, height) in written:
        usual = output.format.default_scale(view)
        is_large = max(width, height) > 1920 or min(width, height) > 1080
        if is_large and usual > 1 and not (settings.scale or settings.size or settings.xray):
            notice(
                f"{output.path}: the default scale makes it {width}x{height}. "
                "For an exact size, use --size, as in --size 1080p."
            )
        if not output.format.is_video or settings.quality == "lossless":
            continue
        if settings.size and settings.size != (width, height):
            notice(f"{output.path}: video needs an even size, so it is padded to {width}x{height}.")
        # A scale that was chosen to suit the art is nothing to complain of.
        scale = film.shots[0].framing.scale or usual
        if scale % 2 and (settings.scale or settings.view or not settings.size):
            notice(f"{output.path}: video smears colour at an odd scale. Use an even one.")
