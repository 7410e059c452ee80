"""Finding the file that declares a uid, without reading the project anew for every level."""

import os
import re
from collections import deque
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

from scrollrender.levels.godot.paths import PROJECT_FILE
from scrollrender.levels.sources import LISTING, Sources
from scrollrender.messages.errors import ScrollRenderError

TEXT_SUFFIXES = (".tscn", ".tres")
IMPORT = ".import"
MOST_NAMES = 200_000  # The most names listed in a project, as links can loop.
MOST_INDEXES = 16
_IN_HEADER = re.compile(rb'\A[^\]]*?\buid="(uid://\w+)"')
_IN_IMPORT = re.compile(rb'^uid="(uid://\w+)"', re.MULTILINE)

# Each project's files by their uids, for each snapshot of it. A level's own sources confirm them.
_indexes: dict[tuple[Hashable, Path], dict[str, Path]] = {}


def file_for(uid: str, named: Path, root: Path, sources: Sources) -> Path:
    """Return the file that declares the uid, or else the one that was `named` with it."""
    if declared_uid(named, sources) == uid:
        return named
    if (key := (sources.snapshot, root.absolute())) not in _indexes:
        _indexes[key] = _scan(root, sources)
    index = _indexes[key] = _indexes.pop(key)  # The one that was used longest ago comes first.
    if len(_indexes) > MOST_INDEXES:
        _indexes.pop(next(iter(_indexes)))
    found = index.get(uid)
    return root / found if found and _confirm(uid, root, found, sources) else named


def _declaring(file: Path) -> Path:
    is_text = file.suffix.lower() in TEXT_SUFFIXES
    return file if is_text else file.parent / (file.name + IMPORT)


def _uid_in(data: bytes, declaring: Path) -> str | None:
    match = (_IN_IMPORT if declaring.suffix == IMPORT else _IN_HEADER).search(data)
    return match[1].decode() if match else None


def declared_uid(file: Path, sources: Sources) -> str | None:
    with suppress(ScrollRenderError):
        return _uid_in(sources.read(_declaring(file)), _declaring(file))
    return None


def _confirm(uid: str, root: Path, relative: Path, sources: Sources) -> bool:
    """The folders on the way become the level's files too, so that a baseline can search again."""
    with suppress(ScrollRenderError):
        for folder in relative.parents:
            sources.names_in(root / folder)
    return declared_uid(root / relative, sources) == uid


def _fetched(path: Path, sources: Sources) -> bytes:
    """Read a file without making it one of the level's."""
    with suppress(OSError, ValueError, ScrollRenderError):
        return sources.fetch(path)
    return b""


def _scan(root: Path, sources: Sources) -> dict[str, Path]:
    index: dict[str, Path] = {}
    waiting, seen = deque([Path()]), 0
    while waiting and seen < MOST_NAMES:
        folder = waiting.popleft()
        names = os.fsdecode(_fetched(root / folder / LISTING, sources)).splitlines()
        seen += len(names)
        if ".gdignore" in names or (folder.parts and PROJECT_FILE in names):
            continue  # Godot passes over these folders too.
        for name in names:
            if name.lower().endswith((*TEXT_SUFFIXES, IMPORT)):
                if uid := _uid_in(_fetched(root / folder / name, sources), folder / name):
                    index.setdefault(uid, folder / name.removesuffix(IMPORT))
            elif not name.startswith("."):
                waiting.append(folder / name)  # A file lists as empty.
    return index
