"""Which files a batch's inputs stand for, whether or not those exist."""

import glob
import os
import unicodedata
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import filterfalse, takewhile
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from scrollrender.levels.readers import is_backup_folder
from scrollrender.levels.sources import as_spelt_on_disk
from scrollrender.messages.errors import UsageError


def absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100, as resolve() would follow links out of the tree.


def real(file: Path) -> Path:
    """Return one spelling for all ways to name a file. A link to a level keeps its own name."""
    with suppress(OSError, ValueError):
        file = as_spelt_on_disk(absolute(file))
    return Path(os.path.realpath(file.parent), file.name)


class Input(NamedTuple):
    """One file, folder or pattern from the command line."""

    given: str
    base: Path  # The folder that it stands in.
    pattern: str | None  # The pattern of the files below it, or None for a single file.


def parse_input(given: str) -> Input:
    path = Path(given)
    if path.is_dir() or not (path.suffix or path.exists() or glob.has_magic(given)):
        return Input(given, path, "**")
    if path.exists() or not glob.has_magic(given):
        return Input(given, path.parent, None)
    base = Path(*takewhile(lambda part: not glob.has_magic(part), path.parts))
    return Input(given, base, path.relative_to(base).as_posix())


@cache
def _spec(*patterns: str) -> GitIgnoreSpec:
    try:
        return GitIgnoreSpec.from_lines(unicodedata.normalize("NFC", one) for one in patterns)
    except ValueError as error:
        raise UsageError(f"{error}. Write it as in .gitignore, such as 'drafts/*.tmx'.") from error


def _matches(patterns: Sequence[str], path: Path) -> bool:
    return _spec(*patterns).match_file(unicodedata.normalize("NFC", path.as_posix()))


class Tree(NamedTuple):
    """The files and links below a folder."""

    files: list[Path]
    links: list[Path]  # The links to folders that were followed, and those that lead nowhere.


@dataclass(frozen=True)
class Scope:
    """The files and levels that the inputs, --exclude and --level ask for."""

    inputs: Sequence[Input]
    excludes: Sequence[str]
    skipped: Collection[Path]  # Folders that hold the batch's own files.
    level: str | None = None  # The one level of a project that --level asks for.
    is_level_exact: bool = False  # Whether the letter case of that name counts.

    def picks(self, level: str | None) -> bool:
        """Tell whether --level lets this level in. A file that is one level always passes."""
        if not (self.level and level):
            return True
        fold = str if self.is_level_exact else str.casefold
        return fold(self.level) == fold(level)

    def files(self, one: Input) -> list[Path]:
        """List the input's files. One that is named outright is listed even if it is missing."""
        if one.pattern is None:
            return [Path(one.given)]
        is_folder = one.pattern == "**" and one.base.is_dir()
        matches = [one.given] if is_folder else glob.glob(one.given, recursive=True)  # noqa: PTH207, for absolute patterns.
        found = []
        for match in map(Path, sorted(matches)):
            found += self._walk(match).files if match.is_dir() else [match]
        return found

    def is_excluded(self, file: Path, one: Input) -> bool:
        """Say whether --exclude matches, from the working folder, the input's, or the top."""
        ways = [file, absolute(file)]
        for start in (Path.cwd(), absolute(one.base), Path(os.path.realpath(one.base))):
            if absolute(file).is_relative_to(start):
                ways.append(absolute(file).relative_to(start))
        patterns = [os.path.normpath(one).replace(os.sep, "/") for one in self.excludes]
        return any(_matches(patterns, way) for way in ways if not way.is_absolute()) or any(
            _matches([one], way) for one in patterns if Path(one).is_absolute() for way in ways
        )

    def covers(self, file: Path, level: str | None) -> bool:
        """Say whether a level at this real path would be part of the batch, were it there."""
        return self.picks(level) and self.way_to(file) is not None

    def way_to(self, file: Path) -> Path | None:
        """Return the path by which the inputs reach this real path, if they do."""
        for one in self.inputs:
            for way in self._ways(one, file):
                if not (self.is_excluded(file, one) or self.is_excluded(way, one)):
                    return way
        return None

    def _ways(self, one: Input, file: Path) -> Iterator[Path]:
        if one.pattern is None:
            named = real(Path(one.given))
            if len({unicodedata.normalize("NFC", str(path)) for path in (named, file)}) == 1:
                yield Path(one.given)
            return
        for start in self._starts(one):
            if file.is_relative_to(target := os.path.realpath(start)):
                below = start.relative_to(one.base) / file.relative_to(target)
                passed_over = file.name.startswith(".") or any(
                    self._passes_over(one.base / folder) for folder in below.parents[:-1]
                )
                if not passed_over and _matches([f"/{one.pattern}"], below):
                    yield one.base / below

    def _starts(self, one: Input) -> Iterator[Path]:
        """Yield the input's folder, and then its links, which are looked for only if need be."""
        yield one.base
        yield from self._links[one]

    @cached_property
    def _links(self) -> dict[Input, list[Path]]:
        return {one: self._walk(one.base).links for one in self.inputs if one.pattern}

    def _passes_over(self, folder: Path) -> bool:
        full = absolute(folder)
        return folder.name.startswith(".") or full in self.skipped or is_backup_folder(full)

    def _walk(self, top: Path) -> Tree:
        """Visit each folder once. Links wait their turn, so that a folder keeps its own name."""
        tree, waiting = Tree([], []), deque([top])
        real_top = Path(os.path.realpath(top))
        # A link to a folder above the top would make a loop.
        seen = {*map(os.path.realpath, self.skipped), *map(str, real_top.parents)} - {str(real_top)}
        while waiting:
            start = waiting.popleft()
            for name, folders, files in os.walk(start):
                if (real_folder := os.path.realpath(name)) in seen:
                    folders.clear()
                    continue
                seen.add(real_folder)
                if Path(name) == start != top:
                    tree.links.append(start)
                inner = [Path(name, folder) for folder in sorted(folders)]
                inner = list(filterfalse(self._passes_over, inner))
                folders[:] = [folder.name for folder in inner]
                waiting.extend(filter(os.path.islink, inner))
                found = [Path(name, file) for file in files if not file.startswith(".")]
                tree.files.extend(found)
                tree.links.extend(filterfalse(os.path.exists, found))
        return tree
