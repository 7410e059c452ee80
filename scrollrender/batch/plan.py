"""What a batch is asked to do."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scrollrender.amiga.chipsets import Hardware
from scrollrender.revisions.git import Revision


@dataclass(frozen=True)
class Plan:
    """The arguments of one batch."""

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
    only_changed: bool = False
    revision: Revision | None = None  # What `against` names, once that is looked up.
    encoder_threads: int = 0
