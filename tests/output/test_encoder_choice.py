"""The encoder's settings follow from the timeline."""

import pytest

import scrollrender
from scrollrender.output import video

from support.pictures import DUSK, LAGOON


@pytest.mark.parametrize(
    ("level", "scale", "wanted", "unwanted"),
    [
        (DUSK, 6, ["-crf 17", "merange=64", "partitions=p8x8"], ["i4x4", "p4x4"]),
        (LAGOON, 6, ["-crf 15", "merange=128"], ["partitions"]),
        (LAGOON, 4, ["-qp 21", "merange=128", "partitions=p8x8"], ["i4x4", "p4x4"]),
    ],
)
def test_parallax_and_the_scale_choose_them(monkeypatch, level, scale, wanted, unwanted):
    chosen, choose = [], video.mp4_options
    monkeypatch.setattr(video, "mp4_options", lambda *job: chosen.extend(choose(*job)) or chosen)
    scrollrender.render(level, "a.mp4", "right 9 speed 3", view="64x48", scale=scale)
    assert [word for word in wanted + unwanted if word in " ".join(chosen)] == wanted
