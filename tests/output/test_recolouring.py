"""Choosing one palette for many frames."""

import numpy as np

from scrollrender.output.recolouring import opaque_entries
from scrollrender.pixels.palettes import ColourUsage, count_colours, quantise
from scrollrender.pixels.rgba import from_channels

from support.pictures import noise


def test_a_kept_palette_serves_only_the_same_colours_weights_and_size():
    one, other = (count_colours([from_channels(noise(8, 8, seed, colours=40))]) for seed in (1, 2))
    heavier = one._replace(weights=one.weights + np.arange(len(one.weights)) ** 3)
    for usage, most in [(one, 8), (one, 8), (heavier, 8), (heavier, 4), (other, 4)]:
        entries = opaque_entries(usage, most)
        assert np.array_equal(entries, quantise(*usage, most))
        entries[:] = 0


def test_colours_that_are_too_faint_get_no_entry():
    usage = ColourUsage(np.array([0, 0x01000011, 0x80000022], np.uint32), np.ones(3, np.int64))
    assert opaque_entries(usage, 8, least_alpha=1).tolist() == [0xFF000011, 0xFF000022]
    assert opaque_entries(usage, 8, least_alpha=128).tolist() == [0xFF000022]
    assert opaque_entries(usage, 8, least_alpha=129).tolist() == [0xFF000000]
