"""The whole level, with the camera's path and times, the actors' ways and the named places."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from scrollrender.film.model import Film, FilmShot
from scrollrender.levels.model import Place
from scrollrender.messages.notices import notice
from scrollrender.overlays.labels import label_image, time_label
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.colours import BLACK, WHITE, pack, unpack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.rgba import channels, from_channels
from scrollrender.settings.limits import IMAGE_PIXELS
from scrollrender.stills.areas import level_overview, shrinkage
from scrollrender.stills.canvas import PAPER

PATH_COLOUR = pack(255, 64, 160)
WAY_COLOUR = pack(64, 255, 240)
PLACE_COLOUR = pack(255, 214, 64)
LONGEST_SIDE = 8192
SMALL_SIDE = 1024  # Up to this size a level is doubled, so that labels hide less of it.
MOST_POINTS = 20_000
MOST_LABELS = 500
MOST_TICKS = 40
GAP = 8


class LevelPen:
    """Draws on a level's picture. Unlike a Canvas, it takes the level's coordinates."""

    def __init__(self, picture: Image.Image, bounds: Rect, scale: float) -> None:
        self.picture = picture
        self._bounds = bounds
        self._scale = scale
        self._draw = ImageDraw.Draw(picture)
        self._taken: list[Rect] = []

    def _pixels(self, points: Floats) -> list[tuple[int, int]]:
        scaled = np.floor((points - self._bounds.corner) * self._scale).clip(-(1 << 20), 1 << 20)
        return [(int(x), int(y)) for x, y in scaled]

    def line(self, points: Floats, colour: int, width: int) -> None:
        for shade, thickness in ((BLACK, width + 2), (colour, width)):
            self._draw.line(self._pixels(points), unpack(shade), thickness)

    def dot(self, point: Floats, colour: int, radius: int) -> None:
        [(x, y)] = self._pixels(point[None])
        self._draw.ellipse(
            (x - radius, y - radius, x + radius, y + radius), unpack(colour), "black"
        )

    def label(self, point: Floats, text: str, colour: int) -> None:
        """Write a label above or below the point. Leave it out if there is no room."""
        [(x, y)] = self._pixels(point[None])
        label = label_image(text, colour)
        left = max(min(x - label.width // 2, self.picture.width - label.width), 0)
        for step in (-1, 0, -2, 1):
            box = Rect.at(left, y + step * label.height + (-6 if step < 0 else 7), *label.size)
            if 0 <= box.top <= self.picture.height - label.height and not any(
                box.overlaps(one) for one in self._taken
            ):
                self.picture.paste(label, box.corner, label)
                self._taken.append(box)
                return


def path_map(film: Film) -> Frame:
    """Draw a map of each of the film's shots, one below the other."""
    pictures: list[Image.Image] = []
    for number in range(len(film.shots)):
        pictures.append(_shot_map(film, number))
        width = max(one.width for one in pictures)
        height = sum(one.height + GAP for one in pictures) - GAP
        IMAGE_PIXELS.check(width * height, film.file)
    sheet = Image.new("RGB", (width, height), unpack(PAPER)[:3])
    top = 0
    for picture in pictures:
        sheet.paste(picture, (0, top))
        top += picture.height + GAP
    return Frame(from_channels(np.asarray(sheet)))


def _shot_map(film: Film, number: int) -> Image.Image:
    shot, film_shot = film.shot(number), film.shots[number]
    level = shot.level
    if (shrunk := shrinkage(level.bounds, LONGEST_SIDE)) > 1:
        notice(f"{level.file}: its map is drawn at 1/{shrunk} of its size.")
    times = 2 if max(level.size) <= SMALL_SIDE else 1
    overview = Frame(level_overview(shot, LONGEST_SIDE)).enlarged(times).pixels
    pen = LevelPen(Image.fromarray(channels(overview)), level.bounds, times / shrunk)
    places = [place for place in level.places if place.name]
    if len(places) > MOST_LABELS:
        notice(f"{level.file}: its map shows the first {MOST_LABELS} of its named places.")
    _draw(pen, film_shot, places[:MOST_LABELS], film.settings.fps)
    return pen.picture


def _draw(pen: LevelPen, film_shot: FilmShot, places: Sequence[Place], fps: Fraction) -> None:
    timeline = film_shot.timeline
    centres = film_shot.centres(timeline.exact_camera)
    for place in places:
        if place.is_route:
            pen.line(np.array(place.outline), PLACE_COLOUR, 1)
    stride = len(timeline) // MOST_POINTS + 1
    for start, stop in pairwise([0, *np.flatnonzero(timeline.cuts[1:]) + 1, len(timeline)]):
        pen.line(centres[[*range(start, stop, stride), stop - 1]], PATH_COLOUR, 3)
    for actor in timeline.actors:
        pen.line(np.concatenate([actor.feet[::stride], actor.feet[-1:]]), WAY_COLOUR, 3)
        pen.dot(actor.feet[-1], WAY_COLOUR, 4)
    for place in places:
        pin = np.array(place.outline[0] if place.is_route else place.centre)
        pen.dot(pin, PLACE_COLOUR, 3)
        pen.label(pin, place.name, PLACE_COLOUR)
    for actor in timeline.actors[:MOST_LABELS]:
        pen.label(actor.feet[-1], actor.name, WAY_COLOUR)
    for first, last in _stays(centres, film_shot.frames, fps):
        times = dict.fromkeys(time_label(film_shot.first + frame, fps) for frame in (first, last))
        pen.dot(centres[first], WHITE, 4)
        pen.label(centres[first], "-".join(times), WHITE)


def _stays(centres: Floats, shot: range, fps: Fraction) -> Iterator[tuple[int, int]]:
    """Yield the first and last frame of each stay, among the shot's ends and whole seconds."""
    seconds = range(int(shot.start / fps) + 1, int(shot[-1] / fps) + 1)
    ticks = [round(second * fps) for second in seconds[:: len(seconds) // MOST_TICKS + 1]]
    frames = sorted({frame - shot.start for frame in (shot.start, *ticks, shot[-1])})
    first = frames[0]
    for frame, following in pairwise(frames):
        if np.abs(centres[following] - centres[first]).max() > 1:
            yield first, frame
            first = following
    yield first, frames[-1]
