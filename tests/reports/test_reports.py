import json
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.reports.publishing import withdraw_reports
from scrollrender.reports.report import files_of, passed, tally

from support.commands import refusal, run, statuses
from support.pictures import noise, save
from support.reports import difference, result, write_batch
from support.tiled import plain_level

HOSTILE = '<b>&"x'
REPORTS = ("report.json", "index.html", "summary.md", "junit.xml")


@pytest.fixture(autouse=True)
def _outside_ci(monkeypatch):
    for name in ("GITHUB_RUN_ID", "CI_PIPELINE_ID"):
        monkeypatch.delenv(name, raising=False)


def cases(file="out/junit.xml"):
    suite = ElementTree.parse(file).find("testsuite")
    assert int(suite.get("tests")) == len(suite)
    assert int(suite.get("failures")) == len(suite.findall("*/failure"))
    return {Path(case.get("name")).stem: [part.get("type") for part in case] for case in suite}


def stored(out="out"):
    return json.loads(Path(out, "report.json").read_text())


def shards(count=2):
    for index in range(1, count + 1):
        write_batch(f"shards/{index}", [result(f"{index}/level.tmx")], (index, count))


def assert_incomplete(folders, words):
    assert words in refusal(f"report {folders} --out out --junit levels.xml")
    assert words in " ".join(stored()["missing"])
    assert not passed(stored())
    assert ["missing"] in cases().values()
    assert ["missing"] in cases("levels.xml").values()
    for page in ("index.html", "summary.md"):
        assert "Failed: this report is incomplete" in Path("out", page).read_text("utf-8")


@pytest.mark.skipif(os.name != "posix", reason="Windows forbids these file names")
def test_a_real_batch_with_awkward_names(monkeypatch):
    for name in ("a #1?%41", f"z/{HOSTILE}", "y|[a](b)*", "gone"):
        plain_level(f"levels/{name}.tmx")
    line = "batch levels --out out -e 'right 50' --format gif --baseline looks"
    run(f"{line} --update")
    save("levels/z/tiles.png", noise(128, 16, 7))
    Path("levels/y|[a](b)*.tmx").write_text('<map orientation="&lt;i>" tilewidth="1"/>')
    Path("levels/gone.tmx").unlink()
    plain_level("levels/fresh.tmx")
    Path("step.md").write_text("An earlier step.\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "step.md")
    run(f"{line} --junit results/levels.xml", 1)

    assert cases("results/levels.xml") == {
        HOSTILE: ["changed"],
        "y|[a](b)*": ["failed"],
        "a #1?%41": [],
        "fresh": ["new"],
        "gone": ["removed"],
    }
    summary = Path("out/summary.md").read_text("utf-8")
    assert Path("step.md").read_text("utf-8") == f"An earlier step.\n\n{summary}"
    assert summary.startswith("## scrollrender: 1 changed, 1 new, 1 failed, 1 cached, 1 removed")
    assert 'z/&lt;b&gt;&amp;"x.tmx | **changed** |' in summary
    assert r"y\|\[a\](b)\*.tmx | **failed** |" in summary
    run("report out --out merged", 1)
    assert stored("merged") == stored()


def test_against_a_commit_only_a_failure_fails():
    levels = [result("a.tmx", "changed"), result("b.tmx", "changed", new=True)]
    report = write_batch("part", levels, removed=["c.tmx"], against="main")
    assert (passed(report), tally(report)) == (True, "1 changed, 1 new, 1 removed")
    run("report part --out out")
    assert not any(map(any, cases().values()))
    write_batch("part", [*levels, result("d.tmx", "failed")], against="main")
    run("report part --out out", 1)
    assert cases()["d"] == ["failed"]


def test_a_run_of_some_levels_says_so():
    write_batch("one", [result("a.tmx")], (1, 2), unchecked=["b.tmx", "c.tmx"])
    summary = Path("one/summary.md").read_text()
    assert "only shard 1/2" in summary
    assert "left out 2 other levels" in summary
    write_batch("two", [result("b.tmx")], (2, 2))
    run("report one two --out out")
    assert stored()["unchecked"] == ["c.tmx"]
    assert "only shard" not in Path("out/summary.md").read_text()


def test_a_missing_shard_fails_every_report():
    shards(3)
    assert_incomplete("shards/1 shards/3", "lacking shard 2/3")
    run("report out shards/2 --out whole")


@pytest.mark.parametrize("folders", ["shards", "shards/1 shards/2 shards/3"])
def test_a_folder_without_a_report_fails(folders):
    shards()
    Path("shards/3").mkdir()
    assert_incomplete(folders, "report.json: cannot read")
    run("report out --out again", 1)


def test_no_report_at_all_replaces_a_green_one():
    write_batch("out", [result("a.tmx")])
    assert_incomplete("nowhere", "report.json: cannot read")


def test_shards_of_different_counts_fail():
    shards()
    write_batch("whole", [result("other.tmx")])
    assert_incomplete("shards whole", "split 1 and 2 ways")


def test_a_shard_without_its_files_fails():
    shards()
    Path("shards/2/2/level.mp4").unlink()
    assert_incomplete("shards", "though its report lists it")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"a.diff/0.after.png"', '"../a.png"', "outside the report's folder"),
        ('"width": 1920', '"width": 0', "at least 1"),
        ('"regions": [', '"regions": [3,', "damaged"),
    ],
)
def test_a_damaged_report_fails(old, new, words):
    write_batch("part", [result("a.tmx", "changed", difference=difference("a", (40, 40, 8, 8)))])
    file = Path("part/report.json")
    file.write_text(file.read_text().replace(old, new))
    assert_incomplete("part", words)


@pytest.mark.parametrize("variable", ["GITHUB_RUN_ID", "CI_PIPELINE_ID"])
def test_a_shard_of_another_run_is_missing(monkeypatch, variable):
    monkeypatch.setenv(variable, "99")
    shards()
    run("report shards --out out")
    monkeypatch.setenv(variable, "100")
    assert_incomplete("shards", "left over from CI run 99")
    assert statuses() == {}
    write_batch("shards/2", [result("2/level.tmx")], (2, 2))
    monkeypatch.delenv(variable)
    assert_incomplete("shards", "lacking shard 1/2")


@pytest.mark.parametrize("count", [1, 2])
def test_artifacts_are_found_with_or_without_subfolders(count):
    shards(count)
    for _ in range(2):
        run(f"report {'shards/1' if count == 1 else 'shards'} --out shards/all")
        assert len(statuses("shards/all")) == count


def test_reports_of_the_last_release_merge(monkeypatch):
    old = {"frame": 0, "x": 1, "y": 2, "width": 3, "height": 4, "picture": "a.diff.png"}
    report = write_batch("part", [result("a.tmx", "changed", difference=old)])
    released = {key: report[key] for key in ("version", "levels", "removed", "shards")}
    Path("part/report.json").write_text(json.dumps(released))
    monkeypatch.setenv("GITHUB_RUN_ID", "7")
    run("report part --out out", 1)
    assert cases() == {"a": ["changed"]}
    assert 'src="./a.diff.png"' in Path("out/index.html").read_text("utf-8")


def test_pictures_are_copied_and_those_of_forgotten_levels_go():
    changed = result("w/a.tmx", "changed", difference=difference("w/a", (40, 40, 8, 8)))
    write_batch("part", [changed, result("b.tmx")], accept={"w/a.tmx": "do this"})
    run("report part --out out", 1)
    assert [Path("out", name).read_text() for name in files_of(changed)] == files_of(changed)
    assert len(files_of(changed)) == 6
    assert stored()["accept"] == {"w/a.tmx": "do this"}
    Path("out/mine.txt").touch()
    write_batch("part", [result("b.tmx")])
    run("report part --out out")
    names = {file.name for file in Path("out").iterdir()}
    assert names == {*REPORTS, "review.html", ".scrollrender", "b.mp4", "mine.txt"}


@pytest.mark.parametrize("folders", ["shards", "shards/1 shards/2"])
def test_merging_into_one_of_the_shards(folders):
    shards()
    run(f"report {folders} --out shards/1")
    assert len(statuses("shards/1")) == 2


def test_a_merge_that_stops_early_leaves_no_verdict(monkeypatch):
    def full_disk(*_):
        raise ScrollRenderError("no room")

    shards()
    run("report shards --out out --junit levels.xml")
    monkeypatch.setattr(shutil, "copyfile", full_disk)
    run("report shards --out out --junit levels.xml", 1)
    assert not any(Path("out", name).exists() for name in (*REPORTS, "../levels.xml"))


def test_withdrawing_keeps_the_outputs():
    write_batch("out", [result("a.tmx")])
    withdraw_reports(Path("out"), Path("never/written.xml"))
    assert [file.name for file in Path("out").iterdir()] == ["a.mp4"]


@pytest.mark.parametrize("earlier", [0, 1_000_000])
def test_the_step_summary_stays_under_a_mebibyte(monkeypatch, earlier):
    step = Path("step.md")
    step.write_text("x" * earlier)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "step.md")
    levels = [result(f"{n}.tmx", "changed", message="é" * 1500, outputs=[]) for n in range(500)]
    write_batch("out", [*levels, result("ok.tmx"), result("z.tmx", "failed")])
    text = step.read_text("utf-8")
    assert 2**20 - 4000 < step.stat().st_size < 2**20
    assert "| z.tmx | **failed** |" in text
    assert f"room: {500 - text.count('**changed**')} changed, 1 rendered." in text
    assert Path("out/summary.md").read_text("utf-8").count("**changed**") == 500
