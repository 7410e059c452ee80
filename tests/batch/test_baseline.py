import json
from pathlib import Path

import numpy as np
import pytest

from support.commands import batch, run, statuses
from support.pictures import colours_in, load, save

CHECK, UPDATE = "--baseline looks", "--baseline looks --update"


@pytest.fixture
def recorded(levels):
    batch(UPDATE)


def bad(found):
    return {key: status for key, status in found.items() if status not in ("rendered", "cached")}


def contents(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def first_result():
    return json.loads(Path("out/report.json").read_text())["levels"][0]


def touch_up(sheet, x, y):
    """Returns the pixel's old colour."""
    picture = load(sheet, "RGBA")
    old = tuple(picture[y, x, :3].tolist())
    picture[y, x] = (1, 2, 3, 255)
    save(sheet, picture)
    return old


def test_one_pixel_fails_exactly_the_levels_that_show_it_until_it_is_recorded(recorded):
    old = touch_up("art/shared.png", 2 * 16 + 9, 7)
    for _ in range(2):
        assert bad(batch(CHECK, 1)) == {"a.tmx": "changed", "deep/a.tmx": "changed"}
    difference = first_result()["difference"]
    assert [difference[key] for key in ("frame", "x", "y", "pixels")] == [4, 3 * 16 + 9, 7, 1]
    picture = load(Path("out", difference["picture"]))
    before, after, marks = map(colours_in, np.array_split(picture, 3, axis=1))
    assert (old in before, (1, 2, 3) in before, (1, 2, 3) in after) == (True, False, True)
    assert (255, 0, 255) in marks

    batch(UPDATE)
    assert not bad(batch(CHECK))
    assert not list(Path("out").rglob("*.diff.png"))


def test_the_verdict_depends_on_no_encoder_folder_or_line_ending(recorded):
    for file in [*Path("levels").rglob("*.tmx"), *Path("looks").rglob("*.json")]:
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    Path("levels").rename("maps")
    assert not bad(batch(f"{CHECK} --format mp4 --quality draft --scale 2", inputs="maps"))
    assert not bad(batch(f"{CHECK} --format png", inputs="maps"))


def test_an_update_leaves_unchanged_looks_alone(recorded):
    before = contents("looks")
    with Path("levels/a.tmx").open("a") as level:
        level.write("<!-- saved again -->")
    batch(UPDATE)
    assert contents("looks") == before


def test_an_update_says_what_it_recorded(levels):
    said = run(f"batch levels --out out --format png {UPDATE}").stderr
    assert "The look of 4 levels is recorded in looks." in said


def test_new_and_removed_levels(recorded):
    Path("levels/b.tmx").rename("levels/d.tmx")
    assert bad(batch(CHECK, 1)) == {"d.tmx": "changed", "b.tmx": "removed"}
    assert "Forgot b.tmx" in run(f"batch levels --out out --format png {UPDATE}").stderr
    assert not bad(batch(UPDATE))
    assert not bad(batch(CHECK))


def test_one_level_can_be_checked_and_recorded_alone(recorded):
    touch_up("art/shared.png", 2 * 16, 0)
    assert batch(CHECK, 1, "levels/deep") == {"deep/a.tmx": "changed"}
    batch(UPDATE, inputs="levels/deep/a.tmx")
    assert bad(batch(CHECK, 1)) == {"a.tmx": "changed"}


def test_levels_that_were_not_asked_for_are_not_removed(recorded):
    assert batch(CHECK, inputs="levels/a.tmx") == {"a.tmx": "cached"}
    assert not bad(batch(f"{CHECK} --shard 1/2"))


def test_one_shard_reports_a_removed_level(recorded):
    Path("levels/b.tmx").unlink()
    line = f"batch levels --format gif --view 32x16 -e 'tour speed 8' {CHECK}"
    exits = [run(f"{line} --out p{n} --shard {n}/2", None).exit_code for n in (1, 2)]
    assert sorted(exits) == [0, 1]
    run("report p1 p2 --out out", 1)
    assert bad(statuses()) == {"b.tmx": "removed"}


def test_a_changed_path_is_a_change(recorded):
    batch(f"{CHECK} -e 'tour speed 8; wait 2f'", 1)
    assert "Only one of the paths has frame 5" in first_result()["message"]
    assert "The script changed. The path had 5 frames and now has 7" in first_result()["message"]


def test_a_broken_level_keeps_its_record(recorded):
    before = contents("looks")
    Path("levels/a.tmx").write_text("")
    assert bad(batch(UPDATE, 1)) == {"a.tmx": "failed"}
    assert contents("looks") == before


@pytest.mark.parametrize(
    ("text", "words"), [("<<<<<<< HEAD", "damaged"), ('{"version": 3}', "newer scrollrender")]
)
def test_a_record_that_cannot_be_read_fails_its_level(recorded, text, words):
    Path("looks/levels/a.tmx.json").write_text(text)
    assert bad(batch(CHECK, 1)) == {"a.tmx": "failed"}
    assert words in first_result()["message"]
