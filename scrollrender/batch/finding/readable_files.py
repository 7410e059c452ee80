"""Which files a batch may read, so that a level cannot bring a private file into the reports."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.finding.inputs import absolute
from scrollrender.levels.sources import LISTING, as_spelt_on_disk
from scrollrender.messages.errors import ScrollRenderError


class OutsideRepository(ScrollRenderError):
    """A file exists, but the batch may not read it."""


class ReadableFiles(NamedTuple):
    """The files that a batch may read, by real paths. With no repository, it may read all."""

    repository: Path | None = None
    granted: tuple[Path, ...] = ()  # The files and folders that flags name.

    def require(self, path: Path) -> None:
        """Refuse a file or a listing that lies outside. One that is missing stays just missing."""
        if self.repository is None:
            return
        spelt = as_spelt_on_disk(path.parent if path.name.startswith(LISTING) else path)
        target = Path(os.path.realpath(spelt))
        if _is_in_work_tree(target, self.repository):
            return
        if spelt.exists() and not any(map(target.is_relative_to, self.granted)):
            raise OutsideRepository(
                f"{spelt}: it leads outside the repository, so it is not read. "
                "Move it into the repository, or name the folder that holds it with --art."
            )


def readable_around(folder: Path, granted: Iterable[Path]) -> ReadableFiles:
    """Return the files that the levels in this folder may read."""
    repository = _repository(absolute(folder)) or _repository(Path(os.path.realpath(folder)))
    if not (repository and shutil.which("git")):
        return ReadableFiles()
    real_paths = []
    for path in granted:
        with suppress(OSError, ValueError):  # Reading it says what is wrong with such a name.
            real_paths.append(Path(os.path.realpath(as_spelt_on_disk(path))))
    return ReadableFiles(Path(os.path.realpath(repository)), tuple(real_paths))


def _is_in_work_tree(target: Path, repository: Path) -> bool:
    """Say whether the target is in the work tree. `.git` is not, as it holds CI's token."""
    if not target.is_relative_to(repository):
        return False
    return ".git" not in map(str.casefold, target.relative_to(repository).parts)


def _repository(folder: Path) -> Path | None:
    """Return the nearest work tree around the folder that is not part of another."""
    tops = [
        top
        for top in (folder, *folder.parents)
        if any(map(os.path.isfile, (top / ".git", top / ".git/HEAD")))
    ]
    for inner, outer in pairwise(tops):
        if not _is_part_of(inner, outer):
            return inner
    return tops[-1] if tops else None


def _is_part_of(inner: Path, outer: Path) -> bool:
    """Tell whether the outer work tree has the inner one as a submodule, or links to it."""
    below = inner.relative_to(outer)
    if Path(os.path.realpath(inner)) != Path(os.path.realpath(outer), below):
        return True
    line = rb'(?m)^\s*path\s*=\s*"?%b"?\s*$' % re.escape(os.fsencode(below.as_posix()))
    with suppress(OSError):
        return bool(re.search(line, (outer / ".gitmodules").read_bytes()))
    return False
