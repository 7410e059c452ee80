"""What a batch checks before it touches anything, so that no file of the user's is lost."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from scrollrender.batch.history.recipe import recipe_for
from scrollrender.batch.history.record_matching import Roster
from scrollrender.batch.plan import Plan
from scrollrender.batch.run.leftovers import difference_pictures
from scrollrender.batch.worker.task import Task
from scrollrender.files.overwriting import PICTURES, file_key, in_use, is_authored, sheet_users
from scrollrender.files.ownership import FOREIGN, InTheWay, Obstacle, OutputFolder
from scrollrender.messages.errors import UsageError
from scrollrender.reports.publishing import refuse_report_targets

RECORD_FIELDS = {"version", "recipe", "sources", "look"}


def check_targets(
    plan: Plan,
    folder: OutputFolder,
    roster: Roster,
    tasks: Sequence[Task],
    stale: Sequence[str],
    junit: Path | None,
) -> list[str]:
    """Raise if the run would replace a file that is not ours. Return the stale files to remove."""
    names = list(_picked_names(plan, tasks))
    targets = [*(plan.out / name for name in names), *filter(None, [junit])]
    stale = list(filter(folder.owns, stale))
    existing = [*filter(os.path.isfile, targets), *(plan.out / name for name in stale)]
    users = sheet_users(existing, [batch_level.file for batch_level in roster.batch_levels])
    # A level may also name a picture in its script, and any file may be named as --junit.
    if suspects := [file for file in existing if _may_be_input(file, junit)]:
        users |= _readers(plan, roster, tasks, suspects)
    for target in targets:
        if target in users:
            raise in_use(target, users[target])
    refuse_report_targets(folder, names, junit, with_review=bool(plan.baseline or plan.against))
    if plan.baseline:
        _check_baseline(plan, plan.baseline, roster, junit)
    return [name for name in stale if plan.out / name not in users]


def _picked_names(plan: Plan, tasks: Sequence[Task]) -> Iterator[str]:
    for task in tasks:
        if not task.has_outputs:
            yield from (f"{task.batch_level.stem}.{kind}" for kind in plan.formats)
        if plan.against or (plan.baseline and not plan.update):
            yield from difference_pictures(plan.out, task.batch_level.stem)


def _may_be_input(file: Path, junit: Path | None) -> bool:
    if file == junit:
        return file.suffix.lower() != ".xml"  # A level or tileset in XML is known by its text.
    return file.suffix in PICTURES


def _readers(
    plan: Plan, roster: Roster, tasks: Sequence[Task], files: Iterable[Path]
) -> dict[Path, Path]:
    """Return, for each of the files that a level of the batch reads, that level."""
    wanted = {file_key(file): file for file in files}
    readers: dict[Path, Path] = {}
    receipts = {task.batch_level.id: task.receipt for task in tasks}
    for batch_level in roster.batch_levels:
        if receipt := receipts.get(batch_level.id):
            used = [batch_level.file.parent / name for name in receipt.sources]
        else:
            from scrollrender.batch.worker.replay import files_used  # Slow to import.

            recipe = recipe_for(batch_level, plan.script, plan.flags)
            used = files_used(recipe, batch_level.file.parent, batch_level.sources())
        readers |= {wanted[key]: batch_level.file for key in map(file_key, used) if key in wanted}
    return readers


def _check_baseline(plan: Plan, baseline: Path, roster: Roster, junit: Path | None) -> None:
    if junit and junit.suffix in (".json", ".gz"):
        parts = [(baseline / part).resolve() for part in ("levels", "sources")]
        if any(map(junit.resolve().is_relative_to, parts)):
            raise UsageError(f"{junit}: this is part of the baseline. Give --junit another name.")
    if not plan.update:
        return
    folder = OutputFolder(baseline)
    record_names = [
        *roster.record_names.values(),
        *(one.record_name or one.id for one in roster.removed),
    ]
    records = [f"levels/{record_name}.json" for record_name in record_names]
    copies = [f"sources/{file.name}" for file in (baseline / "sources").glob("*.gz")]
    ways = map(folder.obstacle_on_the_way, [*records, *copies, "sources/any.gz"])
    obstacles = list(dict.fromkeys(filter(None, ways))) or [
        Obstacle(baseline / name, FOREIGN) for name in records if _is_no_record(baseline / name)
    ]
    if obstacles:
        raise InTheWay(obstacles)


def _is_no_record(file: Path) -> bool:
    """Say whether the file is some other document. A damaged record is for --update to mend."""
    with suppress(OSError, ValueError, RecursionError):
        document = json.loads(file.read_bytes())
        if isinstance(document, dict):
            fields = document.keys()
            return not (fields <= RECORD_FIELDS or fields & (RECORD_FIELDS - {"version"}))
        return isinstance(document, list) and bool(document)
    return is_authored(file)
