"""Drawing in passes gives the picture that drawing every stroke in its order gives."""

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scrollrender.levels.godot.passes import Batch, passes_for

SPRITES = 3
BOXES = st.builds(
    lambda x, y, width, height: (x, y, x + width, y + height),
    *[st.integers(0, 16)] * 2,
    *[st.integers(1, 8)] * 2,
)
ROWS = st.tuples(st.integers(0, SPRITES - 1), st.lists(BOXES, min_size=1, max_size=6))
BATCHES = st.lists(ROWS | st.tuples(st.just(SPRITES), st.tuples(BOXES)), min_size=1, max_size=12)


def stacks(boxes, order):
    """For each pixel, the boxes that were painted on it, from first to last."""
    found = {}
    for number in order:
        left, top, right, bottom = boxes[number]
        for x, y in np.ndindex(right - left, bottom - top):
            found.setdefault((left + x, top + y), []).append(number)
    return found


@settings(max_examples=150)
@given(BATCHES)
@example([(SPRITES, [(0, 0, 4, 4)]), (0, [(2, 0, 8, 4), (6, 0, 12, 4)])])
def test_every_pixel_gets_its_paint_in_the_same_order(batches):
    passes = np.concatenate(passes_for([Batch(rank, np.array(own)) for rank, own in batches]))
    ranks = [rank for rank, own in batches for _ in own]
    boxes = [box for _, own in batches for box in own]
    plain = range(len(boxes))
    in_passes = sorted(plain, key=lambda number: (passes[number], ranks[number]))
    assert stacks(boxes, in_passes) == stacks(boxes, plain)


def test_only_a_tile_that_covers_a_sprite_waits_for_the_next_pass():
    sprite = Batch(1, np.array([(20, 0, 28, 12)]))
    row = Batch(0, np.array([(0, 8, 16, 24), (16, 8, 32, 24), (32, 8, 48, 24)]))
    assert [one.tolist() for one in passes_for([sprite, row])] == [[0], [0, 1, 0]]
