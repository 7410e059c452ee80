"""What an earlier run made, so that an unchanged level can be skipped.

A receipt is removed before a level is rendered and written after its outputs are in place, so a run
that is killed leaves no receipt for half-finished work.
"""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.batch.finding.inputs import real
from scrollrender.batch.finding.level_search import BatchLevel, Identity
from scrollrender.batch.history.recipe import digest
from scrollrender.files.ledger import STATE_FOLDER
from scrollrender.files.staging import write_file
from scrollrender.levels.nodes import parse_json
from scrollrender.messages.errors import ScrollRenderError, writing

ID_FIELD = "key"  # The name under which a receipt's file holds the level's id.


class Receipt(NamedTuple):
    """A note of what a level's outputs were made from, in plain JSON values."""

    fingerprint: str  # A hash of the recipe, the formats and the version.
    sources: dict[str, str]
    outputs: dict[str, int]  # Each output's size, by its name.
    output_digests: dict[str, str]
    frames: int
    notices: list[str]
    budget: dict[str, Any] | None
    id: str
    stem: str
    file: str  # The path of the level's file, from the output folder.
    level: str | None
    absent: list[str]  # The files that the level looked for and did not find.
    heard: list[str]  # The names of the sources that are the music and the sounds.
    layers: list[str]  # The names of the level's layers and groups.
    wanted_layers: dict[str, str]  # Each layer that a setting names, with its place in a script.
    matches: str | None = None  # The fingerprint of a record that was found to look the same.

    @property
    def pictured_sources(self) -> dict[str, str]:
        """The digests of the files that the pictures are made from."""
        return {name: one for name, one in self.sources.items() if name not in self.heard}


def file_digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:32]


def _checksum(fields: dict[str, Any]) -> str:
    return digest(json.dumps(fields, sort_keys=True).encode())


@cache  # A process keeps the code that it started with.
def code_version() -> str:
    """Hash the code itself, since installs from git share a version number."""
    package = Path(__file__).parents[2]
    files = sorted(package.rglob("*.py"))
    return digest(b"".join(file.read_bytes() for file in files))


class Receipts:
    """The receipts in one output folder."""

    def __init__(self, out: Path) -> None:
        self._out = out
        self._digests: dict[Path, str | None] = {}

    def _file(self, level_id: str) -> Path:
        return self._out / STATE_FOLDER / f"{digest(os.fsencode(level_id))}.json"

    def current(self, batch_level: BatchLevel, fingerprint: str) -> Receipt | None:
        """Return the level's receipt, if its fingerprint, files and outputs are as they were."""
        try:
            fields = json.loads(self._file(batch_level.id).read_bytes())
            is_intact = fields.pop("checksum") == _checksum(fields)
            receipt = Receipt(id=fields.pop(ID_FIELD), **fields)
            holds = (
                is_intact
                and receipt.fingerprint == fingerprint
                and all(
                    file_digest(self._out / name) == was
                    for name, was in receipt.output_digests.items()
                )
                and not any(self._digest(batch_level, name) for name in receipt.absent)
                and all(
                    self._digest(batch_level, name) == was for name, was in receipt.sources.items()
                )
            )
        except (OSError, ValueError, TypeError, AttributeError, KeyError, RecursionError):
            return None
        return receipt if holds else None

    def everyone(self) -> Iterator[Receipt]:
        """Yield what any version's receipts say of their levels and outputs, and no more."""
        for file in sorted((self._out / STATE_FOLDER).glob("*.json")):
            with suppress(OSError, ScrollRenderError):
                stored = parse_json(file.read_bytes(), file)
                sizes = stored.child("outputs")
                yield Receipt(
                    fingerprint="",
                    sources={},
                    outputs={name: sizes.integer(name) for name in sizes.data},
                    output_digests=stored.child("output_digests").data,
                    frames=0,
                    notices=[],
                    layers=[],
                    wanted_layers={},
                    budget=None,
                    id=stored.text(ID_FIELD),
                    stem=stored.text("stem"),
                    file=stored.text("file"),
                    level=stored.text("level", "") or None,
                    absent=[],
                    heard=[],
                )

    def identity(self, receipt: Receipt) -> Identity:
        return Identity(real(Path(os.path.realpath(self._out), receipt.file)), receipt.level)

    def _digest(self, batch_level: BatchLevel, name: str) -> str | None:
        if batch_level.excerpt is not None and name == batch_level.file.name:
            return digest(batch_level.excerpt)
        file = batch_level.file.parent / name
        if file not in self._digests:
            try:
                self._digests[file] = digest(batch_level.sources().read(file))
            except ScrollRenderError:
                self._digests[file] = None
        return self._digests[file]

    def remove(self, level_id: str) -> None:
        with writing(self._file(level_id)):
            self._file(level_id).unlink(missing_ok=True)

    def write(self, level_id: str, receipt: Receipt) -> None:
        fields = receipt._asdict()
        fields[ID_FIELD] = fields.pop("id")
        write_file(
            self._file(level_id), json.dumps(fields | {"checksum": _checksum(fields)}).encode()
        )
