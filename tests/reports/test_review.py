"""The one file for reviewers."""

import re
from pathlib import Path

import pytest

from scrollrender.reports import review
from scrollrender.reports.report import files_of

from support.commands import refusal, run
from support.reports import difference, result, write_batch
from support.tiled import plain_level

BATCH = "batch levels --out out --format png"
FILE = Path("out/review.html")


def changed(count, picture_bytes):
    levels = [
        result(f"{n}.tmx", "changed", difference=difference(n, (40, 40, 8, 8)))
        for n in range(count)
    ]
    for file in (Path("out", name) for level in levels for name in files_of(level)):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(b"x" * picture_bytes)
    write_batch("out", levels)
    return FILE.read_text("utf-8")


def test_every_level_gets_a_picture_before_any_gets_close_ups():
    text = changed(10, 600_000)
    assert 17_000_000 < FILE.stat().st_size <= 20_000_000
    cards = text.split("<article")[1:]
    assert [card.count("data:image") for card in cards] == [4] * 4 + [1] * 6
    assert ["lack of room" in card for card in cards] == [False] * 4 + [True] * 6


@pytest.mark.parametrize("limit", [20_000, 25_000])
def test_levels_that_do_not_fit_are_counted(monkeypatch, limit):
    monkeypatch.setattr(review, "MOST_BYTES", limit)
    text = changed(50, 1000)
    assert FILE.stat().st_size <= limit
    assert f"lack of room: {50 - text.count('<article')} levels" in text


def test_only_a_batch_that_compares_claims_the_name():
    plain_level("levels/a.tmx")
    run(f"{BATCH} --baseline looks", 1)
    assert re.findall(r'<article id="(.*?)"', FILE.read_text("utf-8")) == ["a.tmx"]
    run(BATCH)
    assert not FILE.exists()
    FILE.write_text("mine")
    run(BATCH)
    assert "review.html" in refusal(f"{BATCH} --baseline looks")
    assert "review.html" in refusal("report out --out out")
    assert FILE.read_text() == "mine"


def test_a_merge_counts_the_levels_of_an_absent_shard():
    for name in "abc":
        plain_level(f"levels/{name}.tmx")
    run("batch levels --out part --format png --shard 2/2")
    run("report part --out out", 1)
    for page in (FILE, Path("out/index.html")):
        assert "2 levels of 3 are absent" in page.read_text("utf-8")


def test_old_pictures_survive_a_merge_and_go_with_their_levels():
    for name in "abc":
        plain_level(f"levels/{name}.tmx")
    line = "batch levels --out part --format png --baseline looks"
    run(f"{line} --update")
    Path("levels/a.tmx").unlink()
    Path("levels/b.tmx").write_text("<map")
    run(line, 1)
    run("report part --out out", 1)
    assert FILE.read_text("utf-8").count('As it was</figcaption><img src="data:image/png') == 2
    assert len(list(Path("out").glob("*.diff/*.png"))) == 2
    write_batch("other", [result("c.tmx")])
    run("report other --out out")
    assert not list(Path("out").glob("*.diff"))
