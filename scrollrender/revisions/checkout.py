"""Finding the files that a work tree lacks although nobody deleted them."""

from pathlib import Path

from scrollrender.revisions.commit_tree import SUBMODULE_MODE
from scrollrender.revisions.running import git_output

SKIPPED_TAG = "S"


def not_checked_out(top: Path) -> set[Path]:
    """Return the files that a sparse checkout omits, and the folders of unfilled submodules."""
    omitted = set()
    for row in git_output(top, "ls-files", "-z", "-t", "--stage").split("\0")[:-1]:
        facts, _, name = row.partition("\t")
        tag, mode, *_ = facts.split()
        if mode == SUBMODULE_MODE and (top / name / ".git").exists():
            omitted |= not_checked_out(top / name)
        elif tag == SKIPPED_TAG or (mode == SUBMODULE_MODE and (top / name).is_dir()):
            omitted.add(top / name)
    return omitted
