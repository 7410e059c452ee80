"""Levels that are broken, removed or repaired."""

import json
import shutil
from pathlib import Path

import pytest

from support.commands import batch, statuses
from support.pictures import load
from support.repositories import commit


def report():
    return json.loads(Path("out/report.json").read_text())


@pytest.mark.parametrize("check", ["--baseline looks", "--against HEAD"])
def test_broken_and_removed_levels_are_shown_as_they_were(levels, check):
    commit()
    batch("--baseline looks --update --format png -j 1")
    posters = {name: load(f"out/{name}.png") for name in ("a", "deep/a", "c")}
    shutil.copytree("levels", "intact")
    Path("levels/a.tmx").write_text("<map")
    Path("levels/c.tmj").unlink()
    shutil.rmtree("levels/deep")
    batch(f"{check} --only-changed -j 1", 1)
    broken = report()["levels"][0]
    assert (broken["status"], "XML" in broken["message"]) == ("failed", True)
    pictures = report()["removed_pictures"] | {"a.tmx": broken["difference"]["picture"]}
    assert len(pictures) == 3
    for level_id, name in pictures.items():
        assert (load(f"out/{name}")[22:-8, 8:-8] == posters[level_id[:-4]]).all()
        assert name in Path("out/index.html").read_text()

    shutil.copytree("intact", "levels", dirs_exist_ok=True)
    batch(f"{check} --only-changed -j 1")
    assert not list(Path("out").rglob("*.diff"))


def test_a_repaired_level_is_neither_new_nor_told_to_mend_anything(levels):
    whole = Path("levels/a.tmx").read_text()
    commit({"levels/a.tmx": whole[:60]})
    Path("levels/a.tmx").write_text(whole)
    batch("--against HEAD --only-changed -j 1")
    repaired = report()["levels"][0]
    assert (statuses()["a.tmx"], repaired["outputs"]) == ("changed", ["a.gif"])
    assert repaired["message"].startswith("repaired")
    assert "XML" not in repaired["message"]
    assert "new" not in repaired
