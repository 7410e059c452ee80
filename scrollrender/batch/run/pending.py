"""What is left to do for each level, given what an earlier run made."""

import json

from scrollrender.batch.finding.level_search import BatchLevel
from scrollrender.batch.history.baseline import Baseline
from scrollrender.batch.history.old_levels import committed_level, has_same_files
from scrollrender.batch.history.receipts import Receipts
from scrollrender.batch.history.recipe import digest, recipe_for
from scrollrender.batch.plan import Plan
from scrollrender.batch.worker.task import Task
from scrollrender.messages.errors import ScrollRenderError


def task_for(
    plan: Plan,
    batch_level: BatchLevel,
    record_name: str,
    receipts: Receipts,
    version: str,
) -> Task:
    recipe = recipe_for(batch_level, plan.script, plan.flags)
    order = [version, recipe, batch_level.stem, sorted(plan.formats), plan.hardware]
    fingerprint = digest(json.dumps(order, sort_keys=True).encode())
    receipt = receipts.current(batch_level, fingerprint)
    if receipt and not (receipt.outputs or plan.only_changed):
        receipt = None
    return Task(batch_level, recipe, fingerprint, receipt, record_name)


def is_settled(plan: Plan, baseline: Baseline | None, task: Task) -> bool:
    """Say whether a level can be judged with nothing to render or compare."""
    if not (receipt := task.receipt):
        return False
    try:
        if plan.revision:
            old = committed_level(plan, plan.revision, task.batch_level)
            is_same = old and has_same_files(
                old, task.recipe, receipt, task.batch_level.file.parent
            )
            return bool(old and is_same and not old.sources.from_disk)
        record = baseline.read(task.record_name) if baseline else None
    except ScrollRenderError:
        return False  # A worker meets the same trouble, and fails this level alone.
    return record.is_known_to_match(task.recipe, receipt) if record else task.has_outputs
