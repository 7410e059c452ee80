"""The film as it last opened without a mistake, and what is wrong with it since.

One thread makes all calls, so nothing here is locked.
"""

from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from scrollrender.encode.players import Player, player_for
from scrollrender.film.model import Film
from scrollrender.film.shelf import Shelf
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import collected_notices, muted
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import channels
from scrollrender.preview.job import PreviewJob
from scrollrender.preview.outline import mistakes_of, outline
from scrollrender.stills.areas import level_overview

MAP_PX = 4096


class Showing(NamedTuple):
    film: Film
    player: Player
    outline: dict[str, Any]


class ViewedFrame(NamedTuple):
    frame: Frame  # Its `size` is always given.
    shot: int
    view: tuple[float, float, float, float]  # Left, top, width and height, in level pixels.


class Session:
    def __init__(self, job: PreviewJob, text: str) -> None:
        self._job, self._text, self._shelf = job, text, Shelf()
        self._showing: Showing | None = None
        self._version = self._art_version = 0
        self.files: frozenset[Path] = frozenset([job.file])
        self.state: dict[str, Any] = {}

    def show(self, text: str) -> dict[str, Any]:
        """Open the film with this script, and return the state. A mistake keeps the last film."""
        self._text, sources = text, self._job.sources(text)
        error: ScrollRenderError | None = None
        with collected_notices() as notices:
            try:
                film = self._job.open(sources, self._shelf, silent=True).unenlarged()
                self._showing = Showing(film, player_for(film), outline(film))
            except ScrollRenderError as caught:
                error = caught
            except MemoryError:
                error = ScrollRenderError("out of memory. Try a shorter path or a smaller view.")
        # The last good film's files are still watched, since one of them may be what broke.
        used = self._showing.film.files if self._showing else ()
        read = {self._job.file, *used, *sources.contents, *sources.absent}
        self.files = frozenset(read - {self._job.script_file} or read)  # The page has the script.
        self._version += 1
        self.state = {
            "version": self._version,
            "art_version": self._art_version,
            "film": self._showing and self._showing.outline,
            "error": error and str(error),
            "mistakes": mistakes_of(error) if error else [],
            "notices": notices,
        }
        return self.state

    def reload(self) -> None:
        """Open the film again from its files, after a level or its art was saved."""
        self._shelf = Shelf()
        self._art_version += 1
        self.show(self._text)

    def _shown(self) -> Showing:
        if not self._showing:
            raise ScrollRenderError(self.state.get("error") or "nothing is open yet.")
        return self._showing

    def frame(self, number: int, widest: int) -> ViewedFrame:
        """Return this frame, or the nearest that exists, thinned to at most `widest` columns."""
        film, player, _ = self._shown()
        number = min(max(number, 0), len(film) - 1)
        with muted():
            frame = player.frame(number)
        step = -(-frame.pixels.shape[1] // max(widest, 1))
        thinned = Frame(frame.pixels[::step, ::step], frame.palette).colours()
        moment = film.moment(number)
        shot = film.shots_at(moment)[-1]
        film_shot = film.shots[shot]
        at = moment - film_shot.first
        width, height = np.divide(film_shot.framing.extent, film_shot.timeline.zoom[at]).tolist()
        x, y = film_shot.centres(film_shot.timeline.exact_camera[at]).tolist()
        picture = Frame(thinned, None, frame.scale * step, player.info.size)
        return ViewedFrame(picture, shot, (x - width / 2, y - height / 2, width, height))

    def map_png(self, shot: int) -> bytes:
        film = self._shown().film
        with muted():
            colours = level_overview(film.shot(min(max(shot, 0), len(film.shots) - 1)), MAP_PX)
        stream = BytesIO()
        Image.fromarray(channels(colours)).save(stream, "PNG", compress_level=1)
        return stream.getvalue()
