"""Finding what no level stands behind any more in the output folder."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.discovery import DIFFERENCE
from scrollrender.batch.plan import Plan
from scrollrender.batch.receipts import Receipts
from scrollrender.batch.roster import Roster
from scrollrender.batch.scope import Scope


class Leftovers(NamedTuple):
    keys: list[str]  # Of the receipts of levels that are gone or renamed.
    files: list[str]  # Their outputs and pictures, by name. Not all need be ours any more.
    unchecked: list[str]  # The levels that are still there, but were not asked for.


def find_leftovers(plan: Plan, scope: Scope, roster: Roster, receipts: Receipts) -> Leftovers:
    keys = {entry.identity: entry.key for entry in roster.entries}
    listed = {identity.file for identity in keys if identity.level}
    taken = {f"{entry.stem}.{kind}" for entry in roster.entries for kind in plan.formats}
    found = Leftovers([], [], [])
    for receipt in receipts.everyone():
        file, level = identity = receipts.identity(receipt)
        is_gone = not file.exists() or (level and file in listed and identity not in keys)
        if keys.get(identity, receipt.key) != receipt.key or (
            is_gone and scope.covers(file, level)
        ):
            if receipt.key not in roster.slots:  # Else another level has taken its place.
                found.keys.append(receipt.key)
                found.files.extend(receipt.outputs.keys() - taken)
                found.files.extend(difference_pictures(plan.out, receipt.stem))
        elif identity not in keys and receipt.key not in roster.slots and not is_gone:
            found.unchecked.append(receipt.key)
    return found


def difference_pictures(out: Path, stem: str) -> Iterator[str]:
    """Yield the names that every difference takes, and those of the crops that are there."""
    yield f"{stem}{DIFFERENCE}.png"
    yield f"{stem}{DIFFERENCE}/level-before.png"
    for file in sorted((out / f"{stem}{DIFFERENCE}").glob("*.png")):
        if re.fullmatch(r"(level|\d+)-(before|after)", file.stem):
            yield f"{stem}{DIFFERENCE}/{file.name}"
