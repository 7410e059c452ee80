"""Writing beside a target and renaming at the end, so that a failure keeps the old file.

A writer locks `.scrollrender-CLAIM.lock` for as long as it has any `.scrollrender-CLAIM-*.part`
beside it. The system frees the lock however the process ends, which tells stale files from live.
"""

import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from types import TracebackType
from typing import Self

from scrollrender.files.ledger import enter_in_ledger
from scrollrender.files.locks import lock_at_once
from scrollrender.messages.errors import writing

PREFIX, SUFFIX = ".scrollrender-", ".part"
OUR_NAME = re.compile(r"\.scrollrender-(?P<claim>[0-9a-f]+)(-[0-9a-f]+)?\.(part|lock)")
SECONDS_BETWEEN_SWEEPS = 60
SECONDS_TO_TAKE_A_LOCK = 60


class Staging:
    """Hands out temporary names. Leaving the block moves them into place, or removes them."""

    def __init__(self) -> None:
        self._staged: list[tuple[Path, Path]] = []
        self._claims: dict[Path, str] = {}
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        with self._cleanup:
            if error is None:
                self._commit()

    def file(self, target: Path) -> Path:
        real = Path(os.path.realpath(target))  # A link keeps pointing at the new file.
        with writing(target):
            if real.exists() and not real.is_file():
                raise OSError("it is not a plain file")
            temporary = self._reserve(real.parent, real)
            temporary.touch(exist_ok=False)
            if real.exists():
                temporary.chmod(real.stat().st_mode | 0o200)
        return temporary

    def folder(self, target: Path) -> Path:
        """Return a temporary folder, whose files will join those in the folder `target`."""
        with writing(target):
            target.mkdir(parents=True, exist_ok=True)
            temporary = self._reserve(target, target)
            temporary.mkdir()
        return temporary

    def _reserve(self, folder: Path, target: Path) -> Path:
        if folder not in self._claims:
            self._claims[folder] = self._cleanup.enter_context(_claim(folder))
        temporary = _temporary_name(folder, self._claims[folder])
        self._cleanup.callback(remove, temporary)
        self._staged.append((temporary, target))
        return temporary

    def _commit(self) -> None:
        for temporary, target in self._staged:
            with writing(target):
                if temporary.is_dir():
                    for file in temporary.iterdir():
                        file.replace(target / file.name)
                else:
                    enter_in_ledger(temporary, target)
                    temporary.replace(target)


def _temporary_name(folder: Path, claim: str) -> Path:
    return folder / f"{PREFIX}{claim}-{os.urandom(4).hex()}{SUFFIX}"


def _lock_name(folder: Path, claim: str) -> Path:
    return folder / f"{PREFIX}{claim}.lock"


@contextmanager
def _claim(folder: Path) -> Iterator[str]:
    """Yield a word for temporary names in `folder`, which no sweep touches meanwhile."""
    _sweep_once(folder.absolute(), int(time.monotonic() // SECONDS_BETWEEN_SWEEPS))
    claim = os.urandom(8).hex()
    name = _lock_name(folder, claim)
    with ExitStack() as cleanup:
        cleanup.callback(remove, name)
        name.touch()  # Fails if the folder is missing, where FileLock would make it.
        # Where the file system has no locks, a sweep cannot take this one either.
        with suppress(OSError, NotImplementedError):
            cleanup.enter_context(lock_at_once(name))
        yield claim


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    """Yield a path for work that is not kept. `sweep` finds it if the process is killed."""
    with ExitStack() as cleanup:
        if staged := OUR_NAME.fullmatch(beside.name):
            claim = staged["claim"]
        else:
            with writing(beside):
                claim = cleanup.enter_context(_claim(beside.parent))
        temporary = _temporary_name(beside.parent, claim)
        cleanup.callback(remove, temporary)
        yield temporary


def remove(temporary: Path) -> None:
    if os.path.isdir(temporary):  # noqa: PTH112, as Path's own tests raise on a closed folder.
        shutil.rmtree(temporary, ignore_errors=True)
    elif os.path.lexists(temporary):
        temporary.unlink(missing_ok=True)


def write_file(target: Path, data: bytes) -> None:
    with Staging() as staging, writing(target):
        staging.file(target).write_bytes(data)


def sweep(folder: Path) -> None:
    """Remove what killed processes left in `folder` and below it. Live writers keep theirs."""
    for parent, folders, files in os.walk(folder):
        _remove_stale(Path(parent), [*folders, *files])


@lru_cache(maxsize=4096)
def _sweep_once(folder: Path, period: int) -> None:
    """Sweep a folder once in each period, as a sweep for every file would be quadratic."""
    with suppress(OSError):
        _remove_stale(folder, os.listdir(folder))  # noqa: PTH208, as only names are needed.


def _remove_stale(folder: Path, names: Iterable[str]) -> None:
    parts: dict[str, list[Path]] = {}
    for ours in filter(None, map(OUR_NAME.fullmatch, names)):
        claimed = parts.setdefault(ours["claim"], [])
        if ours.string.endswith(SUFFIX):
            claimed.append(folder / ours.string)
    for claim, claimed in parts.items():
        lock = _lock_name(folder, claim)
        with suppress(OSError, NotImplementedError):  # A lock that is held raises OSError.
            if lock.exists():
                if not claimed and time.time() - lock.stat().st_mtime < SECONDS_TO_TAKE_A_LOCK:
                    continue  # Its writer may be just about to lock it.
                with lock_at_once(lock):
                    pass
            for stale in (*claimed, lock):
                remove(stale)
