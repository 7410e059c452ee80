import json
from pathlib import Path

import numpy as np
import pytest

from scrollrender.pixels.colours import unpack
from scrollrender.workbench import plot

from support.amiga import raw_blocks, raw_map
from support.commands import refusal, run
from support.pictures import LAGOON, colours_in, load, noise, save
from support.tiled import plain_level, random_cells, tile_layer

LONG = "long.raw --tiles blocks.raw"


@pytest.fixture(autouse=True)
def _long_level(_isolated):
    """As the XLimited document's: 1000 blocks wide, here in four planes."""
    rng = np.random.default_rng(0)
    Path("long.raw").write_bytes(raw_map(rng.integers(0, 40, (16, 1000))))
    palette = [(17 * n, 0, 255 - 17 * n) for n in range(16)]
    Path("blocks.raw").write_bytes(raw_blocks(rng.integers(0, 16, (32, 320)), palette))


def budget(more, status=0, level=LONG):
    return json.loads(run(f"budget {level} --json {more}", status).stdout)


@pytest.mark.parametrize(("fetch", "width", "rows"), [(1, 352, 268), (4, 384, 267)])
def test_the_bitmap_follows_the_document_s_formula(fetch, width, rows):
    facts = budget(f"-e 'right 40' --machine a1200 --fetch {fetch}")
    assert (facts["bitmap_rows"], facts["bitmap_bytes"]) == (rows, width // 8 * rows * 4)
    assert (facts["planes"], facts["colours"], facts["fits"]) == (4, 16, True)


@pytest.mark.parametrize(
    ("choice", "blits"), [("", 1), ("--scroller xunlimited", 2), ("--layout planes", 4)]
)
def test_blits_for_each_pixel(choice, blits):
    for speed in (1, 5):
        facts = budget(f"-e 'right 400 speed {speed}; jump 9000,0' {choice}")
        assert facts["max_blits_per_frame"] == blits * speed
        assert facts["cuts"]["count"] == 2
        assert facts["cuts"]["max_blits"] >= 22 * 16 * blits


def test_slots_add_up():
    facts = budget("-e 'right 30 speed 3'")
    parts = ("display", "blitter", "cpu")
    display, blitter, cpu = (facts["worst_frame"][f"{part}_slots"] for part in parts)
    assert 0 < cpu <= 1200 + 16 * 24 + 3 * (160 + 108)  # Less, as it also works during fetches.
    assert blitter == 3 * 16 * 4 * 2  # Blocks, lines, planes, and two clocks a word.
    assert display == 21 * 4 * 256 + 4 * 313 + facts["copper_bytes"] // 2
    assert facts["max_frame_load"] == (display + blitter + cpu) / 71_051
    assert budget("-e 'right 3' --view 320x200 --standard ntsc")["frame_slots"] == 59_832


def test_buffers_multiply_the_bitmap():
    one, three = (budget(f"-e 'right 4' --buffers {count}") for count in (1, 3))
    assert one["chip_bytes"] == one["bitmap_bytes"] + one["block_bytes"] + one["copper_bytes"]
    assert three["chip_bytes"] == one["chip_bytes"] + 2 * one["bitmap_bytes"]


def test_memory_counts_every_animation_state_however_short_the_path():
    short, long = (budget(f"-e 'wait {time}'", None, level=f"'{LAGOON}'") for time in ("1f", "9s"))
    assert short["chip_bytes"] == long["chip_bytes"]


def test_the_top_speed_is_the_last_that_fits():
    top = budget("-e 'right 4'")["max_speed"]
    assert budget(f"-e 'tour speed {top}'")["fits"]
    too_fast = budget(f"-e 'right 40; tour speed {top + 1}'", 1)
    assert too_fast["worst_frame"]["frame"] > 20
    assert f"Keep the speed to {top} or less" in too_fast["problems"][0]


def test_what_does_not_fit_is_named():
    plain_level()
    save("tiles.png", noise(128, 16, colours=40))
    assert "40 colours in 6 planes, and OCS allows 32" in run("budget level.tmx", 1).stdout
    assert budget("--machine a1200", level="level.tmx")["fits"]
    assert "no 4x fetch" in budget("-e '' --fetch 4", 1)["problems"][0]
    too_tall = budget("-e '' --standard ntsc --view 320x256", 1)
    assert "larger than the 368×243" in too_tall["problems"][0]


@pytest.mark.parametrize(("standard", "lines", "fps"), [("pal", 256, 50), ("ntsc", 200, 60)])
def test_the_screen_and_the_rate_are_the_standard_s(standard, lines, fps):
    facts = budget(f"-e 'right 30 in 1s' --standard {standard}")
    assert (facts["view"], facts["fps"], facts["frames"]) == ([320, lines], fps, fps + 1)


def test_too_many_blocks_for_chip_ram():
    offset = tile_layer(random_cells(200, 30, 1, least=0), offsetx=5, offsety=3)
    plain_level("level.tmx", (200, 30), 0, offset)
    (problem,) = budget("-e 'right 4'", 1, "level.tmx")["problems"]
    assert "Cut distinct blocks" in problem


def test_comparison():
    facts = budget("-e 'right 40 speed 1' --compare")
    blits = {
        (row["scroller"], row["layout"]): row["max_blits_per_frame"] for row in facts["scrollers"]
    }
    assert (blits["xlimited", "interleaved"], blits["xunlimited", "interleaved"]) == (1, 2)
    assert ("yunlimited2", "interleaved") not in blits
    assert [row["extra_bytes"] for row in facts["bitmaps"]] == [2000, 8000, 16000]
    text = run(f"budget {LONG} -e 'right 4' --compare").stdout
    assert "CPU time" in text
    assert "non-interleaved" in text


def test_the_plot_marks_only_frames_that_are_too_slow():
    run(f"budget {LONG} -e 'right 400 speed 40; right 8000 speed 800' --plot a.png", 1)
    left, top, right, bottom = (2 * edge for edge in plot.AREA)
    calm, hectic = np.array_split(load("a.png")[top:bottom, left:right], 2, axis=1)
    assert unpack(plot.OVER)[:3] in colours_in(hectic) - colours_in(calm)
    assert "end its name in .png" in refusal(f"budget {LONG} --plot a.svg", 2)


def test_every_buffer_needs_its_own_blits():
    one, two, three = (budget(f"-e 'right 30 speed 3' --buffers {count}") for count in (1, 2, 3))
    slots = [facts["worst_frame"]["blitter_slots"] for facts in (one, two, three)]
    assert slots == [384, 768, 1152]  # Three blocks of 16 lines in 4 planes, at two clocks a word.
    cpu = three["worst_frame"]["cpu_slots"] - one["worst_frame"]["cpu_slots"]
    assert three["max_frame_load"] - one["max_frame_load"] == pytest.approx((768 + cpu) / 71_051)
    assert three["max_speed"] == one["max_speed"] // 3
