"""--only-changed gives the verdict of a whole batch, and renders only what differs."""

import json
import shutil
from pathlib import Path

import pytest

from support.commands import batch, refusal
from support.pictures import noise, save
from support.repositories import commit


@pytest.fixture(params=["--baseline looks", "--against HEAD"])
def check(request, levels):
    commit()
    batch("--baseline looks --update --only-changed -j 1")
    shutil.rmtree("out")
    return lambda more="": batch(f"{request.param} -j 1 {more}", None)


def videos():
    return {file.name: file.read_bytes() for file in Path("out").rglob("*.gif")}


def verdicts():
    results = json.loads(Path("out/report.json").read_text())["levels"]
    return {one["id"]: (one["message"], one["frames"], one["notices"]) for one in results}


def test_only_changed_and_new_levels_are_rendered_and_the_verdict_is_the_same(check):
    save("art/own.png", noise(64, 16, 3))
    shutil.copy("levels/a.tmx", "levels/new.tmx")
    Path("levels/b.tmx").write_text(Path("levels/b.tmx").read_text() + "\n")
    for _ in range(2):
        check("--only-changed")
        assert videos().keys() == {"c.gif", "new.gif"}
    few, quick = videos(), verdicts()
    assert check()["a.tmx"] == "rendered"
    assert verdicts() == quick
    shutil.rmtree("out")
    check()
    assert verdicts() == quick
    assert few.items() < videos().items()


def test_a_change_after_a_green_check_is_seen_and_its_video_goes_with_it(check):
    assert set(check("--only-changed").values()) == {"cached"}
    save("art/own.png", noise(64, 16, 3))
    assert check("--only-changed")["c.tmj"] == "changed"
    assert videos().keys() == {"c.gif"}
    save("art/own.png", noise(64, 16, 2))
    assert set(check("--only-changed").values()) == {"cached"}
    assert not videos()


def test_it_needs_something_to_compare_with(levels):
    assert "--against REF" in refusal("batch levels --out out --only-changed", 2)
