"""A time-lapse's frames: which version each shows, its caption, and the outline of what is new."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from scrollrender.encode.spool import Spool
from scrollrender.overlays.fonts import Font
from scrollrender.overlays.labels import one_line
from scrollrender.overlays.titles import Title, draw_title
from scrollrender.pixels.arrays import Bytes, Flags
from scrollrender.pixels.colours import BLACK, pack, unpack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import channels, from_channels
from scrollrender.stills.canvas import FAINT, INK, PAPER
from scrollrender.timelapse.layout import CAPTION_ROWS, LapseLayout
from scrollrender.timelapse.versions import Caption

OUTLINE_COLOUR = pack(255, 214, 64)
LAST_HOLD = 0.1  # The share of the film that the last version gets on top of its turn.
CELL = 6  # Changes are outlined in squares of this many outline widths.
MARGIN, LINE_PITCH = 4, 13  # These are in the font's pixels.
LONGEST_SUBJECT = 300


class LapseMoment(NamedTuple):
    """What one frame shows."""

    version: int
    compared_with: int | None  # What differs from this version is outlined.


def schedule(versions: int, length: int) -> list[LapseMoment]:
    """Give each version an equal turn, outlined for its first half. End on the last, plain."""
    hold = min(round(length * LAST_HOLD), max(length - versions, 0))
    turns = min(versions, length)
    chosen = np.linspace(versions - 1, 0, turns).round().astype(int)[::-1].tolist()
    moments = []
    for turn, version in enumerate(chosen):
        frames = (turn + 1) * (length - hold) // turns - turn * (length - hold) // turns
        outlined = (frames + 1) // 2 if turn else 0
        moments += [LapseMoment(version, chosen[turn - 1])] * outlined
        moments += [LapseMoment(version, None)] * (frames - outlined)
    last = LapseMoment(versions - 1, None)
    moments += [last] * hold
    moments[-1] = last
    return moments


class LapsePainter:
    """It makes a moment's frame from the spooled pictures. With no font, there are no captions."""

    def __init__(
        self, spool: Spool, captions: Sequence[Caption], layout: LapseLayout, font: Font | None
    ) -> None:
        self._spool, self._captions, self._layout, self._font = spool, captions, layout, font
        self.frame = lru_cache(1)(self._frame)

    def _frame(self, moment: LapseMoment) -> Frame:
        layout, picture = self._layout, self._spool.pixels(moment.version)
        canvas = Image.new("RGB", layout.size, unpack(PAPER)[:3])
        canvas.paste(Image.fromarray(picture), layout.place.corner)
        if moment.compared_with is not None:
            _outline_changes(canvas, picture, self._spool.pixels(moment.compared_with), layout)
        if self._font:
            _write_caption(canvas, self._captions[moment.version], self._font, layout)
        return Frame(from_channels(np.asarray(canvas)))


def _outline_changes(canvas: Image.Image, new: Bytes, old: Bytes, layout: LapseLayout) -> None:
    """Draw a bright line with a dark edge around the squares in which the pictures differ."""
    width, cell = layout.lettering, CELL * layout.lettering
    changed = from_channels(new) != from_channels(old)
    rows, columns = changed.shape
    cells = np.logical_or.reduceat(changed, np.arange(0, rows, cell), axis=0)
    cells = np.logical_or.reduceat(cells, np.arange(0, columns, cell), axis=1)
    inside = np.zeros(layout.size[::-1], np.bool_)
    left, top, right, bottom = layout.place
    inside[top:bottom, left:right] = cells.repeat(cell, 0).repeat(cell, 1)[:rows, :columns]
    for colour, reach in ((BLACK, 3 * width), (OUTLINE_COLOUR, 2 * width)):
        canvas.paste(unpack(colour)[:3], mask=Image.fromarray(_grown(inside, reach) & ~inside))


def _grown(mask: Flags, reach: int) -> Flags:
    grown = mask.copy()
    for view in (grown, grown.T):
        for _ in range(reach):
            view[1:] |= view[:-1]
            view[:-1] |= view[1:]
    return grown


def printable(subject: str) -> str:
    """Return a subject on one line, with no control characters."""
    return "".join(filter(str.isprintable, one_line(subject)))[:LONGEST_SUBJECT]


def _write_caption(canvas: Image.Image, caption: Caption, font: Font, layout: LapseLayout) -> None:
    unit = layout.lettering
    times = max(unit * MARGIN * 2 // font.em, 1)  # A finer font is enlarged less.
    room = (canvas.width - 2 * MARGIN * unit) // times
    top = canvas.height - (CAPTION_ROWS - MARGIN) * unit
    for row, (text, colour) in enumerate(((caption.date, FAINT), (caption.subject, INK))):
        if line := _shortened(printable(text), font, room):
            label = Image.fromarray(channels(draw_title(Title(line, font, colour), (line,))))
            size = label.width * times, label.height * times
            label = label.resize(size, Image.Resampling.NEAREST)
            canvas.paste(label, (MARGIN * unit, top + row * LINE_PITCH * unit), label)


def _shortened(text: str, font: Font, room: int) -> str:
    face = font.face()
    if face.getlength(text) <= room:
        return text
    cut = bisect_left(range(len(text)), True, key=lambda n: face.getlength(f"{text[:n]}...") > room)
    return f"{text[: max(cut - 1, 0)].rstrip()}..."
