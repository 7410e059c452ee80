"""How large an output may be, and what it may not give up."""

from collections.abc import Set
from typing import NamedTuple

from scrollrender.film.model import Film
from scrollrender.pixels.geometry import Size
from scrollrender.settings.presets import LEAST_SIZES


class Allowance(NamedTuple):
    bytes: int | None
    given: Set[str]  # The settings that were given outright, and not by a preset.
    least_size: Size = (1, 1)

    def for_stills(self) -> int | None:
        """Return the limit for outputs that cannot shrink, which a preset's is not meant for."""
        return self.bytes if "max_size" in self.given else None


def allowance_of(film: Film) -> Allowance:
    settings = film.settings
    return Allowance(settings.max_size, film.given, LEAST_SIZES.get(settings.preset or "", (1, 1)))
