"""The one door through which a level's files are read, so that all of them are known."""

import os
import time
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from scrollrender.messages.errors import ScrollRenderError

LISTING = "*"  # As a file name: the names in that folder, one to a line. An ending may follow.
SETTLED_NS = 2 * 10**9  # The coarsest step of any file system's clock.


class Sources:
    """Reads files once, and remembers them under the paths that were asked for."""

    def __init__(self) -> None:
        self.contents: dict[Path, bytes] = {}
        self.notices: list[str] = []
        self.absent: set[Path] = set()  # Asked for in vain. Their arrival would change the level.

    def read(self, path: Path, wanted_by: object = None) -> bytes:
        if path not in self.contents:
            try:
                self.contents[path] = self.fetch(path)
            except (OSError, ValueError) as error:
                self.absent.add(path)
                reason = getattr(error, "strerror", None) or error
                where = f"{wanted_by}: cannot read {path}" if wanted_by else f"{path}: cannot read"
                hint = "" if wanted_by or path.name.startswith(LISTING) else self._near(path)
                raise ScrollRenderError(f"{where}: {reason}. Check the path.{hint}") from error
        return self.contents[path]

    def _near(self, path: Path) -> str:
        """A guess at a name that was mistyped, or typed without its ending."""
        with suppress(OSError, ValueError, ScrollRenderError):
            names = os.fsdecode(self.fetch(path.parent / LISTING)).splitlines()
            near = get_close_matches(path.name, names, n=1, cutoff=0.7)
            if near and near != [path.name]:
                return f" Did you mean {near[0]!r}?"
        return ""

    def names_in(self, folder: Path, ending: str = "") -> list[str]:
        """With an ending, what is remembered does not change as other files come and go."""
        return os.fsdecode(self.read(folder / (LISTING + ending))).splitlines()

    def fetch(self, path: Path) -> bytes:
        if path.name.startswith(LISTING):
            return listing(path, (entry.name for entry in as_spelt_on_disk(path.parent).iterdir()))
        path = as_spelt_on_disk(path)
        if path.exists() and not path.is_file():
            raise OSError("it is not a file")
        return path.read_bytes()


def listing(path: Path, names: Iterable[str]) -> bytes:
    """What `path`, which starts with LISTING, holds in a folder that has these names."""
    ending = path.name.removeprefix(LISTING)
    return os.fsencode("\n".join(sorted(name for name in names if name.endswith(ending))))


def beside(file: Path, reference: str) -> Path:
    """The path that `file` means by `reference`."""
    path = Path(reference.replace("\\", "/"))
    return path if PureWindowsPath(reference).drive else file.parent / path


def folded_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def as_spelt_on_disk(path: Path) -> Path:
    """Windows and macOS let a level differ from its files in letter case and accent form."""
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
