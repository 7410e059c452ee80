"""Numbering the blocks of a game's map."""

from types import SimpleNamespace

import numpy as np
import pytest

from scrollrender.export.gamedata.numbering import number_blocks


@pytest.mark.parametrize(("count", "cell_bytes"), [(256, 1), (257, 2)])
def test_a_cell_is_one_byte_for_as_long_as_the_numbers_fit(count, cell_bytes):
    blocks = np.arange(count)
    block_map = np.pad(blocks[np.newaxis], ((1, 0), (1, 0)))
    playfield = SimpleNamespace(block_map=block_map, first_blocks=blocks, animations=[])
    cells = number_blocks(playfield, None, "level").cells
    assert (cells.itemsize, cells.tolist()) == (cell_bytes, [blocks.tolist()])
