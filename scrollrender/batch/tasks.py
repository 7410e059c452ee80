"""What is left to do for each level, given what an earlier run made."""

import json

from scrollrender.batch.baseline import Baseline
from scrollrender.batch.discovery import BatchLevel
from scrollrender.batch.old_levels import committed_level, has_same_files
from scrollrender.batch.plan import Plan, Task
from scrollrender.batch.receipts import Receipts
from scrollrender.batch.recipe import digest, recipe_for
from scrollrender.messages.errors import ScrollRenderError


def task_for(
    plan: Plan,
    entry: BatchLevel,
    slot: str,
    baseline: Baseline | None,
    receipts: Receipts,
    version: str,
) -> Task:
    recipe = recipe_for(entry, plan.script, plan.flags)
    order = [version, recipe, entry.stem, sorted(plan.formats), plan.hardware]
    fingerprint = digest(json.dumps(order, sort_keys=True).encode())
    return Task(entry, recipe, fingerprint, receipts.current(entry, fingerprint), slot)


def is_settled(plan: Plan, baseline: Baseline | None, task: Task) -> bool:
    """Say whether a level can be judged with nothing to render or compare."""
    if not (receipt := task.receipt):
        return False
    try:
        if plan.revision:
            old = committed_level(plan, plan.revision, task.entry)
            is_same = old and has_same_files(old, task.recipe, receipt, task.entry.file.parent)
            return bool(old and is_same and not old.sources.from_disk)
        record = baseline.read(task.slot) if baseline else None
    except ScrollRenderError:
        return False  # A worker meets the same trouble, and fails this level alone.
    return not record or record.is_known_to_match(task.recipe, receipt)
