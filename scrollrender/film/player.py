"""Playing a film: its shots, the dissolves between them, and the titles above."""

from contextlib import nullcontext
from typing import TYPE_CHECKING

from scrollrender.film.model import Film, forecast_film
from scrollrender.messages.notices import muted
from scrollrender.output.sink import StreamInfo
from scrollrender.pixels.colours import pack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import round_half_up
from scrollrender.pixels.mixing import mixed_frames
from scrollrender.rendering.baked_shot import bake_shot
from scrollrender.rendering.forecast import has_one_palette, usual_colours
from scrollrender.rendering.renderer import ShotRenderer

if TYPE_CHECKING:
    from scrollrender.overlays.painting import OverlayPainter


class FilmPlayer:
    """It gives any frame, in any order. Only the shots that are on are kept baked."""

    def __init__(
        self, film: Film, info: StreamInfo, first: ShotRenderer, painter: "OverlayPainter | None"
    ) -> None:
        self.info, self._film, self._painter = info, film, painter
        self._renderers, self._baked_before = {0: first}, {0}
        self._is_one_shot = not film.is_composed

    def frame(self, number: int) -> Frame:
        if self._is_one_shot:
            return self._renderers[0].frame(number)
        film = self._film
        moment = film.moment(number)
        on = film.shots_at(moment)
        self._renderers = {shot: one for shot, one in self._renderers.items() if shot in on}
        *leaving, (frame, brightness) = (self._shot_frame(shot, moment) for shot in on)
        latest = film.shots[on[-1]]
        for old_frame, old_brightness in leaving:
            share = (moment - latest.first + 1) / (latest.dissolve + 1)
            frame = mixed_frames(old_frame, frame, share)
            brightness = old_brightness + (brightness - old_brightness) * share
        if self._painter:
            # An image keeps the first shot's scale, so that a cut does not change its size.
            grey, scale = round_half_up(255 * brightness), film.shots[0].framing.scale
            frame = self._painter.paint(frame, moment, pack(grey, grey, grey), scale)
        return frame

    def _shot_frame(self, shot: int, moment: int) -> tuple[Frame, float]:
        """Return the shot's frame at this moment, and how far it has faded."""
        if shot not in self._renderers:
            with muted() if shot in self._baked_before else nullcontext():
                self._renderers[shot] = ShotRenderer(bake_shot(self._film.shot(shot)))
            self._baked_before.add(shot)
        film_shot = self._film.shots[shot]
        number = moment - film_shot.first
        return self._renderers[shot].frame(number), float(film_shot.timeline.brightness[number])


def play_film(film: Film) -> FilmPlayer:
    baked, info, painter = bake_shot(film.shot()), forecast_film(film), None
    if len(film.shots) == 1:
        info = info._replace(
            usual_colours=usual_colours(baked),
            one_palette=has_one_palette(baked) and not film.overlays,
        )
    if film.overlays:
        from scrollrender.overlays.painting import OverlayPainter

        painter = OverlayPainter(film.overlays, info.size, info.fps)
    return FilmPlayer(film, info, ShotRenderer(baked), painter)
