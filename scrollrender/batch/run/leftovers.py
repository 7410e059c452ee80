"""Finding the outputs of levels that are gone or renamed."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.finding.ids import DIFFERENCE
from scrollrender.batch.finding.inputs import Scope
from scrollrender.batch.history.receipts import Receipts
from scrollrender.batch.history.record_matching import Roster
from scrollrender.batch.plan import Plan


class Leftovers(NamedTuple):
    """What the output folder holds of levels that are not in this run."""

    ids: list[str]  # The ids in the receipts of levels that are gone or renamed.
    files: list[str]  # The names of their outputs and pictures. Some may not be ours any more.
    unchecked: list[str]  # The levels that are still there, but were not asked for.


def find_leftovers(plan: Plan, scope: Scope, roster: Roster, receipts: Receipts) -> Leftovers:
    ids = {batch_level.identity: batch_level.id for batch_level in roster.batch_levels}
    listed = {identity.file for identity in ids if identity.level}
    taken = {
        f"{batch_level.stem}.{kind}" for batch_level in roster.batch_levels for kind in plan.formats
    }
    found = Leftovers([], [], [])
    for receipt in receipts.everyone():
        file, level = identity = receipts.identity(receipt)
        is_gone = not file.exists() or (level and file in listed and identity not in ids)
        if ids.get(identity, receipt.id) != receipt.id or (is_gone and scope.covers(file, level)):
            if receipt.id not in roster.record_names:  # Else another level has taken its place.
                found.ids.append(receipt.id)
                found.files.extend(receipt.outputs.keys() - taken)
                found.files.extend(difference_pictures(plan.out, receipt.stem))
        elif identity not in ids and receipt.id not in roster.record_names and not is_gone:
            found.unchecked.append(receipt.id)
    return found


def difference_pictures(out: Path, stem: str) -> Iterator[str]:
    """Yield the names that every difference takes, and those of the crops that are there."""
    yield f"{stem}{DIFFERENCE}.png"
    yield f"{stem}{DIFFERENCE}/level-before.png"
    for file in sorted((out / f"{stem}{DIFFERENCE}").glob("*.png")):
        if re.fullmatch(r"(level|\d+)-(before|after)", file.stem):
            yield f"{stem}{DIFFERENCE}/{file.name}"
