"""The plain reference for a light's fan, one triangle at a time."""

from itertools import pairwise

from scrollrender.compose.shapes import SUBPIXELS, _box_around, _edge, _fits, _linear, _snapped
from scrollrender.compose.surfaces import Shape


def shaded_fan(centre, rim, at_centre, at_rim):
    hub = _snapped(centre)
    for one, other in pairwise(map(_snapped, [*rim, rim[0]])):
        area = (one[0] - hub[0]) * (other[1] - hub[1]) - (one[1] - hub[1]) * (other[0] - hub[0])
        if area == 0:
            continue
        if area < 0:
            one, other, area = other, one, -area
        box, slope = _box_around([hub, one, other]), (at_rim - at_centre) * SUBPIXELS / area
        ramp = (centre, ((other[1] - one[1]) * slope, (one[0] - other[0]) * slope))
        edges = [_edge(box, *side) for side in pairwise([hub, one, other, hub])]
        if _fits(shape := Shape(box, edges, intensity=_linear(box, ramp, at_centre + 0.5))):
            yield shape
