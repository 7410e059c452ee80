"""The largest views that real hardware can show."""

import pytest

from scrollrender.amiga.chipsets import CHIPSETS, STANDARDS, display_objections


@pytest.mark.parametrize(("standard", "tallest"), [("pal", 287), ("ntsc", 243)])
@pytest.mark.parametrize(("fetch", "widest"), [(1, 368), (2, 352), (4, 320)])
def test_the_largest_view_is_allowed_and_one_pixel_more_is_not(standard, tallest, fetch, widest):
    def objections(*view):
        return display_objections(CHIPSETS["aga"], STANDARDS[standard], view, fetch, 1)

    assert objections(widest, tallest) == []
    assert len(objections(widest + 1, tallest)) == len(objections(widest, tallest + 1)) == 1
