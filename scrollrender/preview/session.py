"""The film as it last opened without a mistake, and what is wrong with it since.

One thread makes all calls, so nothing here is locked.
"""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
from PIL import Image

from scrollrender.encode.players import Player, player_for
from scrollrender.film.model import Film
from scrollrender.film.shelf import Shelf
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import collected_notices, muted
from scrollrender.pixels.colours import CLEAR
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import channels
from scrollrender.preview.job import PreviewJob, refuse_other_level
from scrollrender.preview.listening import sound_seconds
from scrollrender.preview.outline import mistakes_of, outline
from scrollrender.stills.areas import level_overview

MAP_PX = 4096
FADED = 0.1  # A frame with less of its brightness than this shows next to nothing.
MOST_MARKED_ACTORS = 100


class Showing(NamedTuple):
    film: Film
    player: Player
    outline: dict[str, Any]


class ViewedFrame(NamedTuple):
    frame: Frame  # Its `size` is always given.
    shot: int
    view: tuple[float, float, float, float]  # Left, top, width and height, in level pixels.
    feet: list[list[float]]  # Those of each actor.
    is_faded: bool


class Session:
    """It opens its film only when that is first asked for."""

    def __init__(self, job: PreviewJob, text: str) -> None:
        self._job, self.text = job, text
        self._showing: Showing | None = None
        self.files: frozenset[Path] = frozenset([job.file])
        self.state: dict[str, Any] = {}
        self._forget_files()

    def show(self, text: str) -> dict[str, Any]:
        """Open the film with this script, and return the state. A mistake keeps the last film."""
        if text != self.text or not self.state:
            self._open(text)
        return self.state

    def reload(self) -> None:
        """Open the film again from its files, after a level or its art was saved."""
        self._forget_files()
        if self.state:
            self._open(self.text)

    def rewrite(
        self, text: str, change: Callable[[Film], str], check: Callable[[Film], None]
    ) -> str:
        """Return the text after a change that is made on the map, and show it.

        The change is refused if it would bring in a mistake, or if `check` objects to its film.
        """
        if self.show(text)["error"]:
            raise ScrollRenderError("The map shows an earlier script. Mend the mistakes first.")
        before, changed = (self._showing, self.state), change(self.film)
        try:
            if (state := self.show(changed))["error"]:
                why = next((one["message"] for one in state["mistakes"]), state["error"])
                raise ScrollRenderError(
                    f"Nothing was changed, as the script would then fail: {why}"
                )
            check(self.film)
        except ScrollRenderError:
            self.text, (self._showing, self.state) = text, before
            raise
        return changed

    @property
    def film(self) -> Film:
        return self._shown().film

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
        at, timeline = moment - film_shot.first, film_shot.timeline
        width, height = np.divide(film_shot.framing.extent, timeline.zoom[at]).tolist()
        x, y = film_shot.centres(timeline.exact_camera[at]).tolist()
        return ViewedFrame(
            Frame(thinned, None, frame.scale * step, player.info.size),
            shot,
            (x - width / 2, y - height / 2, width, height),
            [actor.feet[at].round(1).tolist() for actor in timeline.actors[:MOST_MARKED_ACTORS]],
            bool(timeline.brightness[at] < FADED),
        )

    def map_png(self, shot: int) -> bytes:
        film = self.film
        with muted():
            shown = film.shot(min(max(shot, 0), len(film.shots) - 1))
            colours = level_overview(shown, MAP_PX, CLEAR)
        stream = BytesIO()
        Image.fromarray(channels(colours)).save(stream, "PNG", compress_level=1)
        return stream.getvalue()

    def _forget_files(self) -> None:
        # Versions are random, so that a tab cannot mistake a new server's for those it has seen.
        self._shelf, self.art_version = Shelf(), uuid4().hex
        self._sound_seconds = cache(sound_seconds)

    def _open(self, text: str) -> None:
        self.text, sources = text, self._job.sources(text)
        error: ScrollRenderError | None = None
        with collected_notices() as notices:
            try:
                refuse_other_level(self._job, text)
                film = self._job.open(sources, self._shelf).unenlarged()
                self._showing = Showing(film, player_for(film), outline(film, self._sound_seconds))
            except ScrollRenderError as caught:
                error = caught
            except MemoryError:
                error = ScrollRenderError("out of memory. Try a shorter path or a smaller view.")
        # The last good film's files are still watched, since one of them may be what broke.
        used = self._showing.film.files if self._showing else ()
        read = {self._job.file, *used, *sources.contents, *sources.absent}
        self.files = frozenset(read - {self._job.script_file} or read)  # The page has the script.
        self.state = {
            "version": uuid4().hex,
            "art_version": self.art_version,
            "text": text,
            "film": self._showing and self._showing.outline,
            "error": error and str(error),
            "mistakes": mistakes_of(error) if error else [],
            "notices": notices,
        }

    def _shown(self) -> Showing:
        error = self.show(self.text)["error"]
        if not self._showing:
            raise ScrollRenderError(error)
        return self._showing
