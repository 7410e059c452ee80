"""A commit's folders and contents, asked of git, with its submodules and LFS files."""

import hashlib
import os
import re
import subprocess
import threading
import weakref
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from scrollrender.levels.sources import folded_name
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.revisions.conversions import ATTRIBUTES_FILE, Conversions
from scrollrender.revisions.git import Revision
from scrollrender.revisions.running import git_environment, run_git

FOLDER_MODE, LINK_MODE, SUBMODULE_MODE = "040000", "120000", "160000"
LFS_POINTER = re.compile(
    rb"version https://git-lfs\.github\.com/spec/v1\r?\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\s"
)
LONGEST_LFS_POINTER = 1024
MOST_TREES = 4  # Each holds a git process, and a history visits hundreds of commits.


@dataclass(frozen=True)
class TreeEntry:
    mode: str
    object_id: str

    @property
    def is_folder(self) -> bool:
        return self.mode in (FOLDER_MODE, SUBMODULE_MODE)


class CommitTree:
    """The folders and files of one commit in one repository."""

    def __init__(self, revision: Revision, store: Path) -> None:
        self.revision = revision
        self.store = store  # Where git runs: the top, or what is kept of a deleted submodule.
        self.folders: dict[Path, dict[str, TreeEntry]] = {revision.top: {}}
        self.submodules: dict[Path, CommitTree | None] = {}
        self._names: list[str] = []  # The paths of all entries, as git writes them.
        self._asking = threading.Lock()
        for row in self._rows("ls-tree", "-rtz", "--full-tree", revision.commit):
            facts, _, name = row.partition("\t")
            mode, _, object_id = facts.split()
            path = revision.top / name
            self._names.append(name)
            self.folders.setdefault(path.parent, {})[path.name] = TreeEntry(mode, object_id)
            if mode == SUBMODULE_MODE:
                self.submodules[path] = None

    def files(self) -> Iterator[Path]:
        for folder, entries in self.folders.items():
            yield from (folder / name for name, entry in entries.items() if not entry.is_folder)
        for path in self.submodules:
            with suppress(ScrollRenderError):  # It matters only once a level needs it.
                yield from self._submodule(path).files()

    def around(self, path: Path) -> "CommitTree | None":
        """Return the tree of the innermost repository that holds `path`."""
        for submodule in self.submodules:
            if path.is_relative_to(submodule):
                return self._submodule(submodule).around(path)
        return self if path.is_relative_to(self.revision.top) else None

    def entry(self, path: Path) -> TreeEntry | None:
        if path == self.revision.top:
            return TreeEntry(FOLDER_MODE, self.revision.commit)
        return self.folders.get(path.parent, {}).get(path.name)

    def spelling(self, folder: Path, name: str) -> str | None:
        entries = self.folders.get(folder, {})
        if name in entries:
            return name
        folded = folded_name(name)
        alike = sorted(other for other in entries if folded_name(other) == folded)
        if len(alike) > 1:
            raise OSError(f"it could be {' or '.join(alike)}")
        return alike[0] if alike else None

    def ignores(self, path: Path) -> bool:
        return any(one in self._ignored for one in (path, *path.parents))

    def content(self, path: Path, entry: TreeEntry) -> bytes:
        """Return what a checkout would write to this file."""
        data = self.blob(entry)
        pointer = LFS_POINTER.match(data) if len(data) < LONGEST_LFS_POINTER else None
        if pointer:
            return self._lfs_content(path, pointer[1].decode())
        name = path.relative_to(self.revision.top).as_posix()
        if self._conversions.may_change(name, data):
            return self._conversions.converted(name, entry.object_id)
        return data

    def _lfs_content(self, path: Path, digest: str) -> bytes:
        for copy in (path, self._lfs_objects / digest[:2] / digest[2:4] / digest):
            with suppress(OSError):
                if (
                    copy.is_file()
                    and hashlib.sha256(data := copy.read_bytes()).hexdigest() == digest
                ):
                    return data
        raise ScrollRenderError(
            f"{path}: its old content is in Git LFS, and is not here. "
            f"In its repository, run `git lfs fetch origin {self.revision.commit[:12]}`."
        )

    def blob(self, entry: TreeEntry) -> bytes:
        with self._asking, suppress(OSError):
            questions, answers = self._reader.stdin, self._reader.stdout
            assert questions and answers
            os.write(questions.fileno(), f"{entry.object_id}\n".encode())
            match answers.readline().split():
                case [_, b"blob", size]:
                    data = answers.read(int(size) + 1)
                    if len(data) > int(size):
                        return data[:-1]
        raise ScrollRenderError(
            f"{self.revision.top}: git cannot read the object {entry.object_id} of "
            f"{self.revision.ref}. Run `git fetch --refetch`, or clone again without a filter."
        )

    @cached_property
    def _reader(self) -> "subprocess.Popen[bytes]":
        reader = subprocess.Popen(
            ["git", "-C", self.store, *self._options, "cat-file", "--batch"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=git_environment(),
        )
        weakref.finalize(self, _stop, reader, os.getpid())
        return reader

    @property
    def _options(self) -> list[str]:
        # A deleted submodule's settings still name its work tree, which git would fail to enter.
        return [] if self.store == self.revision.top else ["--git-dir=.", "--work-tree=."]

    @cached_property
    def _ignored(self) -> set[Path]:
        if self.store != self.revision.top:
            return set()
        rows = self._rows("ls-files", "-z", "-o", "-i", "--exclude-standard", "--directory")
        return {self.revision.top / row for row in rows}

    @cached_property
    def _conversions(self) -> Conversions:
        rules = {}
        for folder, entries in self.folders.items():
            entry = entries.get(ATTRIBUTES_FILE)
            if entry is None or entry.is_folder or entry.mode == LINK_MODE:
                continue
            # A damaged commit's names could lead out of the folder that these are written to.
            if folder.is_relative_to(self.revision.top) and ".." not in folder.parts:
                rules[folder.relative_to(self.revision.top) / ATTRIBUTES_FILE] = self.blob(entry)
        git_folder = Path(self._line("rev-parse", "--absolute-git-dir"))
        return Conversions(git_folder, self.store, rules, self._names)

    @cached_property
    def _lfs_objects(self) -> Path:
        common = self._line("rev-parse", "--git-common-dir")
        return self.store / common / (self._line("config", "lfs.storage") or "lfs") / "objects"

    def _submodule(self, path: Path) -> "CommitTree":
        if known := self.submodules[path]:
            return known
        commit = self.folders[path.parent][path.name].object_id
        name = self._submodule_name(path)
        kept = self.store / self._line("rev-parse", "--git-path", f"modules/{name}")
        try:
            store = path if (path / ".git").exists() else kept
            self.submodules[path] = found = CommitTree(
                Revision(self.revision.ref, commit, path), store
            )
        except ScrollRenderError as error:
            raise ScrollRenderError(
                f"{path}: this submodule lacks the commit that {self.revision.ref} uses. "
                f"Run `git submodule update --init`, then `git fetch origin {commit}` in it."
            ) from error
        return found

    def _submodule_name(self, path: Path) -> str:
        """Return the name that git keeps the submodule under, which a move leaves as it was."""
        place = path.relative_to(self.revision.top).as_posix()
        settings = self._line(
            "config", "-z", "--list", f"--blob={self.revision.commit}:.gitmodules"
        )
        for row in settings.split("\0"):
            found = re.fullmatch(r"submodule\.(.+)\.path\n(.+)", row)
            if found and found[2] == place and ".." not in Path(found[1]).parts:
                return found[1]
        return place

    def _line(self, *arguments: str) -> str:
        return os.fsdecode(run_git(self.store, *self._options, *arguments).stdout).rstrip("\r\n")

    def _rows(self, *arguments: str) -> list[str]:
        done = run_git(self.store, *self._options, *arguments)
        if done.returncode:
            raise ScrollRenderError(
                f"{self.revision.top}: git cannot list the files of {self.revision.ref} "
                f"({os.fsdecode(done.stderr).strip()}). Check the clone with `git fsck`."
            )
        return os.fsdecode(done.stdout).split("\0")[:-1]


def _stop(reader: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:
        reader.kill()  # Closing its input would not do, as a forked child may hold that open.
        reader.communicate()


@lru_cache(MOST_TREES)
def commit_tree(revision: Revision, process: int) -> CommitTree:
    """Return this process's tree. A forked process must not share its parent's pipes to git."""
    return CommitTree(revision, revision.top)
