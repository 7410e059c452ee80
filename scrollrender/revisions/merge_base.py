"""Finding where two commits' histories parted, even in a shallow clone."""

from collections.abc import Mapping
from pathlib import Path

from scrollrender.messages.errors import UsageError
from scrollrender.revisions.running import git_output, is_shallow, run_git

Parents = Mapping[str, list[str]]


def merge_base(top: Path, ref: str, commit: str, head: str) -> str | None:
    """Return the newest commit that both descend from, or None if they share no history."""
    if not is_shallow(top):
        if run_git(top, "merge-base", commit, head).returncode == 1:
            return None
        return git_output(top, "merge-base", commit, head).strip()
    # In a shallow clone, git may find no base, or one that is too old, and does not say so.
    parents = _known_parents(top, {commit, head})
    ours = _ancestry(head, parents)
    theirs = _ancestry(commit, parents)
    if commit in ours:
        return commit
    if head in theirs:
        return head
    shared = ours & theirs
    newest = shared - {parent for one in shared for parent in parents.get(one, ())}
    if len(newest) > 1 or not parents.keys() >= (ours ^ theirs) | newest:
        raise UsageError(
            f"this shallow clone lacks the history that shows where HEAD parted from {ref!r}. "
            "Run `git fetch --unshallow`, or check out with `fetch-depth: 0` "
            "(on GitLab, `GIT_DEPTH: 0`)."
        )
    return next(iter(newest), None)


def _known_parents(top: Path, tips: set[str]) -> Parents:
    """Return the parents of each commit that is in the clone and that the tips descend from."""
    parents: dict[str, list[str]] = {}
    while tips:
        # With --missing, a partial clone does not fetch what it lacks.
        options = ["--parents", "--ignore-missing", "--missing=allow-any"]
        rows = git_output(top, "rev-list", *options, *tips, "--").splitlines()
        tips = set()
        for commit, *listed in map(str.split, rows):
            if commit not in parents:
                parents[commit] = listed or _named_parents(top, commit)
                tips.update(parents[commit])
        tips -= parents.keys()
    return parents


def _named_parents(top: Path, commit: str) -> list[str]:
    """Return the parents in the commit's own text, which git hides where a clone is cut."""
    header = git_output(top, "cat-file", "commit", commit).partition("\n\n")[0]
    return [line.split()[1] for line in header.split("\n") if line.startswith("parent ")]


def _ancestry(commit: str, parents: Parents) -> set[str]:
    """Return the commit and its ancestors, with those that are only known by name."""
    found = set()
    waiting = [commit]
    while waiting:
        if (one := waiting.pop()) not in found:
            found.add(one)
            waiting += parents.get(one, ())
    return found
