"""Numbering a playfield's blocks, so that a map's cell names a block in the sheet.

Still blocks come first, then a block for each animation, then the animations' frames. So the map
needs only low numbers, and a game may copy a frame over an animated block without losing another.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.bake.blocks import Animation
from scrollrender.bake.clocks import MOST_CHANGES, Clocks
from scrollrender.bake.playfield import Playfield
from scrollrender.messages.notices import notice
from scrollrender.pixels.arrays import Ints

LONGEST_STEP_MS = 0xFFFF


class BlockStep(NamedTuple):
    block: int
    duration_ms: int


class NumberedBlocks(NamedTuple):
    cells: NDArray[Any]  # Big-endian, and as narrow as the numbers allow.
    sources: Ints  # For each number, its block in the playfield's sheet.
    first_animated: int
    animations: Sequence[Sequence[BlockStep]]  # The steps of each block from `first_animated` on.


def number_blocks(playfield: Playfield, clocks: Clocks, subject: object) -> NumberedBlocks:
    entries = playfield.block_map[1:, 1:]  # The guard row and column are left out.
    steps: dict[int, list[BlockStep]] = {}
    for animation in playfield.animations:
        steps |= _steps(animation, clocks, subject)
    first_blocks = playfield.first_blocks.copy()
    first_blocks[list(steps)] = [own[0].block for own in steps.values()]
    used = np.flatnonzero(np.bincount(entries.ravel())).tolist()
    moving = [entry for entry in used if len({one.block for one in steps.get(entry, ())}) > 1]
    still = np.setdiff1d(used, moving).astype(np.int64)

    still_blocks = np.unique(first_blocks[still])
    numbers = np.zeros(len(first_blocks), np.int64)
    numbers[still] = np.searchsorted(still_blocks, first_blocks[still])
    numbers[moving] = len(still_blocks) + np.arange(len(moving))
    sources = [*still_blocks.tolist(), *first_blocks[moving].tolist()]
    kind = ">u1" if len(sources) <= 256 else ">u2"
    number_of = {block: number for number, block in enumerate(still_blocks.tolist())}
    for block in (step.block for entry in moving for step in steps[entry]):
        if number_of.setdefault(block, len(sources)) == len(sources):
            sources.append(block)
    return NumberedBlocks(
        cells=numbers.astype(kind)[entries],
        sources=np.array(sources),
        first_animated=len(still_blocks),
        animations=[
            [step._replace(block=number_of[step.block]) for step in steps[entry]]
            for entry in moving
        ],
    )


def _steps(animation: Animation, clocks: Clocks, subject: object) -> Mapping[int, list[BlockStep]]:
    """Return one round of steps for each animated entry, in the playfield's block numbers."""
    all_ends = [clocks.ends_ms[clock] for clock in animation.clocks]
    period = math.lcm(*(int(ends[-1]) for ends in all_ends))
    # Baking follows each clock only so far.
    end = min(period, *(int(ends[-1]) * -(-MOST_CHANGES // len(ends)) for ends in all_ends))
    if end < period:
        notice(
            f"{subject}: animations that share a block take {period / 1000:,.1f} s to start over "
            f"together. In the data they start over after {end / 1000:,.1f} s."
        )
    times = np.unique(clocks.cycle(animation.clocks))
    times = times[times < end]
    states = zip(*(clocks.phase(one, times).tolist() for one in animation.clocks), strict=True)
    blocks = np.array([animation.blocks[state] for state in states]).T.tolist()
    durations = np.diff(times, append=end).tolist()
    return {
        entry: _merged(list(map(BlockStep, own, durations)))
        for entry, own in zip(animation.entries.tolist(), blocks, strict=True)
    }


def _merged(steps: Sequence[BlockStep]) -> list[BlockStep]:
    """Join steps that show the same block, and split any whose duration does not fit a word."""
    merged = []
    for block, run in groupby(steps, lambda step: step.block):
        total = sum(step.duration_ms for step in run)
        merged += [
            BlockStep(block, min(left, LONGEST_STEP_MS))
            for left in range(total, 0, -LONGEST_STEP_MS)
        ]
    return merged
