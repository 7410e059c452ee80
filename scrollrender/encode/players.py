"""Choosing what gives a film's frames: its own player, or the x-ray."""

from typing import TYPE_CHECKING, Protocol

from scrollrender.film.model import Film
from scrollrender.film.player import play_film
from scrollrender.output.sink import StreamInfo
from scrollrender.pixels.frame import Frame

if TYPE_CHECKING:
    from scrollrender.workbench.inspector import Inspector


class Player(Protocol):
    info: StreamInfo

    def frame(self, number: int) -> Frame: ...


def player_for(film: Film, threads: int = 1) -> Player:
    return inspector_for(film, xray=True) if film.settings.xray else play_film(film, threads)


def inspector_for(film: Film, *, xray: bool) -> "Inspector":
    from scrollrender.workbench.inspector import inspect_film  # Few runs need its modules.

    return inspect_film(film, xray=xray)
