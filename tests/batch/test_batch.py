import json
import os
from pathlib import Path

import numpy as np
import pytest

from support import ldtk
from support.commands import batch, refusal, run, statuses
from support.pictures import decode_animation, load, noise, save
from support.tiled import plain_level

ALL = ["a.tmx", "b.tmx", "c.tmj", "deep/a.tmx"]


def test_outputs_mirror_the_tree_and_follow_each_level_s_script():
    first, second = plain_level("levels/a.tmx", seed=1), plain_level("levels/deep/a.tmx", seed=2)
    Path("levels/a.scroll").write_text("right 4")
    log = run(
        "batch levels --out out --format gif,png --scale 1 --scroller xylimited"
    ).stderr.splitlines()
    assert sorted(line.split()[:3] for line in log if line.startswith("rendered")) == [
        ["rendered", "a.tmx:", "3"],
        ["rendered", "deep/a.tmx:", "81"],
    ]
    assert np.array_equal(decode_animation("out/a.gif")[0][-1], first[:, 4:324])
    assert np.array_equal(load("out/deep/a.png"), second)
    report = json.loads(Path("out/report.json").read_text())
    assert (report["version"], report["removed"]) == (1, [])
    assert [[one[key] for key in ("level", "name", "outputs")] for one in report["levels"]] == [
        ["levels/a.tmx", "a", ["a.gif", "a.png"]],
        ["levels/deep/a.tmx", "a", ["deep/a.gif", "deep/a.png"]],
    ]


def test_files_globs_and_ldtk_projects(levels):
    save("levels/tiles.png", noise(16, 16))
    ldtk.write_project("levels/game.ldtk", *(ldtk.level(name, (48, 16)) for name in ("In", "Out")))
    found = batch(inputs="'levels/**/a.tmx' levels/game.ldtk levels/a.tmx")
    assert list(found) == ["a.tmx", "deep/a.tmx", "game.ldtk/In", "game.ldtk/Out"]
    assert Path("out/game/Out.gif").is_file()


def test_levels_that_differ_only_in_their_ending_keep_apart(levels):
    Path("levels/c.tmj").rename("levels/a.tmj")
    batch()
    assert Path("out/a.tmj.gif").read_bytes() != Path("out/a.tmx.gif").read_bytes()


def test_only_what_changed_is_rendered_again(levels):
    def rendered(more=""):
        return [key for key, status in batch(more).items() if status == "rendered"]

    assert rendered() == ALL
    os.utime("art/shared.png", (0, 0))
    assert batch() == dict.fromkeys(ALL, "cached")
    save("art/own.png", noise(64, 16, 9))
    assert rendered() == ["c.tmj"]
    Path("out/b.gif").unlink()
    Path("out/a.gif").write_bytes(b"GIF89a")
    assert rendered() == ["a.tmx", "b.tmx"]
    assert rendered("--fps 25") == ALL


def test_a_new_or_edited_script_renders_again():
    plain_level("levels/a.tmx")
    for script, frames in ((None, 81), ("wait 1f", 2), ("wait 2f", 3)):
        if script:
            Path("levels/a.scroll").write_text(script)
        assert (
            f"rendered a.tmx: {frames} frames"
            in run("batch levels --out out --format gif --scroller xylimited").stderr
        )


def test_a_broken_level_fails_alone_and_keeps_its_old_output(levels):
    batch()
    old = Path("out/b.gif").read_bytes()
    Path("levels/b.tmx").write_text("<map")
    assert batch("--fps 25", 1) == dict.fromkeys(ALL, "rendered") | {"b.tmx": "failed"}
    assert Path("out/b.gif").read_bytes() == old


def test_no_output_replaces_another_level_s_sheet(levels):
    Path("levels/b.tmx").rename("levels/own.tmx")
    sheet = Path("art/own.png").read_bytes()
    assert "levels/c.tmj uses this file" in refusal("batch levels --out art --format png", 2)
    assert Path("art/own.png").read_bytes() == sheet


def test_shards_divide_the_levels_and_report_joins_them(levels):
    for index in (1, 2, 3):
        run(f"batch levels --out part{index} --format png --shard {index}/3")
    assert [list(statuses(f"part{index}")) for index in (1, 2, 3)] == [
        ["a.tmx", "deep/a.tmx"],
        ["b.tmx"],
        ["c.tmj"],
    ]
    run("report part1 part2 part3 --out out")
    assert statuses() == dict.fromkeys(ALL, "rendered")
    assert Path("out/deep/a.png").read_bytes() == Path("part1/deep/a.png").read_bytes()
    assert "lacking shard 2/3" in refusal("report part1 part3")
    report = Path("part2/report.json")
    report.write_text(report.read_text().replace('"b.png"', '"../art/own.png"'))
    assert "outside the report's folder" in refusal("report part2")


def test_the_machine_gate(levels):
    assert set(batch("--machine a500").values()) == {"rendered"}
    save("art/own.png", noise(64, 16, colours=100))
    for _ in range(2):
        assert batch("--machine a500", 1) == dict.fromkeys(ALL, "cached") | {"c.tmj": "failed"}
    assert "does not fit the A500" in Path("out/summary.md").read_text()
    assert set(batch("--machine a1200").values()) == {"rendered"}


def test_the_machine_gate_takes_its_screen_from_the_standard_and_not_the_preset():
    plain_level("level.tmx", (24, 20))
    run("batch level.tmx --out out --format png --preset trailer --machine a1200 --standard ntsc")
    (level,) = json.loads(Path("out/report.json").read_text())["levels"]
    assert (level["budget"]["view"], level["budget"]["fps"]) == ([320, 200], 60)


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("batch art --out out", 1, "no levels were found"),
        ("batch levels --out out --update", 2, "needs --baseline"),
        ("batch levels --out out --shard 0/2", 2, "not a shard"),
        ("batch levels --out out --format gfi", 2, "Did you mean 'gif'"),
        ("batch levels --out art/own.png/out", 1, "cannot write"),
        ("report art", 1, "report.json: cannot read"),
    ],
)
def test_refusals(levels, line, status, words):
    assert words in refusal(line, status)
