import numpy as np
import pytest

from scrollrender.levels.model import Parallax
from scrollrender.pixels.geometry import Rect
from scrollrender.showcase.survey import SCENERY_WEIGHT, Survey, _Plane, _running_totals
from scrollrender.showcase.thumbnail import Lattice


@pytest.mark.parametrize(("factor", "weight"), [((1, 1), 1), ((0.5, 0.25), SCENERY_WEIGHT)])
def test_a_window_holds_the_share_of_each_cell_that_it_covers(factor, weight):
    random = np.random.default_rng(0)
    cells, lattice = random.random((7, 11)), Lattice((-8, 6), (4, 3), 11, 7)
    parallax, totals = Parallax.of(factor, (10, 20)), _running_totals(cells)
    survey = Survey(Rect(-8, 6, 36, 27), [_Plane(parallax, lattice, totals, totals)], False)
    centres, window = random.uniform(-20, 50, (200, 2)), np.array([13.0, 7.5])

    def plain_mean(centre):
        middle = centre * factor + (1 - np.array(factor)) * parallax.origin
        (left, top), (right, bottom) = middle - window / 2, middle + window / 2
        across = np.diff(np.clip(-8 + 4 * np.arange(12), left, right))
        down = np.diff(np.clip(6 + 3 * np.arange(8), top, bottom))
        return weight * down @ cells @ across / window.prod()

    expected = [plain_mean(centre) for centre in centres]
    assert np.allclose(survey.content_in(centres, window), expected, rtol=0, atol=1e-6)
