"""The command that lets the level choose the path."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from scrollrender.pixels.geometry import Point
from scrollrender.script.command import PLACE, Command, NameUse
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.performing import perform_plain
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import Target, WordCursor
from scrollrender.shot.framing import NEARLY_WHOLE
from scrollrender.shot.pace import Duration
from scrollrender.showcase.plan import Commission, plan_showcase
from scrollrender.showcase.wording import number

LOOPED = Duration(Fraction(6))  # A looped showcase's length, which the way back doubles.


@command("showcase")
@dataclass(frozen=True)
class Showcase(Command):
    start: Target | None
    duration: Duration | None

    sets_opening = True
    repeatable = False

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        start, duration = None, None
        while words:
            option = words.keyword("an option here", ("from", "in"))
            if (start if option == "from" else duration) is not None:
                raise Mistake(words.last, "give at most one 'from' and one 'in'.")
            if option == "from":
                start = words.target()
            else:
                duration = words.duration()
        return cls(word, start, duration)

    def names(self) -> Iterable[NameUse]:
        return [NameUse(self.start, PLACE)] if isinstance(self.start, Token) else []

    def perform(self, director: Director) -> None:
        width, height = director.extent

        def centre(camera: Point) -> Point:
            return camera[0] + width / 2, camera[1] + height / 2

        start = _started_camera(director) if self.start is None else director.aim(self.start)
        duration = self.duration or (LOOPED if director.framing.loops else None)
        has_shown_a_view = director.count > 1 and not director.never_moved
        zoom = director.zoom * director.framing.showcase_zoom
        view, reach = (width / zoom, height / zoom), director.reach_at(zoom)
        commission = Commission(
            level=director.level,
            layers=director.layers,
            view=view,
            least=centre(reach.least),
            most=centre(reach.most),
            fps=director.fps,
            zoom=zoom,
            may_zoom=director.may_zoom,
            start=centre(start) if start else None,
            showing=centre(director.camera) if has_shown_a_view else None,
            frames=None if duration is None else director.frames_in(duration),
            flatters=director.framing.suits_showcase,
            is_whole=bool(np.all(np.multiply(view, NEARLY_WHOLE) >= director.level.size)),
        )
        widening = [] if zoom == director.zoom else [f"zoom {number(zoom)}"]
        perform_plain(director, [*widening, *plan_showcase(commission)])


def _started_camera(director: Director) -> Point | None:
    """Return the camera's position, if `start` has moved it and no frame has followed."""
    unmoved = np.clip(director.reach_at(1.0).least, *director.reach)
    return None if director.count > 1 or (unmoved == director.camera).all() else director.camera
