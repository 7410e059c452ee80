"""The background, and the sky: a gradient that the copper writes into COLOR00, line by line."""

import numpy as np

from scrollrender.amiga import copper
from scrollrender.amiga.display import FIRST_LINE, chunky_lanes, scan_frame
from scrollrender.amiga.memory import chip_ram
from scrollrender.bake.colouring import Backdrop, in_gamut
from scrollrender.bake.rules import BakeRules
from scrollrender.pixels.arrays import Colours, Ints
from scrollrender.pixels.colours import BLACK, CLEAR
from scrollrender.pixels.rgba import channels, from_channels, over
from scrollrender.shot.model import Shot

MOST_BANDS = 32  # This limit applies when each band takes a palette entry.


def background_of(shot: Shot) -> int:
    """Return the colour that lies behind the shot's layers. Transparency counts as black."""
    choices = (shot.settings.background, shot.level.background, BLACK)
    chosen = next(one for one in choices if one is not None)
    return int(over(np.array([chosen], np.uint32), BLACK)[0])


def make_backdrop(shot: Shot, rules: BakeRules) -> Backdrop:
    settings, level = shot.settings, shot.level
    background = in_gamut(np.array([background_of(shot)], np.uint32), rules.chipset)
    if shot.has_alpha:
        background = np.array([CLEAR], np.uint32)
    if not settings.sky:
        return Backdrop(background, background[:0])
    _, lines = level.size if shot.stitched else shot.inner_view
    colours = in_gamut(_gradient(settings.sky, lines, banded=rules.by_palette), rules.chipset)
    return Backdrop(background, _scan_sky(sky_copper_list(colours), lines))


def _gradient(stops: tuple[int, ...], lines: int, *, banded: bool) -> Colours:
    """Return a colour for each line, from the first stop at the top to the last at the bottom."""
    along = np.linspace(0, 1, lines)
    if banded:
        pairs = max(len(stops) - 1, 1)
        steps = (MOST_BANDS - 1) // pairs * pairs or MOST_BANDS - 1
        along = np.round(along * steps) / steps
    parts = channels(np.array(stops, np.uint32)).T
    return from_channels(
        np.stack(
            [np.interp(along, np.linspace(0, 1, len(stops)), part) + 0.5 for part in parts], axis=1
        )
    )


def sky_copper_list(colours: Colours) -> Ints:
    """Return a copper list with a WAIT and a MOVE for each line on which the colour changes."""
    changes = np.flatnonzero(np.diff(colours, prepend=0))
    copper_list = np.empty((len(changes), 2, 2), np.int64)
    copper_list[:, :, 0] = copper.WAIT, copper.COLOR00
    copper_list[:, 0, 1], copper_list[:, 1, 1] = FIRST_LINE + changes, colours[changes]
    return copper_list.reshape(-1, 2)


def _scan_sky(copper_list: Ints, lines: int) -> Colours:
    """Run the copper list on a screen with no bitplanes, and return each line's colour."""
    registers, backdrop = np.zeros(copper.REGISTER_COUNT, np.int64), np.zeros(lines, np.uint32)
    registers[copper.DIWSTRT] = FIRST_LINE << 16
    registers[copper.DIWSTOP] = FIRST_LINE + lines << 16
    lanes = chunky_lanes(0, 1, lines)
    scan_frame(chip_ram(0), copper_list, registers, lanes, lanes.view(np.int64), backdrop)
    return backdrop
