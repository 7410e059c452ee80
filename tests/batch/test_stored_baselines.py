"""Baselines that the releases recorded. Users commit such files, so they are never made again."""

import json
import shutil
from pathlib import Path

import pytest

from support.commands import batch, run, statuses
from support.pictures import load, noise, save
from support.repositories import commit, git
from support.tiled import object_layer, plain_level

CHECK = "batch levels --out out --format png --baseline looks"
RELEASES = ["stored_v1", "stored_9909256"]


@pytest.fixture(params=RELEASES)
def stored(request):
    shutil.copytree(Path(__file__).with_name(request.param), ".", dirs_exist_ok=True)


def save_again():
    for file in Path("levels").glob("*.*"):
        if file.suffix != ".png":
            file.write_bytes(file.read_bytes() + b"\n")


def results():
    return json.loads(Path("out/report.json").read_text())["levels"]


def test_it_passes_when_nothing_changed_and_fails_on_an_edit(stored):
    assert "compared" not in run(CHECK).stderr
    save_again()
    assert "compared" not in run(CHECK).stderr
    sheet = load("levels/tiles.png", "RGBA")
    sheet[::4, ::4] = (1, 2, 3, 255)
    save("levels/tiles.png", sheet)
    run(CHECK, 1)
    assert all(one["difference"]["regions"] for one in results())
    run(f"{CHECK} --update")
    run(CHECK)


def test_hashes_from_another_renderer_fail_nobody(stored):
    for file in Path("looks").rglob("*.json"):
        record = json.loads(file.read_text())
        record["look"] = {"frames": ["0" * 12], "poster": "0" * 12, "whole": "0" * 12}
        file.write_text(json.dumps(record))
    save_again()
    run(CHECK)
    assert set(statuses().values()) == {"rendered"}


def test_a_side_file_that_the_record_never_looked_for_is_taken_from_today():
    lamp = object_layer(
        {"x": 9, "y": 2, "width": 30, "height": 9, "type": "light", "ellipse": True}
    )
    plain_level("levels/a.tmx", (4, 1), 0, lamp)
    members = [{"name": "strength", "type": "float", "value": 0.1}]
    project = {"propertyTypes": [{"name": "light", "type": "class", "members": members}]}
    Path("levels/game.tiled-project").write_text(json.dumps(project))
    run(f"{CHECK} --update")
    record = json.loads((file := Path("looks/levels/a.tmx.json")).read_text())
    record["sources"] = {
        name: one for name, one in record["sources"].items() if "project" not in name
    }
    file.write_text(json.dumps(record))
    assert "game.tiled-project: not compared" in run(CHECK).stderr
    run(f"{CHECK} --update")
    assert "not compared" not in run(CHECK).stderr


@pytest.mark.parametrize(
    "damage",
    [{"sources": {}}, {"recipe": {"file": 5, "script_file": 1, "script_text": 2, "settings": {}}}],
)
def test_a_record_that_cannot_be_drawn_fails_until_it_is_recorded_again(levels, damage):
    run(f"{CHECK} --update")
    file = Path("looks/levels/a.tmx.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    assert "--update" in run(CHECK, 1).stderr
    assert statuses()["a.tmx"] == "failed"
    run(f"{CHECK} --update")
    run(CHECK)


def test_a_verdict_is_remembered_only_for_the_record_that_earned_it(levels):
    run(f"{CHECK} --update")
    shutil.copytree("looks", "first")
    save("art/own.png", noise(64, 16, 7))
    run(f"{CHECK} --update")
    save_again()
    run(CHECK)
    shutil.copytree("first", "looks", dirs_exist_ok=True)
    run(CHECK, 1)


def test_a_zeroed_output_is_made_again(levels):
    batch()
    whole = Path("out/a.gif").read_bytes()
    Path("out/a.gif").write_bytes(bytes(len(whole)))
    assert [key for key, status in batch().items() if status == "rendered"] == ["a.tmx"]
    assert Path("out/a.gif").read_bytes() == whole


@pytest.mark.parametrize(
    "damage", [{"look": {}}, {"notices": 5}, {"budget": {"a": 1}}, {"file": []}]
)
def test_a_damaged_receipt_only_costs_time(levels, damage):
    batch("--baseline looks --update")
    for file in Path("out/.scrollrender").glob("*.json"):
        if "fingerprint" in (receipt := json.loads(file.read_text())):
            file.write_text(json.dumps(receipt | damage))
    assert set(batch("--baseline looks").values()) == {"rendered"}


def test_a_sheet_that_git_ignores_is_named_in_every_report(levels):
    commit({".gitignore": "own.png\nout\n"})
    for _ in range(2):  # The second time, the level is cached.
        batch("--against HEAD")
        assert [one["id"] for one in results() if one.get("not_compared")] == ["c.tmj"]
        for name in ("index.html", "summary.md", "junit.xml", "report.json"):
            assert "own.png: not compared" in Path("out", name).read_text()


def test_a_sparse_checkout_loses_no_record(levels):
    batch("--baseline looks --update")
    commit({".gitignore": "out\n"})
    git("sparse-checkout", "set", "--no-cone", "/*", "!/levels/deep")
    assert "removed" not in batch("--baseline looks").values()
    batch("--baseline looks --update")
    assert Path("looks/levels/deep/a.tmx.json").exists()
