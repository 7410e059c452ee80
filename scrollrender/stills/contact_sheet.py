"""A film at a glance: evenly spaced frames in a grid, each with its time."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np
from PIL import Image

from scrollrender.overlays.labels import label_image, time_label
from scrollrender.pixels.colours import unpack
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import from_channels
from scrollrender.stills.canvas import PAPER

LONGEST_SIDE = 480
GAP = 8
LABEL_HEIGHT = 16


def spread_frames(length: int, count: int) -> list[int]:
    """Return the middle frames of equal parts of a film, since its ends are often black."""
    count = min(count, length)
    return [(2 * part + 1) * length // (2 * count) for part in range(count)]


def contact_sheet(frame: Callable[[int], Frame], numbers: list[int], fps: Fraction) -> Frame:
    pictures = [_thumbnail(frame(number)) for number in numbers]
    width, height = pictures[0].size
    columns = math.ceil(math.sqrt(len(numbers)))
    across, down = width + GAP, height + LABEL_HEIGHT + GAP
    size = GAP + columns * across, GAP + math.ceil(len(numbers) / columns) * down
    sheet = Image.new("RGB", size, unpack(PAPER)[:3])
    for index, (number, picture) in enumerate(zip(numbers, pictures, strict=True)):
        x, y = GAP + index % columns * across, GAP + index // columns * down
        sheet.paste(picture, (x, y))
        label = label_image(f"{time_label(number, fps)}, frame {number}")
        label = label.crop((0, 0, min(label.width, width), label.height))
        sheet.paste(label, (x, y + height + 2), label)
    return Frame(from_channels(np.asarray(sheet)))


def _thumbnail(frame: Frame) -> Image.Image:
    picture = Image.fromarray(frame.enlarged().rgb())
    return picture.reduce(math.ceil(max(picture.size) / LONGEST_SIDE))
