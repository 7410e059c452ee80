"""Timelines for a level that is only a size and some places."""

from fractions import Fraction
from pathlib import Path

from scrollrender.levels.model import Level, Parallax, Place, Sprite
from scrollrender.pixels.geometry import Rect
from scrollrender.script.parser import parse_script
from scrollrender.script.performing import perform_script
from scrollrender.shot.framing import Framing

HERO = Sprite(0, ())
PLACES = [
    Place("boss", (500, 300), ((480, 280), (520, 320))),
    Place("Secret Room", (900, 100), ((900, 100),), aliases=("cave",)),
    Place("moon", (400, 200), ((400, 200),), parallax=Parallax((0.5, 1), (0, 0))),
    Place("hero", (200, 200), ((200, 184), (216, 200)), level_object=HERO),
    Place("route", (200, 200), ((200, 200), (206, 200), (206, 204)), is_route=True),
]


def timeline(text, size=(2000, 1000), view=(100, 80), fps=50, **framing):
    level = Level("level", Path("level.tmx"), Rect(0, 0, *size), [], PLACES)
    return perform_script(
        parse_script(text, "path.scroll", Path()),
        level,
        [],
        Framing(view, **framing),
        Fraction(fps),
    )[0]


def positions(text, **options):
    return [tuple(row) for row in timeline(text, **options).camera.tolist()]
