"""Reading a level's files through one object, so that all of them are known."""

import os
import time
import unicodedata
from collections.abc import Hashable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from scrollrender.messages.errors import ScrollRenderError

# A file of this name holds the names in its folder, one to a line. An ending may follow the star.
LISTING = "*"
SETTLED_NS = 2 * 10**9  # The coarsest step of any file system's clock.


class MissingFile(ScrollRenderError):
    """A file does not exist, as opposed to being unreadable."""

    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(problem, remedy)
        self.problem, self.remedy = problem, remedy

    def __str__(self) -> str:
        return f"{self.problem}. {self.remedy}"


class Sources:
    """The files read so far. Each is read once, and kept under the path that was asked for."""

    def __init__(self) -> None:
        self.contents: dict[Path, bytes] = {}
        self.notices: list[str] = []
        self.absent: set[Path] = set()  # Unreadable files, whose arrival would change the level.
        # Sources with equal snapshots see the same files, so one search can serve them all.
        self.snapshot: Hashable = object()

    def read(self, path: Path, wanted_by: object = None) -> bytes:
        if path not in self.contents:
            try:
                self.contents[path] = self.fetch(path)
            except (OSError, ValueError) as error:
                self.absent.add(path)
                reason = getattr(error, "strerror", None) or error
                where = f"{wanted_by}: cannot read {path}" if wanted_by else f"{path}: cannot read"
                hint = "" if wanted_by or path.name.startswith(LISTING) else self._near(path)
                problem, remedy = f"{where}: {reason}", f"Check the path.{hint}"
                if isinstance(error, FileNotFoundError | NotADirectoryError):
                    raise MissingFile(problem, remedy) from error
                raise ScrollRenderError(f"{problem}. {remedy}") from error
        return self.contents[path]

    def _near(self, path: Path) -> str:
        """Suggest a file for a name that was mistyped, or typed without its ending."""
        with suppress(OSError, ValueError, ScrollRenderError):
            names = os.fsdecode(self.fetch(path.parent / LISTING)).splitlines()
            near = get_close_matches(path.name, names, n=1, cutoff=0.7)
            if near and near != [path.name]:
                return f" Did you mean {near[0]!r}?"
        return ""

    def names_in(self, folder: Path, ending: str = "") -> list[str]:
        """List a folder. With an ending, other files can come and go without changing the list."""
        return os.fsdecode(self.read(folder / (LISTING + ending))).splitlines()

    def fetch(self, path: Path) -> bytes:
        """Read a file or a listing from the disk. A subclass may read it from elsewhere."""
        if path.name.startswith(LISTING):
            return listing(path, (entry.name for entry in as_spelt_on_disk(path.parent).iterdir()))
        path = as_spelt_on_disk(path)
        if path.exists() and not path.is_file():
            raise OSError("it is not a file")
        return path.read_bytes()


def listing(path: Path, names: Iterable[str]) -> bytes:
    """Return the content of `path`, which starts with LISTING, in a folder with these names."""
    ending = path.name.removeprefix(LISTING)
    return os.fsencode("\n".join(sorted(name for name in names if name.endswith(ending))))


def beside(file: Path, reference: str) -> Path:
    """Return the path that `file` means by `reference`."""
    path = Path(reference.replace("\\", "/"))
    return path if PureWindowsPath(reference).drive else file.parent / path


def folded_name(name: str) -> str:
    """Return the name in a form that ignores letter case and how accents are encoded."""
    return unicodedata.normalize("NFC", name).casefold()


def as_spelt_on_disk(path: Path) -> Path:
    """Find the path whatever its letter case and accent form, as Windows and macOS do."""
    if path.exists() or path.parent == path:
        return path
    folder = as_spelt_on_disk(path.parent)
    if (folder / path.name).exists() or not folder.is_dir():
        return folder / path.name
    alike = _names_by_folding(folder).get(folded_name(path.name), [])
    if len(alike) > 1:
        raise OSError(f"it could be {' or '.join(alike)}")
    return folder / alike[0] if alike else path


def _names_by_folding(folder: Path) -> dict[str, list[str]]:
    """Reuse a listing while its folder is unchanged, as each of many levels may miss a file."""
    facts = folder.stat()
    is_settled = time.time_ns() - facts.st_mtime_ns > SETTLED_NS
    stamp = (facts.st_dev, facts.st_ino, facts.st_ctime_ns) if is_settled else object()
    return _list_by_folding(folder.absolute(), stamp)


@lru_cache(16)
def _list_by_folding(folder: Path, _stamp: object) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in sorted(os.listdir(folder)):  # noqa: PTH208, as only names are needed.
        names.setdefault(folded_name(name), []).append(name)
    return names
