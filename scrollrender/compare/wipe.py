"""Animating a comparison: a line sweeps back and forth between the old picture and the new."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from scrollrender.compare.films import Comparison
from scrollrender.compare.panels import (
    CHANGED,
    LARGEST_PANEL,
    MARGIN,
    MOST_REMARK_LINES,
    TITLE_HEIGHT,
    busiest_window,
    overview,
    region_crops,
    same_size,
)
from scrollrender.compare.regions import SIDES, Region
from scrollrender.messages.notices import notice
from scrollrender.overlays.labels import LETTER_WIDTH
from scrollrender.pixels.arrays import Bytes, Colours
from scrollrender.pixels.geometry import Rect, Size
from scrollrender.pixels.rgba import channels
from scrollrender.stills.canvas import FAINT, INK, LINE_HEIGHT, Canvas

FPS = 25
SWEEP_FRAMES, REST_FRAMES = 20, 12
MOST_WIPES = 12
SMALLEST_STAGE = (320, 128)


class _Subject(NamedTuple):
    """Two pictures of one size, with the words that go below them."""

    before: Colours
    after: Colours
    caption: str
    mark: Rect | None = None


def wipe_frames(comparison: Comparison) -> Iterator[Bytes]:
    """Yield RGB frames that wipe over each region in turn, the largest first."""
    subjects = _subjects(comparison)
    width = max(SMALLEST_STAGE[0], *(one.before.shape[1] for one in subjects))
    height = max(len(one.before) for one in subjects)
    remarks = " ".join(comparison.remarks())
    captions = [
        textwrap.wrap(
            f"{one.caption} {remarks}", width // LETTER_WIDTH, max_lines=MOST_REMARK_LINES
        )
        for one in subjects
    ]
    caption_height = max(map(len, captions)) * LINE_HEIGHT
    size = width + 2 * MARGIN, TITLE_HEIGHT + height + caption_height + 2 * MARGIN
    there = [1.0] * REST_FRAMES + np.linspace(1, 0, SWEEP_FRAMES).tolist()
    for subject, lines in zip(subjects, captions, strict=True):
        for old_share in [*there, *(1 - share for share in there)]:
            canvas = Canvas(size)
            _draw_wipe(canvas, subject, old_share, (width, height))
            for row, line in enumerate(lines):
                canvas.text(line, MARGIN, TITLE_HEIGHT + height + MARGIN + row * LINE_HEIGHT, FAINT)
            yield channels(canvas.frame().colours())[..., :3]


def _subjects(comparison: Comparison) -> list[_Subject]:
    if regions := comparison.level.regions:
        return _close_ups(regions)
    if comparison.differs and comparison.changed_frames:
        number = comparison.most_changed_frame
        before, after = same_size(*comparison.pictures(number))
        caption = f"Frame {number}."
    else:
        before, after = (overview(comparison.level, side, LARGEST_PANEL[0])[1] for side in SIDES)
        caption = "The whole level." if comparison.differs else "The levels look the same."
    left, top, right, bottom = busiest_window(before != after)
    return [_Subject(before[top:bottom, left:right], after[top:bottom, left:right], caption)]


def _close_ups(regions: list[Region]) -> list[_Subject]:
    shown = regions[:MOST_WIPES]
    if len(shown) < len(regions):
        notice(f"the wipe shows the {len(shown)} largest of {len(regions):,} changed regions.")
    sizes = [(one.area.width + 64, one.area.height + 64) for one in shown]
    width, height = np.max(sizes, axis=0).clip(SMALLEST_STAGE, LARGEST_PANEL).tolist()
    subjects = []
    for number, region in enumerate(shown, 1):
        crop, before, after = region_crops(region, (width, height))
        mark = region.area.within(crop).moved(-crop.left, -crop.top)
        subjects.append(_Subject(before, after, f"{number} of {len(regions):,}: {region}.", mark))
    return subjects


def _draw_wipe(canvas: Canvas, subject: _Subject, old_share: float, stage: Size) -> None:
    """Draw the old picture left of the line and the new one right of it, and label what shows."""
    height, width = subject.before.shape
    x, y = MARGIN + (stage[0] - width) // 2, TITLE_HEIGHT + (stage[1] - height) // 2
    split = round(old_share * width)
    canvas.paste(np.hstack([subject.before[:, :split], subject.after[:, split:]]), x, y)
    if subject.mark:
        left, top, right, bottom = subject.mark.moved(x, y)
        canvas.outline(Rect(left - 2, top - 2, right + 2, bottom + 2), CHANGED)
    if split > 0:
        canvas.text("Before", MARGIN, 6)
    if split < width:
        canvas.text("After", MARGIN + stage[0] - len("After") * LETTER_WIDTH, 6)
    if 0 < split < width:
        canvas.fill(Rect.at(x + split, y - 3, 1, height + 6), INK)
