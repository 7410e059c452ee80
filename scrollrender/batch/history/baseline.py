"""The recorded look of each level, in a folder that is fit to commit.

A record holds no pictures. It names the files that the level was made from, and the store holds
those, so that today's code can draw the old level beside the new one.
"""

import gzip
import json
import os
import re
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.finding.inputs import absolute
from scrollrender.batch.history.receipts import Receipt
from scrollrender.batch.history.recipe import Recipe, digest
from scrollrender.files.locks import passing_lock
from scrollrender.files.staging import sweep, write_file
from scrollrender.levels.readers import readers_by_ending
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError, writing
from scrollrender.settings.options import SETTINGS

BASELINE_VERSION = 2


class Record(NamedTuple):
    """What the baseline keeps of one level."""

    recipe: Recipe
    sources: dict[str, str]  # Each file's digest, by its path from the level's folder.
    id: str | None = None  # The level's id in the batch that recorded it.
    path: str | None = None  # The path of the level's file, from the baseline's folder.

    @property
    def fingerprint(self) -> str:
        return digest(json.dumps([self.recipe, self.sources], sort_keys=True).encode())

    def is_known_to_match(self, recipe: Recipe, receipt: Receipt) -> bool:
        """Say whether the level has the recorded files, or was found to look the same before."""
        todays = Record(recipe, receipt.pictured_sources)
        return self.fingerprint in (todays.fingerprint, receipt.matches)


class RecordHeader(NamedTuple):
    """The part of a record that tells which level it belongs to."""

    record_name: str  # The name of the record's file below `levels`, with no ending.
    id: str
    part: str  # The end of the id, if that names a level within a file.
    level: str | None = None
    file: Path | None = None
    digest: str | None = None  # The digest that the level's file had.
    is_damaged: bool = False


class Baseline:
    """A baseline's folder: a record for each level, and a store of the levels' files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._records = folder / "levels"
        self._store = folder / "sources"
        self._sound: set[str] = set()  # Stored files that have been checked.

    def recorded(self) -> list[str]:
        files = (file for file in self._records.rglob("*.json") if file.is_file())
        return sorted(
            file.relative_to(self._records).as_posix().removesuffix(".json") for file in files
        )

    def _record_file(self, record_name: str) -> Path:
        return self._records / f"{record_name}.json"

    def stored_file(self, file_digest: str) -> Path:
        return self._store / f"{file_digest}.gz"

    def read(self, record_name: str) -> Record | None:
        file = self._record_file(record_name)
        try:
            stored = json.loads(file.read_bytes())
            if stored["version"] > BASELINE_VERSION:
                raise ScrollRenderError(
                    f"{file}: recorded by a newer scrollrender. Upgrade this one."
                )
            record = Record(
                Recipe(**stored["recipe"]),
                stored["sources"],
                stored.get("id"),
                stored.get("path"),
            )
            if not all(re.fullmatch("[0-9a-f]{32}", name) for name in record.sources.values()):
                raise ValueError("a source's digest is malformed")
            if not all(isinstance(one, str | None) for one in (record.id, record.path)):
                raise ValueError("its id or path is not text")
            if not _is_well_formed(record.recipe):
                raise ValueError("its recipe is malformed")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise DamagedRecord(
                f"{file}: the baseline is damaged ({error}). "
                "Restore it, or record it again with --update."
            ) from error
        return record

    def headers(self) -> list[RecordHeader]:
        return [self._header(record_name) for record_name in self.recorded()]

    def _header(self, record_name: str) -> RecordHeader:
        try:
            record = self.read(record_name)
            assert record
            level = record.recipe.settings.get("level")
            recorded = record.sources.get(record.recipe.file)
        except (ScrollRenderError, AttributeError, TypeError):
            folder, _, part = record_name.rpartition("/")
            return RecordHeader(
                record_name,
                record_name,
                part if readers_by_ending(Path(folder)) else "",
                is_damaged=True,
            )
        level_id = record.id or record_name
        file = absolute(Path(os.path.realpath(self.folder), record.path)) if record.path else None
        return RecordHeader(
            record_name,
            level_id,
            level_id.rpartition("/")[2] if level else "",
            level,
            file,
            recorded,
        )

    def path_to(self, file: Path) -> str:
        folder = Path(os.path.realpath(self.folder))
        return Path(
            os.path.relpath(file, folder) if file.drive == folder.drive else file
        ).as_posix()

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Lock the baseline against other batches. The lock lies where nobody would commit it."""
        name = digest(os.fsencode(os.path.realpath(self.folder)))
        lock = Path(tempfile.gettempdir(), f"scrollrender-{name}.lock")
        with ExitStack() as held:
            with writing(lock):
                held.enter_context(passing_lock(lock))
            yield

    def is_sound(self, record_name: str, path: str) -> bool:
        """Say whether this record is of the level at `path`, and all of its files are stored."""
        record = self._readable(record_name)
        return bool(
            record and record.path == path and all(map(self._holds, record.sources.values()))
        )

    def _readable(self, record_name: str) -> Record | None:
        try:
            return self.read(record_name)
        except DamagedRecord:
            return None

    def write(self, record_name: str, record: Record, level_folder: Path, sources: Sources) -> None:
        old = self._readable(record_name)
        for path, name in record.sources.items():
            if not self._holds(name):
                data = sources.read(level_folder / path)
                if digest(data) != name:
                    raise ScrollRenderError(
                        f"{level_folder / path}: changed during the run. Run it again."
                    )
                _write(self.stored_file(name), gzip.compress(data, mtime=0))
        stored = {
            "version": BASELINE_VERSION,
            "id": old.id if old and old.path == record.path else record.id,
            "path": record.path,
            "recipe": record.recipe._asdict(),
            "sources": dict(sorted(record.sources.items())),
        }
        _write(self._record_file(record_name), (json.dumps(stored, indent=1) + "\n").encode())

    def stored(self, file_digest: str) -> bytes:
        try:
            data = gzip.decompress(self.stored_file(file_digest).read_bytes())
        except (EOFError, zlib.error) as error:
            raise OSError("the baseline's copy is damaged") from error
        if digest(data) != file_digest:
            raise OSError("the baseline's copy is of another file")
        return data

    def _holds(self, file_digest: str) -> bool:
        if file_digest in self._sound and self.stored_file(file_digest).exists():
            return True
        try:
            self.stored(file_digest)
        except OSError:
            return False
        self._sound.add(file_digest)
        return True

    def forget(self, record_name: str) -> None:
        with writing(self._record_file(record_name)):
            self._record_file(record_name).unlink()

    def tidy(self) -> None:
        """Remove the stored files that no level needs any more, and what killed runs left."""
        sweep(self.folder)
        try:
            records = [self.read(record_name) for record_name in self.recorded()]
        except ScrollRenderError:
            return  # A record that cannot be read might need any of them.
        needed = {
            self.stored_file(name)
            for record in records
            if record
            for name in record.sources.values()
        }
        with writing(self._store):
            for file in set(self._store.glob("[0-9a-f]" * 32 + ".gz")) - needed:
                file.unlink()


class DamagedRecord(ScrollRenderError):
    """A record in the baseline cannot be read or drawn."""


def _is_well_formed(recipe: Recipe) -> bool:
    texts = (recipe.script_file, recipe.script_text)
    return (
        isinstance(recipe.file, str)
        and all(isinstance(one, str | None) for one in texts)
        and recipe.settings.keys() <= SETTINGS.keys()
    )


def _write(file: Path, data: bytes) -> None:
    with writing(file):
        file.parent.mkdir(parents=True, exist_ok=True)
    write_file(file, data)
