"""A folder in which the tool picks the names, and so may touch only what it wrote itself."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from scrollrender.files.ledger import LEDGER, OPEN_SIGN, STATE_FOLDER, ledger_lines, read_ledger
from scrollrender.files.marks import Mark, content_of, fits_mark, mark_of
from scrollrender.files.staging import write_file
from scrollrender.messages.errors import ScrollRenderError, writing
from scrollrender.messages.notices import log
from scrollrender.messages.wording import counted

MOST_NAMED = 10
FOREIGN = "scrollrender did not write this file, or it has been edited since"


class Claims(NamedTuple):
    """The evidence that files are ours, by their names within the folder."""

    marks: Mapping[str, Sequence[Mark]]
    tests: Mapping[str, Callable[[bytes], bool]]  # For files whose marks were not kept.


class Obstacle(NamedTuple):
    path: Path
    reason: str


class InTheWay(ScrollRenderError):
    def __init__(self, obstacles: Sequence[Obstacle]) -> None:
        self.obstacles = obstacles
        lines = [f"{path}: {reason}." for path, reason in obstacles[:MOST_NAMED]]
        if rest := obstacles[MOST_NAMED:]:
            lines.append(f"And {counted(len(rest), 'other')}.")
        them = "it" if len(obstacles) == 1 else "them"
        remedy = f"Nothing was changed. Move {them} away, or choose another folder."
        super().__init__("\n".join([*lines, remedy]))


class OutputFolder:
    def __init__(
        self, path: Path, read_claims: Callable[[Path], Claims] = lambda _: Claims({}, {})
    ) -> None:
        self.path = path
        self._real = Path(os.path.realpath(path))
        self._read_claims = read_claims
        self._claims = read_claims(path)

    def refuse_strangers(self, names: Iterable[str]) -> None:
        """Raise unless each name is free, or holds a file of ours."""
        if blocked := [name for name in names if self._obstacle(name)]:
            self._claims = self._read_claims(self.path)  # Another run may have just written them.
            if obstacles := list(dict.fromkeys(filter(None, map(self._obstacle, blocked)))):
                raise InTheWay(obstacles)

    def owns(self, name: str) -> bool:
        """Return whether a file of ours lies there, with no link out of the folder on the way."""
        return os.path.lexists(self.path / name) and not self._obstacle(name)

    def remove(self, name: str) -> None:
        """Remove the file if it is ours, and then the folders that it leaves empty."""
        if self.owns(name):
            with writing(self.path / name):
                (self.path / name).unlink()
            with suppress(OSError):  # At the first folder that holds something else.
                for parent in Path(name).parents[:-1]:
                    (self.path / parent).rmdir()

    def obstacle_on_the_way(self, name: str) -> Obstacle | None:
        """Return what keeps a plain file from having this name, whoever wrote it."""
        file = self.path / name
        if Path(name).anchor or ".." in Path(name).parts or "\0" in name:
            return Obstacle(file, "this lies outside the output folder")
        for parent in (self.path / one for one in reversed(Path(name).parents[:-1])):
            if os.path.islink(parent) and not self._holds(parent):  # noqa: PTH114, as Path's own tests can raise.
                return Obstacle(parent, "this link leads out of the output folder")
            if os.path.lexists(parent) and not os.path.isdir(parent):  # noqa: PTH112
                return Obstacle(parent, "this is a file, where scrollrender needs a folder")
        if os.path.islink(file):  # noqa: PTH114
            return Obstacle(file, "this is a link, which scrollrender does not write through")
        if os.path.lexists(file) and not os.path.isfile(file):  # noqa: PTH113
            return Obstacle(file, "cannot write, as this is not a plain file")
        return None

    def _holds(self, path: Path) -> bool:
        return Path(os.path.realpath(path)).is_relative_to(self._real)

    def _obstacle(self, name: str) -> Obstacle | None:
        file = self.path / name
        if (obstacle := self.obstacle_on_the_way(name)) or not os.path.lexists(file):
            return obstacle
        # The ledger knows a file by the name that it has once links are followed.
        names = {name, Path(os.path.realpath(file)).relative_to(self._real).as_posix()}
        marks = [mark for one in names for mark in self._claims.marks.get(one, ())]
        test = self._claims.tests.get(name)
        if marks or test:
            with writing(file):
                data = content_of(name, file.read_bytes())
            if any(fits_mark(name, data, mark) for mark in marks) or (test and test(data)):
                return None
        return Obstacle(file, FOREIGN)

    @contextmanager
    def locked(self) -> Iterator[bool]:
        """Take turns with other runs. Yield whether one wrote since the folder was first read."""
        from filelock import FileLock, Timeout  # Slow to import, and --help comes this way.

        state = self.path / STATE_FOLDER
        names = [f"{STATE_FOLDER}/{file.name}" for file in state.glob("*") if file.is_symlink()]
        if obstacles := list(filter(None, map(self.obstacle_on_the_way, names or [LEDGER]))):
            raise InTheWay(obstacles[:1])
        with writing(self.path):
            state.mkdir(parents=True, exist_ok=True)
            lock = FileLock(state / "lock")
            has_waited = False
            try:
                lock.acquire(timeout=0)
            except Timeout:
                log.info(f"Waiting for another batch that is writing to {self.path}.")
                has_waited = True
                lock.acquire()
        try:
            before, self._claims = self._claims, self._read_claims(self.path)
            yield has_waited or before.marks != self._claims.marks
        finally:
            lock.release()

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Keep the ledger of what is written meanwhile. The caller holds the lock."""
        marks = {name: list(known) for name, known in self._claims.marks.items()}
        for name in filter(self.owns, self._claims.tests):  # Their evidence is about to go.
            with writing(self.path / name):
                marks[name] = [mark_of(name, (self.path / name).read_bytes())]
        self._write_ledger(marks)
        with writing(self.path / OPEN_SIGN):
            (self.path / OPEN_SIGN).touch()
        try:
            yield
        finally:
            with suppress(OSError, ScrollRenderError):  # The longer ledger is as true.
                (self.path / OPEN_SIGN).unlink()
                self._write_ledger(self._present(read_ledger(self.path)))

    def _present(self, marks: Mapping[str, list[Mark]]) -> dict[str, list[Mark]]:
        """Drop the marks of files that are gone, and of versions that were replaced."""
        present = {}
        for name, known in marks.items():
            if os.path.lexists(self.path / name):
                present[name] = known
                if len(known) > 1 and not self.obstacle_on_the_way(name):
                    mark = mark_of(name, (self.path / name).read_bytes())
                    present[name] = [mark] if mark in known else known
        return present

    def _write_ledger(self, marks: Mapping[str, Sequence[Mark]]) -> None:
        entries = ((name, mark) for name in sorted(marks) for mark in dict.fromkeys(marks[name]))
        write_file(self.path / LEDGER, ledger_lines(entries))
