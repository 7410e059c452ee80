"""A lock between processes whose file is there only while somebody holds it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock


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


if sys.platform != "win32":
    import fcntl

    def _locked_descriptor(file: Path) -> int:
        """Lock the file that has this name now. One that its last holder removed guards nothing."""
        while True:
            with os.fdopen(os.open(file, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)) as stream:
                fcntl.flock(stream, fcntl.LOCK_EX)
                with suppress(FileNotFoundError):
                    if os.path.samestat(os.fstat(stream.fileno()), file.stat()):
                        return os.dup(stream.fileno())
