"""What a batch is asked to do, and what passes between it and its workers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.amiga.chipsets import Hardware
from scrollrender.batch.discovery import BatchLevel
from scrollrender.batch.receipts import Receipt
from scrollrender.batch.recipe import Recipe
from scrollrender.revisions.git import Revision


@dataclass(frozen=True)
class Plan:
    inputs: tuple[str, ...]
    out: Path
    formats: tuple[str, ...]
    jobs: int
    script: Path | str | None
    flags: dict[str, Any]
    shard: tuple[int, int] = (1, 1)
    baseline: Path | None = None
    update: bool = False
    hardware: Hardware | None = None
    excludes: tuple[str, ...] = ()
    against: str | None = None
    revision: Revision | None = None  # What `against` names, once that is looked up.
    encoder_threads: int = 0


class Task(NamedTuple):
    entry: BatchLevel
    recipe: Recipe
    fingerprint: str
    receipt: Receipt | None  # If the outputs are up to date.
    slot: str  # Of its record in the baseline.


class Outcome(NamedTuple):
    receipt: Receipt | None = None
    difference: dict[str, Any] | None = None
    error: str | None = None
    novelty: str | None = None  # Why there is nothing to compare it with.
    not_compared: tuple[str, ...] = ()  # A sentence for each file that has no old version.
    outdates_record: bool = False  # With --update, its record is to be written again.
    seconds: float = 0.0
