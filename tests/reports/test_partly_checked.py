"""What could not be compared is said everywhere, and fails nothing."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.commands import run
from support.reports import result, write_batch

GAP = "Git ignores sheet.png, so it was not compared."


def test_a_partly_checked_level_stands_out_in_every_merged_report():
    partly = result("z.tmx", "cached", not_compared=[GAP], notices=["Other.", GAP])
    write_batch("shard", [result("a.tmx"), partly])
    log = run("report shard --out out").stderr
    assert log.count(GAP) == 1
    assert "1 rendered, 1 cached (1 level only partly checked)." in log
    unfolded, folded = Path("out/summary.md").read_text().split("<details>")
    assert f"| z.tmx | **cached, partly checked** | {GAP}<br>Other. |" in unfolded
    assert "z.tmx" not in folded
    said = ElementTree.parse("out/junit.xml").findtext(".//*[@name='z']/system-out")
    assert said == f"{GAP}\nOther."
    gallery = Path("out/index.html").read_text(encoding="utf-8")
    assert "<strong>Partly checked</strong>" in gallery
    assert gallery.index('id="z.tmx"') < gallery.index(GAP) < gallery.index('id="a.tmx"')
    assert json.loads(Path("out/report.json").read_text())["levels"][1] == partly


@pytest.mark.parametrize("damaged", ["<b>one</b>", 7, {"a": 1}, [None, ["<b>"]]])
def test_a_damaged_field_still_counts_and_stays_text(damaged):
    write_batch("shard", [result("a.tmx", not_compared=damaged)])
    assert "1 level only partly checked" in run("report shard --out out").stderr
    assert "<b>" not in Path("out/index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("status", ["changed", "failed"])
def test_the_summary_has_the_notices_of_levels_that_did_not_pass(status):
    write_batch("out", [result("a.tmx", status, notices=["A | B."])])
    assert f"| it {status}<br>A \\| B. |" in Path("out/summary.md").read_text()
