"""No level drops out of a batch unnoticed."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from support import aseprite, ldtk
from support.commands import WINDOWS, batch, run
from support.pictures import noise, save
from support.repositories import commit
from support.tiled import plain_level

CHECK, UPDATE = "--baseline looks", "--baseline looks --update"
POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 9\n"
DAMAGES = {
    "conflict marker": lambda data: b"<<<<<<< HEAD\n%b\n=======\n>>>>>>> other\n" % data,
    "is empty": lambda _: b"",
    "LFS pointer": lambda _: POINTER,
}
needs_links = pytest.mark.skipif(WINDOWS, reason="Links need a privilege there.")


def bad(found):
    return {key: status for key, status in found.items() if status not in ("rendered", "cached")}


def report():
    return json.loads(Path("out/report.json").read_text())


def records():
    return {file: file.read_bytes() for file in Path("looks/levels").rglob("*") if file.is_file()}


def project(*names, file="levels/game.ldtk"):
    save("levels/tiles.png", noise(128, 16))
    ground = ldtk.tile_layer(ldtk.tile(0, 0, 1))
    ldtk.write_project(file, *(ldtk.level(name, (48, 16), ground) for name in names))


def levels_with_shared_endings():
    project("One", file="levels/game.json")
    plain_level("levels/map.tmj", (4, 1))
    Path("levels/map.tmj").rename("levels/map.json")
    aseprite.write(
        "levels/room.aseprite",
        (32, 16),
        aseprite.tileset(noise(16, 32), 2),
        aseprite.layer("Ground", tileset=0),
        aseprite.tilemap(0, np.array([[1, 1]])),
    )
    return ["game.json", "map.json", "room.aseprite"]


def accept_one_by_one(pending):
    assert bad(batch(CHECK, 1)) == pending
    for key, command in report()["accept"].items():
        run(command.removeprefix("scrollrender "))
        del pending[key]
        assert bad(batch(CHECK, int(bool(pending)))) == pending
    assert not pending


@pytest.mark.parametrize("history", ["baseline", "commit", "receipt"])
def test_a_level_that_no_longer_reads_as_one_fails(history):
    names = levels_with_shared_endings()
    sound = {name: Path("levels", name).read_bytes() for name in names}
    if history == "commit":
        commit()
    else:
        batch(UPDATE if history == "baseline" else "")
    flags = {"baseline": UPDATE, "commit": "--against HEAD", "receipt": ""}[history]
    before = records()
    for cause, damage in DAMAGES.items():
        if history != "receipt":
            shutil.rmtree("out", ignore_errors=True)
        for name, data in sound.items():
            Path("levels", name).write_bytes(damage(data))
        assert batch(flags, 1) == dict.fromkeys(names, "failed")
        assert all(cause in level["message"] for level in report()["levels"])
    assert records() == before


def test_with_no_history_only_what_is_plainly_a_level_fails():
    levels_with_shared_endings()
    Path("levels/text.json").write_text('{"layers": []}')
    for name in ("game.json", "map.json", "text.json"):
        Path("levels", name).write_bytes(
            DAMAGES["conflict marker"](Path("levels", name).read_bytes())
        )
    Path("levels/room.aseprite").write_bytes(POINTER)
    Path("levels/blank.json").touch()
    aseprite.write("levels/hero.aseprite", (4, 4), aseprite.layer("Body"))
    said = run("batch levels --out out --format png", 1).stderr
    assert [level["id"] for level in report()["levels"]] == ["game.json", "map.json"]
    doubts = [line for line in said.splitlines() if "may be a level" in line]
    assert len(doubts) == 2
    assert all(name in "".join(doubts) for name in ("room.aseprite", "blank.json"))


@needs_links
@pytest.mark.parametrize("flags", [CHECK, "--against HEAD"])
def test_linked_folders_are_followed_once(flags):
    for name in ("levels/own/a", "store/deep/b", "store/deep/c"):
        plain_level(f"{name}.tmx", (4, 1))
    links = {"more": "../store/deep", "twice": "more", "alias": "own", "up": "..", "own/loop": ".."}
    for name, target in links.items():
        Path("levels", name).symlink_to(target)
    commit()
    assert list(batch(UPDATE)) == ["more/b.tmx", "more/c.tmx", "own/a.tmx"]
    Path("store/deep/b.tmx").unlink()
    ((key, status),) = bad(batch(flags, None)).items()
    assert (Path(key).name, status) == ("b.tmx", "removed")
    assert not bad(batch(f"{flags} --exclude more"))
    shutil.rmtree("store")
    accept_one_by_one({"more/b.tmx": "removed", "more/c.tmx": "removed"})


@needs_links
def test_a_flag_s_file_is_found_from_a_linked_folder():
    plain_level("store/deep/down/a.tmx", (4, 1))
    Path("levels").mkdir()
    Path("levels/more").symlink_to("../store/deep/down")
    Path("short.scroll").write_text("wait 3f")
    run("batch levels --out out --format gif --view 32x16 -p short.scroll")
    assert report()["levels"][0]["frames"] == 4


def record_without_paths(*names, folder="levels"):
    for seed, name in enumerate(names):
        plain_level(f"{folder}/{name}.tmx", (4, 1), seed)
    batch(UPDATE, inputs=folder)
    for file, data in records().items():
        record = json.loads(data)
        del record["id"], record["path"]
        file.write_text(json.dumps(record))


@pytest.mark.parametrize(("names", "is_edited"), [("ab", False), ("ab", True), ("abc", True)])
def test_a_copy_of_the_folder_hides_no_deletion(names, is_edited):
    record_without_paths(*names)
    shutil.copytree("levels", "backup")
    shutil.rmtree("out")
    Path("levels/b.tmx").unlink()
    pending = {"b.tmx": "removed"}
    if is_edited:
        plain_level("levels/a.tmx", (4, 1), 9)
        pending["a.tmx"] = "changed"
    accept_one_by_one(pending)
    assert len(records()) == len(names) - 1


@pytest.mark.parametrize("inputs", ["world2", "world2/start.tmx"])
@pytest.mark.parametrize("seed", [0, 7])
def test_another_world_s_update_loses_no_record(inputs, seed):
    record_without_paths("start", "cave", folder="world1")
    plain_level("world2/start.tmx", (4, 1), seed)
    plain_level("world2/sea.tmx", (4, 1), 8)
    before = records()
    batch(UPDATE, inputs=inputs)
    assert before.items() <= records().items()
    assert not bad(batch(CHECK, inputs=inputs))


@pytest.mark.parametrize(
    ("before", "after"),
    [("Kept Gone", "Kept New"), ("Cave", "cave"), ("Cave cave", "cave"), ("One Two", "")],
)
def test_a_project_s_removed_level_can_be_accepted(before, after):
    before, after = before.split(), after.split()
    project(*before)
    batch(UPDATE)
    if after:
        project(*after)
    else:
        Path("levels/game.ldtk").unlink()
    pending = bad(batch(CHECK, 1))
    assert list(pending.values()).count("removed") == len({*before} - {*after})
    plain_level("levels/other.tmx", (4, 1))
    batch(UPDATE, inputs="levels/other.tmx")
    accept_one_by_one(pending)
    assert len(records()) == len(after) + 1
