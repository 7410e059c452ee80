"""Locks between processes, which the system frees however a process ends.

filelock is slow to import and to use, so it serves only where there is no `flock`.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO


@contextmanager
def lock_at_once(file: Path) -> Iterator[None]:
    """Hold the lock in this block. Raise `OSError` if somebody else holds it."""
    if sys.platform == "win32":
        with FileLock(file, timeout=0, thread_local=False):
            yield
    else:
        with _opened(file) as stream:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield


@contextmanager
def passing_lock(file: Path) -> Iterator[None]:
    """Wait for the lock, hold it in this block, and then remove its file."""
    if sys.platform == "win32":
        with FileLock(file):  # Only on Windows does FileLock remove its file.
            yield
    else:
        with os.fdopen(_locked_descriptor(file)):
            try:
                yield
            finally:
                with suppress(OSError):  # A file that stays does no harm.
                    file.unlink()


if sys.platform == "win32":
    from filelock import FileLock
else:
    import fcntl

    def _opened(file: Path) -> TextIO:
        return os.fdopen(os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666))

    def _locked_descriptor(file: Path) -> int:
        """Lock the file that has this name now. One that its last holder removed guards nothing."""
        while True:
            with _opened(file) as stream:
                fcntl.flock(stream, fcntl.LOCK_EX)
                with suppress(FileNotFoundError):
                    if os.path.samestat(os.fstat(stream.fileno()), file.stat()):
                        return os.dup(stream.fileno())
