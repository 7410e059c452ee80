"""The commit that work is compared with."""

import random
import re
import shlex
from pathlib import Path

import pytest

from scrollrender.messages.errors import UsageError
from scrollrender.revisions.git import open_commit, open_revision

from support.commands import batch, refusal, run, statuses
from support.pictures import noise, save
from support.repositories import commit, git, shallow_clone


def fall_behind_main():
    """Leave HEAD on a branch that changed no level, while main changed one and added one."""
    fork = commit()
    save("art/own.png", noise(64, 16, 3))
    commit({"levels/later.tmx": Path("levels/a.tmx").read_text()})
    git("switch", "-qc", "topic", fork)
    commit({"README": "1"})
    commit({"README": "2"})
    return fork


def test_later_work_on_the_ref_is_no_difference(levels):
    fork = fall_behind_main()
    assert set(batch("--against main").values()) == {"rendered"}
    assert open_revision("main", Path()).commit == fork
    assert open_commit("main", Path()).commit == git("rev-parse", "main") != fork


def test_the_remedy_for_a_history_that_is_cut_works(levels, monkeypatch):
    fall_behind_main()
    monkeypatch.chdir(shallow_clone(".", "clone"))
    git("fetch", "-q", "--depth=1", "origin", "main:refs/remotes/origin/main")
    message = refusal("batch levels --out out --against origin/main", 2)
    git(*shlex.split(re.search("`git (.*?)`", message)[1]))
    assert set(batch("--against origin/main").values()) == {"rendered"}


@pytest.mark.parametrize("is_born", [False, True])
def test_without_a_shared_history_the_ref_itself_is_used_and_said(levels, is_born):
    commit()
    git("checkout", "-q", "--orphan", "fresh")
    save("art/own.png", noise(64, 16, 3))
    if is_born:
        commit()
    done = run("batch levels/c.tmj --out out --format png --view 32x16 --against main")
    assert "main shares no history with HEAD" in done.stderr
    assert list(statuses().values()) == ["changed"]


def test_a_shallow_clone_gives_the_whole_clones_base_or_refuses():
    chance = random.Random(1)
    commits = [commit({"a": "1"}, "origin")]
    tree = git("write-tree", folder="origin")
    for number in range(14):
        parents = chance.sample(commits[-5:], min(len(commits), chance.choice([1, 1, 2])))
        options = [word for parent in parents for word in ("-p", parent)]
        commits.append(git("commit-tree", "-m", str(number), *options, tree, folder="origin"))
        git("branch", f"b{number}", commits[-1], folder="origin")
    refused = []
    for number in range(10):
        head, other = chance.sample(commits[5:], 2)
        clone = Path(f"clone{number}")
        git("init", "-q", clone)
        for tip in (head, other):
            depth = f"--depth={chance.randint(1, 4)}"
            git("fetch", "-q", depth, Path("origin").absolute().as_uri(), tip, folder=clone)
        git("checkout", "-q", head, folder=clone)
        try:
            found = open_revision(other, clone).commit
        except UsageError:
            refused.append(number)
        else:
            assert found in git("merge-base", "--all", head, other, folder="origin").split()
    assert 0 < len(refused) < 8


def test_an_older_shared_commit_is_not_taken_for_the_base():
    old = commit({"a": "1"}, "origin")
    tree = git("write-tree", folder="origin")
    for _ in range(3):
        base = commit(folder="origin")
    for _ in range(3):
        commit(folder="origin")
    # Both tips merge the old commit, so it is the only shared one that a shallow clone sees.
    for name, parent in (("main", "main"), ("topic", base)):
        tip = git("commit-tree", "-m", name, "-p", parent, "-p", old, tree, folder="origin")
        git("update-ref", f"refs/heads/{name}", tip, folder="origin")
    git("clone", "-q", "--depth=2", "--no-single-branch", Path("origin").absolute().as_uri(), "c")
    assert git("merge-base", "HEAD", "origin/topic", folder="c") == old
    with pytest.raises(UsageError, match="--unshallow"):
        open_revision("origin/topic", Path("c"))


def test_a_shallow_clone_does_not_guess_between_two_bases():
    commit({"a": "1"}, "origin")
    fork = commit({"a": "2"}, "origin")
    tree = git("write-tree", folder="origin")
    one, other = (git("commit-tree", "-m", n, "-p", fork, tree, folder="origin") for n in "12")
    for name in ("main", "topic"):
        tip = git("commit-tree", "-m", name, "-p", one, "-p", other, tree, folder="origin")
        git("update-ref", f"refs/heads/{name}", tip, folder="origin")
    git("clone", "-q", "--depth=2", "--no-single-branch", Path("origin").absolute().as_uri(), "c")
    with pytest.raises(UsageError, match="--unshallow"):
        open_revision("origin/topic", Path("c"))
