"""Noticing that a level or its art was saved."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path

from watchfiles import awatch

from scrollrender.levels.sources import LISTING, Sources, as_spelt_on_disk

QUIET_MS = 40  # Editors save in several steps.


async def watch_files(
    seen: dict[Path, object],
    files: Callable[[], Iterable[Path]],
    on_change: Callable[[], Awaitable[object]],
) -> None:
    """Call `on_change` whenever one of the files differs from its version in `seen`.

    Their folders are watched, since editors replace a file rather than write to it.
    """
    while True:
        watched = set(files())
        folders = {folder for file in watched if (folder := _nearest_folder(file))}
        with suppress(OSError):  # A folder went just now, and its parent will be watched.
            async for _ in awatch(
                *folders,
                watch_filter=None,
                recursive=False,
                step=QUIET_MS,
                rust_timeout=300,
                yield_on_timeout=True,
            ):
                now = file_versions(files())
                changed = any(seen.get(file, version) != version for file, version in now.items())
                seen = now
                if changed:
                    await on_change()
                    seen = file_versions(files()) | seen
                if changed or set(files()) != watched:
                    break
        await asyncio.sleep(0)


def _nearest_folder(file: Path) -> Path | None:
    return next(filter(os.path.isdir, Path(os.path.realpath(file)).parents), None)


def file_versions(files: Iterable[Path]) -> dict[Path, object]:
    """Return, for each file, a value that changes whenever the file does."""
    versions: dict[Path, object] = {}
    for file in files:
        versions[file] = None
        with suppress(OSError, ValueError):
            if file.name == LISTING:
                versions[file] = Sources().fetch(file)
            else:
                stat = as_spelt_on_disk(file).stat()
                versions[file] = stat.st_mtime_ns, stat.st_size, stat.st_ino
    return versions
