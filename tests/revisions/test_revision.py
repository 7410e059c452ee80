"""Files as they were at a commit, and batches that compare with one."""

import hashlib
import pickle
import re
import shlex
import shutil
from pathlib import Path

import pytest

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.revisions.files import RevisionSources, files_at
from scrollrender.revisions.git import open_revision

from support.commands import batch, refusal, run
from support.pictures import noise, save
from support.repositories import commit, git, shallow_clone


def at(ref="HEAD", near=".", also_inside=()):
    return RevisionSources(open_revision(ref, Path(near)), also_inside)


def lfs_pointer(data):
    digest = hashlib.sha256(data).hexdigest()
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(data)}\n"


def store_in_lfs(data):
    digest = hashlib.sha256(data).hexdigest()
    file = Path(".git/lfs/objects", digest[:2], digest[2:4], digest)
    file.parent.mkdir(parents=True)
    file.write_bytes(data)


def test_files_are_read_as_they_were_even_if_their_folder_is_gone():
    made = commit({"levels/a.tmx": "old", "art/Caf\u00e9 1.png": "art", "art/empty": ""})
    shutil.rmtree("levels")
    shutil.rmtree("art")
    Path("new").touch()
    revision = pickle.loads(pickle.dumps(open_revision("main", Path("levels"))))
    assert (revision.ref, revision.commit, revision.top) == ("main", made, Path.cwd())
    names = ["art/Caf\u00e9 1.png", "art/empty", "levels/a.tmx"]
    assert files_at(revision) == [Path.cwd() / name for name in names]
    sources = RevisionSources(revision)
    assert sources.fetch(Path("art/empty")) == b""
    assert sources.fetch(Path("levels/a.tmx").absolute()) == b"old"
    assert sources.fetch(Path("levels/../ART/cafe\u0301 1.PNG")) == b"art"
    assert sources.names_in(Path("Art")) == ["Caf\u00e9 1.png", "empty"]
    assert [sources.has(Path(name)) for name in ("levels/a.tmx", "levels", "new")] == [1, 0, 0]
    for missing in ("new", "nowhere/*", "levels/a.tmx/b"):
        with pytest.raises(FileNotFoundError):
            sources.fetch(Path(missing))


def test_links_lead_where_they_did():
    Path("link").symlink_to("art/deep")
    Path("loop").symlink_to("loop")
    commit({"art/deep/a": "a", "art/b": "b", "other/a": "other"})
    Path("link").unlink()
    Path("link").symlink_to("other")
    assert [at().fetch(Path(name)) for name in ("link/a", "link/../b")] == [b"a", b"b"]
    with pytest.raises(OSError, match="symbolic links"):
        at().fetch(Path("loop"))


def test_what_no_commit_could_hold_is_read_from_disk():
    commit({".gitignore": "built/\n*.gen", "art/a": "old"}, "game")
    Path("game/built").mkdir()
    Path("alias").symlink_to("game")
    Path("shared").mkdir()
    for name in ("shared/d", "game/built/b", "game/art/c.gen", "game/art/a", "game/art/new"):
        Path(name).write_text("disk")
    sources = at(near="alias", also_inside=[Path("shared")])
    unheld = ("game/../shared/d", "game/BUILT/b", "alias/art/c.gen")
    for name in unheld:
        assert sources.has(Path(name))
        assert sources.fetch(Path(name)) == b"disk"
    assert sources.fetch(Path("alias/art/a")) == b"old"
    assert sources.names_in(Path("game/art")) == ["a", "c.gen"]
    assert sources.names_in(Path("game/built")) == ["b"]
    with pytest.raises(FileNotFoundError):
        sources.fetch(Path("game/built/absent"))
    assert sources.from_disk == set(map(Path, unheld))


@pytest.mark.parametrize(
    "name", ["game/file", "game/folder/a", "game/folder/*", "game/../private/a", "art/link"]
)
def test_nothing_outside_the_repository_and_the_art_is_read(name):
    for folder in ("game", "private", "art"):
        Path(folder).mkdir()
    Path("private/a").write_text("diary")
    Path("game/file").symlink_to("../private/a")
    Path("game/folder").symlink_to(Path("private").absolute())
    Path("art/link").symlink_to("../private/a")
    commit(folder="game")
    Path("game/file").unlink()
    sources = at(near="game", also_inside=[Path("art")])
    with pytest.raises(OSError, match="outside the repository") as caught:
        sources.fetch(Path(name))
    assert "diary" not in str(caught.value)
    assert not sources.from_disk
    assert sources.names_in(Path("game/.."), ".tiled-project") == []


@pytest.mark.parametrize("deleted", [False, True])
def test_a_submodule_is_read_at_its_recorded_commit(deleted):
    commit({"a": "old"}, "art")
    commit({"level": "level"}, "game")
    git("submodule", "add", "-q", "--name", "shared.art v2", "../art", folder="game")
    commit(folder="game")
    commit({"a": "new"}, "game/art")
    if deleted:
        shutil.rmtree("game/art")
    sources = at(near="game")
    assert sources.fetch(Path("game/art/a")) == b"old"
    assert sources.fetch(Path("game/art/../level")) == b"level"
    assert Path("game/art/a").absolute() in files_at(sources.revision)
    shallow_clone("game", "clone")
    assert at(near="clone").fetch(Path("clone/level")) == b"level"
    with pytest.raises(ScrollRenderError, match="git submodule update --init"):
        at(near="clone").fetch(Path("clone/art/a"))


def test_lfs_content_comes_from_the_work_tree_or_the_store():
    commit({"a.png": lfs_pointer(b"old")})
    Path("a.png").write_bytes(b"old")
    assert at().fetch(Path("a.png")) == b"old"
    Path("a.png").write_bytes(b"new")
    assert at().has(Path("a.png"))
    with pytest.raises(ScrollRenderError, match="git lfs fetch"):
        at().fetch(Path("a.png"))
    store_in_lfs(b"old")
    assert at().fetch(Path("a.png")) == b"old"


@pytest.mark.parametrize("ref", ["mian", "--all", "-h", "", "^HEAD", "HEAD:a", "HEAD~9", "f" * 40])
def test_what_is_no_commit_is_refused(ref):
    commit({"a": "1"})
    with pytest.raises(ScrollRenderError, match="is not a commit"):
        at(ref)


@pytest.mark.parametrize("ref", ["origin/main", "HEAD~1", "hash"])
def test_the_remedy_for_a_shallow_clone_works(ref):
    base = commit({"a": "1"}, "origin")
    commit({"a": "later"}, "origin")
    git("switch", "-qc", "topic", base, folder="origin")
    commit({"a": "2"}, "origin")
    clone, ref = shallow_clone("origin", "clone"), ref.replace("hash", base)
    with pytest.raises(ScrollRenderError, match="fetch-depth: 0") as caught:
        at(ref, clone)
    git(*shlex.split(re.search("`git (.*?)`", str(caught.value))[1]), folder=clone)
    assert at(ref, clone).fetch(clone / "a") == b"1"


def test_each_trouble_with_git_has_its_remedy(monkeypatch):
    with pytest.raises(ScrollRenderError, match="not in a git repository"):
        at()
    commit()
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "none")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    with pytest.raises(ScrollRenderError, match=r"`git config --global --add safe\.directory"):
        at()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ScrollRenderError, match="Install git"):
        at()


def repository_files():
    files = (file for file in Path().rglob("*") if file.is_file() and file.parts[0] != "out")
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in files}


def having(status, statuses):
    return sorted(Path(name).stem for name, found in statuses.items() if found == status)


def test_a_batch_shows_what_differs_from_a_commit_and_touches_nothing(levels):
    commit()
    save("art/own.png", noise(64, 16, 3))
    Path("levels/b.tmx").rename("levels/d.tmx")
    git("add", "levels/d.tmx")
    before = repository_files()
    found = batch("--against HEAD")
    assert (having("changed", found), having("removed", found)) == (["c", "d"], ["b"])
    assert having("rendered", found) == ["a", "a"]
    assert repository_files() == before
    Path("levels/a.tmx").write_text("broken")
    assert having("failed", batch("--against HEAD", 1)) == ["a"]


def test_a_batch_gives_the_remedy_for_a_ref_that_it_lacks(levels, monkeypatch):
    commit()
    commit()
    assert "'mian' is not a commit" in refusal("batch levels --out out --against mian", 2)
    monkeypatch.chdir(shallow_clone(".", "clone"))
    assert "git fetch --unshallow" in refusal("batch levels --out out --against HEAD~1", 2)


def test_a_batch_compares_with_lfs_content_or_fails_with_the_remedy(levels):
    sheet = Path("art/own.png")
    old = sheet.read_bytes()
    commit({sheet: lfs_pointer(old)})
    sheet.write_bytes(old)
    assert not having("changed", batch("--against HEAD"))
    save(sheet, noise(64, 16, 3))
    assert (
        "git lfs fetch" in run("batch levels/c.tmj --out out --format png --against HEAD", 1).stderr
    )
    store_in_lfs(old)
    assert having("changed", batch("--against HEAD")) == ["c"]
