"""Serving a commit's files to the level readers, by their paths in the work tree."""

import errno
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from scrollrender.levels.sources import LISTING, Sources, as_spelt_on_disk, folded_name, listing
from scrollrender.revisions.commit_tree import LINK_MODE, CommitTree, commit_tree
from scrollrender.revisions.git import Revision
from scrollrender.revisions.log import ADDED, DELETED

MOST_LINKS = 40


def files_at(revision: Revision) -> list[Path]:
    """List the work-tree paths of the commit's files, with those of submodules at hand."""
    return sorted(commit_tree(revision, os.getpid()).files())


class RevisionSources(Sources):
    """Takes work-tree paths, and gives what a checkout of the commit would hold there.

    A file that no commit could hold is read from the disk, if git ignores it or if it lies in a
    folder of `also_inside`. Nothing else outside the repository is read.
    """

    def __init__(self, revision: Revision, also_inside: Sequence[Path] = ()) -> None:
        super().__init__()
        self.revision = self.snapshot = revision
        self.from_disk: set[Path] = set()  # The files whose old content is unknown.
        self._also_inside = [Path(os.path.realpath(folder)) for folder in also_inside]
        self._visited: set[str] = set()  # Each folded path that was looked at, even in vain.
        self._listed: set[tuple[Path, str]] = set()  # Each listing's folder and ending.

    def depends_on(self, changes: Mapping[str, str]) -> bool:
        """Say whether a commit with these changes could alter anything that was read so far."""
        for name, letter in changes.items():
            path = self.revision.top / name
            if folded_name(str(path)) in self._visited:
                return True
            if letter in (ADDED, DELETED) and any(
                name.endswith(ending) and path.is_relative_to(folder)
                for folder, ending in self._listed
            ):
                return True
        return False

    def fetch(self, path: Path) -> bytes:
        if path.name.startswith(LISTING):
            return self._listing(path)
        real, tree = self._locate(path)
        if tree and (entry := tree.entry(real)):
            if entry.is_folder:
                raise OSError("it is not a file")
            return tree.content(real, entry)
        if tree and not tree.ignores(real):
            raise self._lacks(path)
        if tree is None:
            self._refuse_outside(real, path)
        data = super().fetch(real)
        self.from_disk.add(path)
        return data

    def has(self, path: Path) -> bool:
        """Say whether the commit has this file, even if its LFS content is not at hand."""
        try:
            real, tree = self._locate(path)
        except OSError:
            return False
        if tree and (entry := tree.entry(real)):
            return not entry.is_folder
        return (tree is None or tree.ignores(real)) and real.is_file()

    def _listing(self, path: Path) -> bytes:
        real, tree = self._locate(path.parent)
        self._listed.add((real, path.name.removeprefix(LISTING)))
        if tree is None:
            # Looking in vain is no fault: every map's project is sought in the folders above it.
            if found := listing(path, (entry.name for entry in real.iterdir())):
                self._refuse_outside(real, path)
            return found
        on_disk = real.iterdir() if real.is_dir() else ()
        names = {entry.name for entry in on_disk if tree.ignores(entry)}
        names.update(tree.folders.get(real, ()))
        if not names and real not in tree.folders:
            raise self._lacks(path.parent)
        return listing(path, names)

    def _locate(self, path: Path) -> tuple[Path, CommitTree | None]:
        """Follow the commit's links and spellings. Return the real path and its repository."""
        outermost = commit_tree(self.revision, os.getpid())
        here = Path()
        links = 0
        ahead = list(reversed(path.absolute().parts))
        while ahead:
            name = ahead.pop()
            if name == "..":
                here = here.parent
                continue
            self._visited.add(folded_name(str(here / name)))
            tree = outermost.around(here)
            if tree and (spelt := tree.spelling(here, name)):
                here /= spelt
                entry = tree.folders[here.parent][spelt]
                target = os.fsdecode(tree.blob(entry)) if entry.mode == LINK_MODE else None
            else:
                here = as_spelt_on_disk(here / name)
                if tree and here.is_symlink() and not tree.ignores(here):
                    raise self._lacks(path)
                if tree is None:
                    # The top must be known by its one spelling, whatever the file system allows.
                    with suppress(OSError):
                        if not here.is_symlink() and here.samefile(self.revision.top):
                            here = self.revision.top
                target = os.fspath(here.readlink()) if here.is_symlink() else None
            if target is not None:
                if (links := links + 1) > MOST_LINKS:
                    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP))
                here = here.parent
                ahead.extend(reversed(Path(target).parts))
        return here, outermost.around(here)

    def _refuse_outside(self, real: Path, asked: Path) -> None:
        # A missing file is left to fail as one: readers try several places for a file.
        if real.exists() and not any(map(real.is_relative_to, self._also_inside)):
            reason = f"in {self.revision.ref}, it leads outside the repository"
            raise PermissionError(errno.EACCES, reason, str(asked))

    def _lacks(self, path: Path) -> FileNotFoundError:
        return FileNotFoundError(errno.ENOENT, f"it is not in {self.revision.ref}", str(path))
