"""An animation that is far below every limit is judged by fewer frames."""

from pathlib import Path

import numpy as np

from scrollrender.encode.fitting.sampling import estimate_unchanged_bytes
from scrollrender.output.formats import parse_outputs
from scrollrender.output.sink import OutputSpec, StreamInfo
from scrollrender.pixels.colours import OPAQUE
from scrollrender.pixels.frame import Frame


def estimate(matters_from):
    """Return the estimate for a film of noise, and the number of frames that it drew."""
    drawn, palette = [], np.arange(16, dtype=np.uint32) | np.uint32(OPAQUE)

    def frame_at(number):
        drawn.append(number)
        return Frame(np.random.default_rng(number).integers(0, 16, (40, 40), np.uint8), palette)

    [output] = parse_outputs(["out.gif"])
    spec = OutputSpec(output, Path("out.gif"), StreamInfo((40, 40), 200), "good", 1)
    return estimate_unchanged_bytes(spec, frame_at, matters_from), len(drawn)


def test_only_a_size_far_below_what_matters_is_judged_roughly():
    careful, count = estimate(0)
    assert estimate(round(2 * careful)) == (careful, count)
    rough, fewer = estimate(round(10 * careful))
    assert careful <= rough < 1.3 * careful
    assert fewer == count // 3
