"""Finding the commit that a ref names, and the one that work is compared with."""

import os
import re
from dataclasses import dataclass, replace
from pathlib import Path

from scrollrender.messages.errors import UsageError
from scrollrender.messages.notices import notice
from scrollrender.messages.shell import command_line
from scrollrender.revisions.merge_base import merge_base
from scrollrender.revisions.running import is_shallow, run_git


@dataclass(frozen=True)
class Revision:
    ref: str  # The ref as the user typed it.
    commit: str
    top: Path  # The real path of the work tree.


def open_revision(ref: str, near: Path) -> Revision:
    """Return the merge base of `ref` and HEAD, so that later work on `ref` is no difference."""
    named = open_commit(ref, near)
    head = _object_named(named.top, "HEAD")
    if head and (base := merge_base(named.top, ref, named.commit, head)):
        return replace(named, commit=base)
    notice(f"{ref} shares no history with HEAD, so the comparison is with {ref} itself.")
    return named


def open_commit(ref: str, near: Path) -> Revision:
    """Return the very commit that `ref` names in the repository around the folder `near`."""
    near = Path(os.path.realpath(near))
    folder = next(one for one in (near, *near.parents) if one.is_dir())
    found = run_git(folder, "rev-parse", "--show-toplevel")
    if found.returncode:
        raise UsageError(f"{near}: {_why_no_repository(os.fsdecode(found.stderr))}")
    top = Path(os.path.realpath(os.fsdecode(found.stdout).rstrip("\r\n")))
    # In two steps, as a suffix would become part of the pattern in ":/words".
    commit = _object_named(top, ref)
    commit = commit and _object_named(top, f"{commit}^{{commit}}")
    if not commit:
        raise UsageError(_why_no_commit(ref, top))
    return Revision(ref, commit, top)


def _object_named(top: Path, name: str) -> str | None:
    if name.startswith(("-", "^")):  # An option or an exclusion to git, and no ref's name.
        return None
    found = run_git(top, "rev-parse", "--verify", "--quiet", name)
    return None if found.returncode else found.stdout.decode().strip()


def _why_no_repository(complaint: str) -> str:
    if "safe.directory" in complaint:
        command = complaint[complaint.rfind("git config") :].strip()
        return f"another user owns this repository. If you trust it, run `{command}`."
    if "not a git repository" in complaint:
        return "it is not in a git repository. Use a clone, or compare with --baseline instead."
    return f"git finds no work tree ({complaint.strip()}). Use a clone that has its files."


def _why_no_commit(ref: str, top: Path) -> str:
    name = re.split(r"[~^]|@\{", ref)[0]
    remote, _, branch = name.removeprefix("refs/remotes/").partition("/")
    remotes = os.fsdecode(run_git(top, "remote").stdout).split()
    shallow = is_shallow(top)
    if not name or name.startswith("-"):
        return f"{ref!r} is not a commit. Name a branch, tag or commit, such as origin/main."
    if not shallow and _object_named(top, f"origin/{ref}"):
        return f"{ref!r} is not a commit in {top}. Did you mean 'origin/{ref}'?"
    fetch = ["git", "fetch"]
    then = ""
    if shallow:  # The commit alone would not show where HEAD parted from it.
        fetch.append("--unshallow")
    if branch and remote in remotes:
        fetch += [remote, f"{branch}:refs/remotes/{remote}/{branch}"]
    elif re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", name):
        fetch += ["origin", name]
    elif not shallow or _object_named(top, name):
        if not shallow:
            fetch.append("--tags")
    elif re.fullmatch(r"[0-9a-f]{7,}", name):  # A server takes only whole hashes.
        fetch = ["git", "fetch", "--unshallow"]
    else:
        fetch += ["origin", name]
        then = f" and compare with FETCH_HEAD{ref.removeprefix(name)}"
    if shallow:
        return (
            f"{ref!r} is not in this shallow clone. Run `{command_line(fetch)}`{then}, or "
            "check out with `fetch-depth: 0` (on GitLab, `GIT_DEPTH: 0`)."
        )
    return f"{ref!r} is not a commit in {top}. Check the name, or run `{command_line(fetch)}`."
