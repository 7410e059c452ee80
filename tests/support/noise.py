"""A machine scrolling noise, beside the plain picture that it must show."""

import numpy as np

from scrollrender.amiga.display import chunky_lanes, lanes_for
from scrollrender.pixels.planar import to_planar
from scrollrender.scrollers import scroller_named
from scrollrender.scrollers.context import Screen
from scrollrender.scrollers.machine import GAP_BYTES, Machine

STEPS = [-37, -17, -16, -5, -2, -1, -1, 0, 1, 1, 2, 7, 16, 23, 40]


class NoiseLevel:
    def __init__(self, rng, name, view, depth, cells, *, fetch=1, interleaved=True, **machine):
        self.rng, self.view, self.depth = rng, view, depth
        blocks = rng.integers(0, 1 << depth, (40, 16, 16), np.uint32)
        self.blocks = blocks.astype(np.min_scalar_type(blocks.max()))  # Small numbers crop faster.
        self.cells = rng.integers(0, 40, cells[::-1], np.int32)
        self.reach = np.array(cells) * 16 - view
        self.start = rng.integers(0, self.reach + 1)
        phase_x, phase_y = (int(phase) for phase in self.start % 16)
        self.machine = Machine(
            scroller_named(name),
            Screen(*view, depth, cells[0] + 1, fetch, interleaved, phase_x, phase_y),
            np.pad(self.cells, ((1, 0), (1, 0))),
            to_planar(blocks.reshape(-1, 16), depth),
            **machine,
        )

    def walk(self, steps):
        """Positions with many reversals, and now and then a run to the level's edge."""
        moving = [axis in self.machine.scroller.axes for axis in "xy"]
        strides = np.where(self.rng.random((steps, 1)) < 0.04, 1000, 1)
        moves = self.rng.choice(STEPS, (steps, 2)) * strides * moving
        (x, y), (last_x, last_y) = self.start.tolist(), self.reach.tolist()
        yield x, y
        for across, down in moves.tolist():
            x, y = min(max(x + across, 0), last_x), min(max(y + down, 0), last_y)
            yield x, y

    def crop(self, x, y):
        width, height = self.view
        cells = self.cells[y // 16 : (y + height + 15) // 16, x // 16 : (x + width + 15) // 16]
        picture = self.blocks[self.machine.context.shown[cells]].swapaxes(1, 2)
        picture = picture.reshape(16 * len(cells), -1)
        return picture[y % 16 :, x % 16 :][:height, :width]

    def fetched(self):
        lanes = chunky_lanes(lanes_for(self.depth), *self.view)
        self.machine.display(lanes)
        indices = lanes[0]
        for number in range(1, len(lanes)):
            indices = indices | lanes[number].astype(np.uint32) << 8 * number
        return indices[:, : self.view[0]]

    def wrote_past_bitmap(self):
        end = self.machine.dimensions.bitmap_bytes // 2
        return self.machine.context.chip[end : end + GAP_BYTES // 2].any()
