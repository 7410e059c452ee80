"""Searching the inputs' files for levels."""

import hashlib
import re
import uuid
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.finding.inputs import Input, Scope, absolute, real
from scrollrender.batch.finding.readable_files import (
    OutsideRepository,
    ReadableFiles,
    readable_around,
)
from scrollrender.levels.damage import damage_in, is_level_in_conflict, is_placeholder
from scrollrender.levels.readers import (
    PICTURE,
    is_level,
    level_excerpts,
    parts_of,
    project_of,
    reader_for,
    readers_by_ending,
)
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import counted

MOST_DOUBTS = 10  # This many files that may be levels get a notice each.


class Identity(NamedTuple):
    """The file and name that identify a level, however it was asked for."""

    file: Path  # The real path of the level's file.
    level: str | None = None


class BatchLevel(NamedTuple):
    """One level of a batch. A project's file holds several."""

    file: Path  # The path as the input gave it.
    level: str | None = None
    part: str = ""  # The level's name, as any file system takes it.
    excerpt: bytes | None = None  # The level's share of a file of several levels.
    id: str = ""  # Its path below the inputs' common folder; then a slash and its part.
    stem: str = ""  # The name of its outputs, with no ending.
    readable: ReadableFiles = ReadableFiles()
    damage: str | None = None  # Why its file cannot be read as a level.
    search: str = ""  # It is the same for the levels that one search found, and for no others.

    @property
    def name(self) -> str:
        return self.level or self.file.stem

    @property
    def identity(self) -> Identity:
        return Identity(real(self.file), self.level)

    def sources(self) -> Sources:
        return with_excerpt(LevelSources(self), self)


class LevelSources(Sources):
    """Reads a level's files from the disk, and refuses those that the batch may not read."""

    def __init__(self, batch_level: BatchLevel) -> None:
        super().__init__()
        self._entry = batch_level
        if batch_level.search:
            self.snapshot = batch_level.search, batch_level.readable

    def read(self, path: Path, wanted_by: object = None) -> bytes:
        try:
            return super().read(path, wanted_by)
        except OutsideRepository as error:
            if wanted_by:
                raise OutsideRepository(f"{wanted_by}: {error}") from error
            raise

    def fetch(self, path: Path) -> bytes:
        self._entry.readable.require(path)
        if self._entry.damage and path == self._entry.file:
            raise ScrollRenderError(self._entry.damage)
        return super().fetch(path)


def with_excerpt(sources: Sources, batch_level: BatchLevel) -> Sources:
    """Serve the level's excerpt as its file, so that it depends on no other level there."""
    if batch_level.excerpt is not None:
        sources.contents[batch_level.file] = batch_level.excerpt
    return sources


def discover(
    scope: Scope,
    *,
    as_worlds: bool,
    granted: Sequence[Path] = (),
    was_level: Callable[[Path], bool] = lambda _: False,
) -> list[BatchLevel]:
    """Return all levels of the scope's files, whatever --level says, still without their ids."""
    readable_in = cache(lambda folder: readable_around(folder, granted))
    files: dict[Path, BatchLevel] = {}
    doubts: list[str] = []
    search = uuid.uuid4().hex
    for one in scope.inputs:
        wanted = [
            BatchLevel(file, readable=readable_in(file.parent), search=search)
            for file in scope.files(one)
            if (one.pattern is None or readers_by_ending(file) or _asks_for_pictures(one))
            and not scope.is_excluded(file, one)
        ]
        if one.pattern is not None:
            wanted = [
                batch_level
                for batch_level in wanted
                if _asks_for_pictures(one) or _belongs(batch_level, one, was_level, doubts)
            ]
            if not wanted:
                notice(f"{one.given}: holds no levels.")
        # Of several ways to one file, the shortest names it.
        wanted.sort(key=lambda batch_level: -len(batch_level.file.parts))
        files |= {real(batch_level.file): batch_level for batch_level in wanted}
    named = {real(Path(one.given)) for one in scope.inputs if one.pattern is None}
    parts = mere_parts({file: parts_of(one.file, one.sources()) for file, one in files.items()})
    files = {file: one for file, one in files.items() if file in named or file not in parts}
    for doubt in doubts[:MOST_DOUBTS]:
        notice(f"{doubt} It is skipped, though it may be a level.")
    if others := doubts[MOST_DOUBTS:]:
        notice(f"{counted(len(others), 'more file')} could not be told from a level either.")
    return [
        level
        for batch_level in files.values()
        if not (
            (owner := project_of(batch_level.file, batch_level.sources()))
            and real(owner.project) in files
        )
        for level in _levels_of(batch_level, as_worlds)
    ]


def mere_parts(parts_by_level: Mapping[Path, Sequence[Path]]) -> set[Path]:
    """Return the real paths of the levels' parts. Levels that hold each other stay, and fail."""
    real_path = cache(real)
    parts = {
        real_path(file): set(map(real_path, own)) for file, own in parts_by_level.items() if own
    }
    return {part for file, own in parts.items() for part in own if file not in parts.get(part, ())}


def _asks_for_pictures(one: Input) -> bool:
    """Tell whether a pattern ends as only pictures do, as 'maps/*.png' does."""
    return (one.pattern or "").lower().endswith(PICTURE.suffixes)


def _belongs(
    batch_level: BatchLevel, one: Input, was_level: Callable[[Path], bool], doubts: list[str]
) -> bool:
    """Tell whether a file that was found is a level, even a broken one. Add to the doubts."""
    file = batch_level.file
    sources = batch_level.sources()
    if is_level(file, sources):
        return is_batch_level(file, sources)
    if owner := project_of(file, sources):
        # It stands in for a project that the input does not reach.
        is_asked_for = one.given.lower().endswith(file.suffix.lower())
        return is_asked_for or not absolute(owner.project).is_relative_to(absolute(one.base))
    if was_level(file):
        return True
    try:
        data = sources.read(file)
    except ScrollRenderError as error:
        doubts.append(str(error))
        return False
    if is_placeholder(data, file):
        doubts.append(str(damage_in(data, file)))
    return is_level_in_conflict(data, file)


def _levels_of(batch_level: BatchLevel, as_worlds: bool) -> list[BatchLevel]:
    """Split a file into its levels. A damaged file is one level, which fails."""
    file = batch_level.file
    sources = batch_level.sources()
    readers = readers_by_ending(file)
    # A binary level may hold a marker's bytes by chance, so what is recognised by content is sound.
    is_sound = not any(reader.suffixes for reader in readers) and is_level(file, sources)
    with suppress(ScrollRenderError):  # It fails as a level, with this message.
        if readers and not is_sound and (damage := damage_in(sources.read(file), file)):
            return [batch_level._replace(damage=damage)]
    return [
        level._replace(readable=batch_level.readable, search=batch_level.search)
        for level in levels_in(file, sources, as_worlds)
    ]


def is_batch_level(file: Path, sources: Sources) -> bool:
    if not (is_level(file, sources) and (reader := reader_for(file, sources))):
        return False
    with suppress(ScrollRenderError):  # It fails as a level, with this message.
        if aid := reader.editor_aid(file, sources):
            notice(f"{file}: skipped, as it is {aid}.")
            return False
    return True


def levels_in(file: Path, sources: Sources, as_worlds: bool = False) -> list[BatchLevel]:
    excerpts: dict[str, bytes] = {}
    if not as_worlds:
        with suppress(ScrollRenderError):  # It fails again as a single level, with this message.
            excerpts = level_excerpts(file, sources)
    parts = _file_names(list(excerpts))
    levels = [
        BatchLevel(file, name, part, excerpts[name])
        for name, part in zip(excerpts, parts, strict=True)
    ]
    return levels or [BatchLevel(file)]


def _file_names(names: list[str]) -> list[str]:
    """Turn level names into distinct names that any file system takes."""
    safe = [re.sub(r'^\.|^$|[\x00-\x1f/\\:*?"<>|\ud800-\udfff]', "_", name)[:100] for name in names]
    uses = Counter(name.casefold() for name in safe)
    return [
        plain
        if uses[plain.casefold()] == 1
        else f"{plain}-{hashlib.sha256(ascii(name).encode()).hexdigest()[:8]}"
        for name, plain in zip(names, safe, strict=True)
    ]
