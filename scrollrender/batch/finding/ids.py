"""Naming a batch's levels and their outputs alike on every machine."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from scrollrender.batch.finding.inputs import Scope, absolute
from scrollrender.batch.finding.level_search import BatchLevel

DIFFERENCE = ".diff"  # Added to a level's output name for its difference pictures.


def removed_picture(level_id: str) -> str:
    """Return the name of a removed level's picture. A record's id may be any text, so hash it."""
    return f"removed{DIFFERENCE}/{hashlib.sha256(ascii(level_id).encode()).hexdigest()[:32]}.png"


def common_folder(scope: Scope) -> Path:
    bases = [absolute(one.base) for one in scope.inputs]
    return Path(os.path.commonpath([base for base in bases if base.drive == bases[0].drive]))


def id_below(root: Path, file: Path, part: str) -> str:
    """Return a level's id. On another drive than the root, it starts with the drive's letter."""
    file = absolute(file)
    below = (
        Path(os.path.relpath(file, root))
        if file.drive == root.drive
        else Path(re.sub(r"\W", "", file.drive), *file.parts[1:])
    )
    return unicodedata.normalize("NFC", (below / part).as_posix())


def with_ids_and_stems(batch_levels: Sequence[BatchLevel], root: Path) -> list[BatchLevel]:
    """Return the levels with their ids and stems filled in, sorted by id."""
    with_ids = []
    for batch_level in batch_levels:
        stem = id_below(root, batch_level.file.with_suffix(""), batch_level.part)
        with_ids.append(
            batch_level._replace(id=id_below(root, batch_level.file, batch_level.part), stem=stem)
        )
    # Where two stems would meet, even on a disk that ignores letter case, keep the endings.
    claims = Counter(
        (batch_level.stem + extra).casefold()
        for batch_level in with_ids
        for extra in ("", DIFFERENCE)
    )
    with_ids = [
        one if claims[one.stem.casefold()] == 1 else one._replace(stem=one.id) for one in with_ids
    ]
    return sorted(with_ids, key=lambda batch_level: batch_level.id)
