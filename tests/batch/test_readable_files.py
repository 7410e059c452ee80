"""In a repository, a batch reads nothing from outside it."""

import json
import shutil
from pathlib import Path

import pytest

from scrollrender.batch.finding.readable_files import readable_around

from support import ldtk
from support.commands import WINDOWS, batch, run
from support.pictures import noise, save
from support.repositories import commit, git
from support.tiled import plain_level, tile_layer, tiled_map, tileset, write

pytestmark = pytest.mark.skipif(WINDOWS, reason="Links need a privilege there.")
SECRET = "swordfish"


@pytest.fixture(autouse=True)
def _repository(_isolated, monkeypatch):
    plain_level("private/far.tmx", (4, 1))
    Path("private/notes.txt").write_text(SECRET)
    plain_level("game/levels/a.tmx", (4, 1))
    commit(folder="game")
    monkeypatch.chdir("game")


def level_with(name, tiles):
    write(f"levels/{name}.tmx", tiled_map((4, 1), [tiles], tile_layer([[1] * 4])))


def test_every_way_out_fails_and_quotes_nothing():
    scripts = {
        "font": 'set font ../../private/notes.txt\ntitle "Hi" for 1s\nwait 1s',
        "music": "set music ../../private/notes.txt\nwait 1f",
        "art": "set art ../../private\nwait 1f",
    }
    for name in ("font", "music", "script", "token"):
        plain_level(f"levels/{name}.tmx", (4, 1))
    for name, text in scripts.items():
        Path(f"levels/{name}.scroll").write_text(text)
    Path("levels/film.scroll").write_text("shot ../../private/far.tmx\nwait 1f")
    Path(".git/token").write_text(SECRET)
    ldtk.write_project("../private/game.ldtk", ldtk.level(SECRET, (48, 16)))
    links = {
        "script.scroll": "../../private/notes.txt",
        "token.scroll": "../.git/token",
        "file.ldtk": "../../private/game.ldtk",
        "folder": "../../private",
    }
    for name, target in links.items():
        Path("levels", name).symlink_to(target)
    level_with("art", tileset("moved/tiles.png"))
    level_with("picture", tileset("../../private/tiles.png"))
    level_with("tileset", {"firstgid": 1, "source": "../../private/notes.txt"})
    line = "batch levels levels/film.scroll --out out --format png --missing skip"
    said = run(f"{line} --baseline looks --update", 1).stderr
    others = json.loads(Path("out/report.json").read_text())["levels"]
    others = {level["id"]: level for level in others if level["id"] != "a.tmx"}
    assert len(others) == 11
    for key, level in others.items():
        assert level["status"] == "failed", key
        assert "outside the repository" in level["message"], key
    assert SECRET not in said
    assert not any(SECRET.encode() in file.read_bytes() for file in Path("out").glob("*.*[lnd]"))
    assert [file.name for file in Path("looks/levels").iterdir()] == ["a.tmx.json"]


def test_flags_let_files_in():
    level_with("picture", tileset("../../private/tiles.png"))
    assert batch("--art ../private")["picture.tmx"] == "rendered"
    Path("../private/short.scroll").write_text("wait 1f")
    run("batch levels/a.tmx --out out --format png -p ../private/short.scroll")


def test_a_picture_that_is_missing_outside_is_found_in_an_art_folder():
    level_with("picture", tileset("../../desktop/sheet.png"))
    save("art/sheet.png", noise(128, 16))
    assert batch("--art art")["picture.tmx"] == "rendered"


def test_a_cached_level_fails_once_its_sheet_is_a_link_to_the_same_bytes_outside():
    batch()
    shutil.move("levels/tiles.png", "../private/moved.png")
    Path("levels/tiles.png").symlink_to("../../private/moved.png")
    assert batch(status=1) == {"a.tmx": "failed"}


def test_which_repository_is_the_bound(monkeypatch):
    commit(folder="../private")
    git("submodule", "add", "-q", str(Path("../private").resolve()), "my pack")
    commit({"a": ""}, folder="unrelated")
    Path("linked").symlink_to("../private")
    here = Path.cwd()
    for folder, top in {"my pack": here, "linked": here, "unrelated": here / "unrelated"}.items():
        assert readable_around(Path(folder), []).repository == top
    assert readable_around(Path(".."), []).repository is None
    monkeypatch.setenv("PATH", "")
    assert readable_around(here, []).repository is None
