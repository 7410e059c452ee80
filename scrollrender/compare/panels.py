"""Drawing the old picture, the new one and their difference side by side."""

import textwrap
from collections.abc import Sequence

import numpy as np

from scrollrender.compare.levels import LevelChanges
from scrollrender.compare.regions import NEW, SIDES, Region
from scrollrender.messages.wording import counted
from scrollrender.overlays.labels import LETTER_WIDTH
from scrollrender.pixels.arrays import Colours, Flags
from scrollrender.pixels.colours import OPAQUE, pack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Rect, Size
from scrollrender.settings.limits import LEVEL_SIDE
from scrollrender.stills.areas import shrunk_area
from scrollrender.stills.canvas import FAINT, LINE_HEIGHT, PAPER, Canvas

CHANGED = pack(255, 0, 255)
LARGEST_PANEL = (640, 512)
MARGIN, TITLE_HEIGHT = 8, 22
NARROWEST_PANEL = len("Difference") * LETTER_WIDTH
MOST_ROWS = 6
MOST_REMARK_LINES = 8
OVERVIEW_PX = 2048


def same_size(*pictures: Colours) -> list[Colours]:
    shape = np.max([picture.shape for picture in pictures], axis=0)
    paddings = ([(0, extra) for extra in shape - picture.shape] for picture in pictures)
    return [
        np.pad(picture, padding, constant_values=PAPER)
        for picture, padding in zip(pictures, paddings, strict=True)
    ]


def busiest_window(changed: Flags) -> Rect:
    """Return the part of a picture that fits a panel and holds the most changed pixels."""
    height, width = np.minimum(changed.shape, LARGEST_PANEL[::-1]).tolist()
    x = _busiest_start(changed, width)
    y = _busiest_start(changed[:, x : x + width].T, height)
    return Rect.at(x, y, width, height)


def _busiest_start(changed: Flags, width: int) -> int:
    """Return where the columns with the most changes start. A tie puts the changes midway."""
    totals = np.convolve(changed.sum(axis=0), np.ones(width, np.int64), "valid")
    best = np.flatnonzero(totals == totals.max())
    return int(best[len(best) // 2])


def panels(old: Colours, new: Colours, box: Rect) -> Frame:
    """Draw before, after and difference. Large pictures are cut to where they differ most."""
    window = busiest_window(old != new)
    x, y, width, height = window.left, window.top, window.width, window.height
    old, new = old[y : y + height, x : x + width], new[y : y + height, x : x + width]
    marked = _marked(old, new)

    pitch = max(width, NARROWEST_PANEL) + MARGIN
    canvas = Canvas((3 * pitch + MARGIN, TITLE_HEIGHT + height + MARGIN))
    for column, (title, panel) in enumerate(
        (("Before", old), ("After", new), ("Difference", marked))
    ):
        canvas.text(title, MARGIN + column * pitch, 6, FAINT)
        canvas.paste(panel, MARGIN + column * pitch, TITLE_HEIGHT)
    # A single pixel would be easy to miss.
    left, top, right, bottom = box.moved(-x, -y)
    ring = Rect(max(left - 3, 0), max(top - 3, 0), min(right + 3, width), min(bottom + 3, height))
    canvas.outline(ring.moved(MARGIN + 2 * pitch, TITLE_HEIGHT), CHANGED)
    return canvas.frame()


def _marked(old: Colours, new: Colours) -> Colours:
    return np.where(
        old != new, np.uint32(CHANGED), new >> 2 & np.uint32(0x3F3F3F) | np.uint32(OPAQUE)
    )


def region_crops(region: Region, size: Size | None = None) -> tuple[Rect, Colours, Colours]:
    """Draw a region before and after, with some surroundings. Of a huge one, draw the heart."""
    area, limits = region.area, region.scene.limits
    usual = np.clip((area.width + 64, area.height + 64), (160, 96), 1024)
    width, height = np.minimum(size or usual, (limits.width, limits.height)).tolist()
    x = (area if area.width <= width else region.heart).centre[0]
    y = (area if area.height <= height else region.heart).centre[1]
    left = min(max(int(x - width / 2), limits.left), limits.right - width)
    top = min(max(int(y - height / 2), limits.top), limits.bottom - height)
    crop = Rect.at(left, top, width, height)
    before, after = (next(region.scene.draw(side, crop, [region.moment_ms])) for side in SIDES)
    return crop, before, after


def overview(changes: LevelChanges, side: int, most_px: int = OVERVIEW_PX) -> tuple[Rect, Colours]:
    """Draw one side of the whole level, widened to hold the regions, and return what it covers."""
    bounds = changes.scene.limits
    margin = LEVEL_SIDE.most // 2
    widest = Rect(
        bounds.left - margin, bounds.top - margin, bounds.right + margin, bounds.bottom + margin
    )
    area = Rect.union([bounds, *(region.area for region in changes.regions)]).within(widest)
    scene = changes.scene._replace(limits=area)
    return area, shrunk_area(area, most_px, lambda window: next(scene.draw(side, window, [0])))


def region_panels(region: Region) -> Frame:
    crop, before, after = region_crops(region)
    return panels(before, after, region.area.within(crop).moved(-crop.left, -crop.top))


def changes_sheet(changes: LevelChanges, remarks: Sequence[str]) -> Frame:
    """Draw the new level with every region boxed, then the remarks and the largest regions."""
    area, level = overview(changes, NEW)
    height, width = level.shape
    shown = changes.regions[:MOST_ROWS]
    rows = [region_panels(region).pixels for region in shown]
    title = f"After: {counted(len(changes.regions), 'changed region')}"
    headings = [f"{number}: {region}" for number, region in enumerate(shown, 1)]
    text_width = max(map(len, [title, *headings])) * LETTER_WIDTH
    sheet_width = max(max(width, text_width) + 2 * MARGIN, 280, *(row.shape[1] for row in rows))
    columns = (sheet_width - 2 * MARGIN) // LETTER_WIDTH
    lines = textwrap.wrap(" ".join(remarks), columns, max_lines=MOST_REMARK_LINES)
    words_top = TITLE_HEIGHT + height + MARGIN
    top = words_top + len(lines) * LINE_HEIGHT
    canvas = Canvas((sheet_width, top + sum(len(row) + LINE_HEIGHT for row in rows)))
    canvas.text(title, MARGIN, 6, FAINT)
    canvas.paste(level, MARGIN, TITLE_HEIGHT)
    for number, line in enumerate(lines):
        canvas.text(line, MARGIN, words_top + number * LINE_HEIGHT)
    for number, region in enumerate(changes.regions, 1):
        edges = region.area.moved(-area.left, -area.top)
        left, upper, right, bottom = (edge * width // area.width for edge in edges)
        ring = Rect(left - 2, upper - 2, right + 3, bottom + 3).moved(MARGIN, TITLE_HEIGHT)
        canvas.outline(ring, CHANGED)
        if number <= MOST_ROWS:
            x = ring.right + 3
            if x + LETTER_WIDTH > sheet_width:
                x = max(ring.left - 3 - LETTER_WIDTH, 0)
            canvas.text(str(number), x, ring.top - 2, CHANGED)
    for heading, row in zip(headings, rows, strict=True):
        canvas.paste(row, 0, top + LINE_HEIGHT)
        canvas.text(heading, MARGIN, top + 2)
        top += len(row) + LINE_HEIGHT
    return canvas.frame()
