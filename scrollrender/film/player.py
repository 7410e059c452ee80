"""Playing a film: its shots, the transitions between them, and the titles above."""

import math
from contextlib import nullcontext
from typing import TYPE_CHECKING, NamedTuple

from scrollrender.film.model import Film, forecast_film
from scrollrender.messages.notices import muted
from scrollrender.output.sink import StreamInfo
from scrollrender.pixels.colours import pack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import round_half_up
from scrollrender.pixels.mixing import mixed_frames
from scrollrender.pixels.veils import mixed_veil
from scrollrender.pixels.wiping import wiped_frames
from scrollrender.rendering.baked_shot import BakedShot, bake_shot
from scrollrender.rendering.drawing_ahead import ShotPlayer
from scrollrender.rendering.forecast import has_one_palette, usual_colours
from scrollrender.shot.sight import shows_bars

if TYPE_CHECKING:
    from scrollrender.overlays.painting import OverlayPainter


class _Darkened(NamedTuple):
    """A frame whose fade has darkened it, and has yet to add its colour."""

    frame: Frame
    brightness: float
    veil: int


class FilmPlayer:
    """It gives any frame, in any order. Only the shots that are on are kept baked."""

    def __init__(
        self,
        film: Film,
        info: StreamInfo,
        first: BakedShot,
        painter: "OverlayPainter | None",
        threads: int,
    ) -> None:
        self.info, self._film, self._painter, self._threads = info, film, painter, threads
        self._players, self._baked_before = {0: ShotPlayer(first, threads)}, {0}
        self._is_one_shot = not film.is_composed

    def frame(self, number: int) -> Frame:
        if self._is_one_shot:
            return self._finished(self._shot_frame(0, number), 0, number)
        film = self._film
        moment = film.moment(number)
        on = film.shots_at(moment)
        self._players = {shot: one for shot, one in self._players.items() if shot in on}
        *leaving, new = (self._shot_frame(shot, moment) for shot in on)
        if not leaving:
            return self._finished(new, on[-1], moment)
        (old,), latest = leaving, film.shots[on[-1]]
        share = (moment - latest.first + 1) / (latest.dissolve + 1)
        if latest.transition == "wipe":
            step = math.gcd(*(film.shots[shot].framing.scale for shot in on))
            width, _ = self.info.size
            return wiped_frames(
                self._finished(old, on[0], moment),
                self._finished(new, on[-1], moment),
                step * round_half_up(share * width / step),
            )
        mixed = _Darkened(
            mixed_frames(old.frame, new.frame, share),
            old.brightness + (new.brightness - old.brightness) * share,
            mixed_veil(old.veil, new.veil, share),
        )
        return self._finished(mixed, on[-1], moment)

    def _finished(self, darkened: _Darkened, shot: int, moment: int) -> Frame:
        """Paint the overlays, and lay the fade's colour over them and the picture alike."""
        frame, brightness, veil = darkened
        if self._painter:
            # An image keeps the first shot's scale, so that a cut does not change its size.
            grey, scale = round_half_up(255 * brightness), self._film.shots[0].framing.scale
            frame = self._painter.paint(frame, moment, pack(grey, grey, grey), scale)
        return self._players[shot].renderer.with_veil(frame, veil)

    def _shot_frame(self, shot: int, moment: int) -> _Darkened:
        """Return the shot's frame at this moment, and how far it has faded."""
        if shot not in self._players:
            with muted() if shot in self._baked_before else nullcontext():
                self._players[shot] = ShotPlayer(bake_shot(self._film.shot(shot)), self._threads)
            self._baked_before.add(shot)
        film_shot = self._film.shots[shot]
        number, timeline = moment - film_shot.first, film_shot.timeline
        return _Darkened(
            self._players[shot].darkened(number),
            float(timeline.brightness[number]),
            int(timeline.veil[number]),
        )


def play_film(film: Film, threads: int = 1) -> FilmPlayer:
    """With more threads, slow frames that are asked for in turn are drawn ahead."""
    baked, info, painter = bake_shot(film.shot()), forecast_film(film), None
    if len(film.shots) == 1:
        info = info._replace(
            usual_colours=usual_colours(baked),
            one_palette=has_one_palette(baked) and not film.overlays,
            one_scale=not (baked.shot.framing.smooth or shows_bars(baked.shot) or film.overlays),
        )
    if film.overlays:
        from scrollrender.overlays.painting import OverlayPainter

        painter = OverlayPainter(film.overlays, info.size, info.fps)
    return FilmPlayer(film, info, baked, painter, threads)
