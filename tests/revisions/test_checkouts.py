"""Work trees that differ from what git stores: filtered, converted or partly checked out."""

import os
import shutil
from pathlib import Path

import pytest

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.revisions.conversions import Conversions
from scrollrender.revisions.files import RevisionSources
from scrollrender.revisions.git import open_revision

from support.commands import batch
from support.pictures import noise, save
from support.repositories import commit, git


@pytest.fixture(autouse=True)
def no_settings_of_the_user(monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")


def old(name, ref="HEAD"):
    return RevisionSources(open_revision(ref, Path())).fetch(Path(name))


def having(status, statuses):
    return sorted(Path(name).stem for name, found in statuses.items() if found == status)


def test_a_batch_compares_with_smudged_content(levels):
    commit({"tools/unpack.sh": "gzip -d"})
    git("config", "filter.packed.clean", "gzip -n")
    git("config", "filter.packed.smudge", "sh tools/unpack.sh")
    Path(".gitattributes").write_text("*.png filter=packed\n*.tm? filter=packed\n")
    git("add", "--renormalize", ".")
    commit()
    save("art/own.png", noise(64, 16, 3))
    found = batch("--against HEAD")
    assert (having("changed", found), having("rendered", found)) == (["c"], ["a", "a", "b"])


@pytest.mark.parametrize("setting", ["core.autocrlf=false", "core.autocrlf=true", "core.eol=crlf"])
def test_old_content_is_what_a_checkout_writes(setting):
    rules = ["", "text", "-text", "text=auto", "eol=crlf", "text=auto eol=crlf", "ident", "crlf"]
    rules += ["working-tree-encoding=UTF-16LE", "filter=upper", "filter=unknown"]
    files = {
        f"\u00e9 {number}/{name}": text
        for number in range(len(rules))
        for name, text in (("text", "a $Id$\nb\n"), ("binary", "a\0\nb\n"))
    }
    commit(files)
    for number, rule in enumerate(rules):
        Path(f"\u00e9 {number}/.gitattributes").write_text(f"[tb]* {rule}\n")
    git("add", "*.gitattributes")
    git("commit", "-qm", "Add attributes")
    git("config", *setting.split("="))
    git("config", "filter.upper.smudge", "echo %f; tr a-z A-Z")
    for name in files:
        Path(name).unlink()
    git("checkout", "-q", "--", ".")
    written = {name: Path(name).read_bytes() for name in files}
    assert len(set(written.values())) >= 9
    assert {name: old(name) for name in files} == written


def test_the_attributes_are_those_of_the_commit():
    plain = commit({"a": "a"})
    filtered = commit({".gitattributes": "a filter=upper"})
    git("config", "filter.upper.smudge", "tr a-z A-Z")
    assert old("a", plain) == b"a"
    Path(".gitattributes").write_text("")
    assert old("a", filtered) == b"A"


def test_a_filter_that_fails_is_an_error():
    commit({"a": "a", ".gitattributes": "a filter=broken"})
    git("config", "filter.broken.smudge", "false")
    with pytest.raises(ScrollRenderError, match="filter broken failed"):
        old("a")


@pytest.mark.skipif(os.name == "nt", reason="Windows converts line endings")
def test_no_process_is_started_for_a_plain_file_or_for_lfs(monkeypatch):
    commit({"a": "a\n", "b": "b\n", ".gitattributes": "* text=auto\nb filter=lfs -text"})
    git("config", "filter.lfs.process", "false")
    monkeypatch.setattr(Conversions, "_converted", lambda *_: pytest.fail("git was asked"))
    assert [old("a"), old("b")] == [b"a\n", b"b\n"]


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout_removes_nothing(levels, index):
    level = Path("levels/a.tmx").read_text()
    commit({"levels/far/kept.tmx": level, "levels/far/deleted.tmx": level})
    git("rm", "-q", "levels/far/deleted.tmx")
    commit()
    git("sparse-checkout", "set", "--cone", index, "art", "levels/none")
    assert not Path("levels/far").exists()
    Path("levels/b.tmx").unlink()
    assert having("removed", batch("--against HEAD~1")) == ["b", "deleted"]


def test_a_submodule_that_is_not_checked_out_removes_nothing(levels):
    commit({"extra.tmx": Path("levels/a.tmx").read_text()}, "source")
    commit({".gitignore": "source\nout"})
    git("submodule", "add", "-q", "--name", "bonus", "./source", "levels/more")
    commit()
    git("submodule", "deinit", "-q", "levels/more")
    assert having("removed", batch("--against HEAD")) == []
    shutil.rmtree("levels/more")
    assert having("removed", batch("--against HEAD")) == ["extra"]
