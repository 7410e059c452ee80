"""The commits that lead to HEAD, and the names that files had along them."""

import os
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from scrollrender.revisions.git import Revision
from scrollrender.revisions.running import git_output

ADDED, DELETED = "A", "D"
LIKENESS = "30%"  # A level is often edited much in the commit that renames it.


class Commit(NamedTuple):
    revision: Revision
    parent: str  # The first parent's hash. It is empty for the oldest commit.
    date: str
    subject: str
    changes: Mapping[str, str]  # Git's letter for each file that differs from the first parent's.


def commits_to(head: Revision, since: Revision | None = None) -> list[Commit]:
    """List the commits along first parents, the newest first. `since` itself is the last."""
    if since is None:
        return _log(head.top, head.commit)
    return _log(head.top, head.commit, f"^{since.commit}") + _log(head.top, "-1", since.commit)


def _log(top: Path, *choice: str) -> list[Commit]:
    options = ["--first-parent", "-m", "--root", "--name-status", "--no-renames", "-z"]
    options += [
        "--format=%H %P%n%ad%n%s",
        "--date=short",
        "--encoding=UTF-8",
        "--no-show-signature",
    ]
    words = iter(git_output(top, "log", *options, *choice, "--").split("\0")[:-1])
    commits = []
    changes: dict[str, str] = {}
    for word in words:
        if len(letter := word.strip()) == 1:
            changes[next(words)] = letter
        else:
            hashes, date, subject = word.lstrip().split("\n", 2)
            commit, parent = hashes.split(" ")[:2]
            changes = {}
            text = os.fsencode(subject).decode(errors="replace")
            commits.append(Commit(Revision(commit[:7], commit, top), parent, date, text, changes))
    return commits


def name_at_head(file: Path, head: Revision) -> Path:
    """Return the file's name before any rename that is staged, but not committed."""
    return _renamed_from(file, head.top, head.commit) or file


def name_before(file: Path, commit: Commit, parent: Commit) -> Path:
    """Return the name that a file of `commit` had in the commit before."""
    top = commit.revision.top
    if not file.is_relative_to(top):
        return file
    if commit.changes.get(file.relative_to(top).as_posix()) != ADDED:
        return file
    if old := _renamed_from(file, top, parent.revision.commit, commit.revision.commit):
        return old
    # Git finds no likeness in a level that was saved in another format, or that is compressed.
    deleted = [top / name for name, letter in commit.changes.items() if letter == DELETED]
    namesakes = [one for one in deleted if one.stem == file.stem]
    return namesakes[0] if len(namesakes) == 1 else file


def name_at(file: Path, head: Revision, revision: Revision) -> Path:
    """Return the name that a file of the work tree had at an earlier commit."""
    file, commits = name_at_head(file, head), commits_to(head, revision)
    for commit, parent in pairwise(commits):
        file = name_before(file, commit, parent)
    return file


def _renamed_from(file: Path, top: Path, *commits: str) -> Path | None:
    options = [f"--find-renames={LIKENESS}", "--diff-filter=R", "--name-status", "-z"]
    words = git_output(top, "diff", *options, *commits, "--").split("\0")[:-1]
    pairs = zip(words[1::3], words[2::3], strict=True)
    return next((top / old for old, new in pairs if top / new == file), None)
