"""What is left to do for each level, given what an earlier run made."""

import json
from contextlib import suppress

from scrollrender.batch.baseline import Baseline
from scrollrender.batch.discovery import BatchLevel
from scrollrender.batch.history import is_unchanged, old_level
from scrollrender.batch.looks import Look
from scrollrender.batch.plan import Plan, Task
from scrollrender.batch.receipts import Receipts
from scrollrender.batch.recipe import digest, recipe_for
from scrollrender.errors import ScrollRenderError


def task_for(
    plan: Plan,
    entry: BatchLevel,
    slot: str,
    baseline: Baseline | None,
    receipts: Receipts,
    version: str,
) -> Task:
    recipe, record = recipe_for(entry, plan.script, plan.flags), None
    order = [version, recipe, entry.stem, sorted(plan.formats), plan.hardware]
    fingerprint = digest(json.dumps(order, sort_keys=True).encode())
    with suppress(ScrollRenderError):  # Judging reports it.
        record = baseline.read(slot) if baseline and not plan.update else None
    needs_poster = bool(record and record.look.poster and not record.look.whole)
    receipt = receipts.current(entry, fingerprint)
    if (
        receipt
        and baseline
        and not (receipt.look["whole"] and (receipt.look["poster"] or not needs_poster))
    ):
        receipt = None  # It was rendered with no thought of a baseline.
    return Task(entry, recipe, fingerprint, receipt, slot, needs_poster)


def is_settled(plan: Plan, baseline: Baseline | None, task: Task) -> bool:
    """Whether it can be judged with nothing to render or compare."""
    if not task.receipt:
        return False
    if plan.revision:
        old = old_level(plan, plan.revision, task.entry)
        return bool(old and is_unchanged(old, task.recipe, task.receipt, task.entry.file.parent))
    with suppress(ScrollRenderError):
        if baseline and not plan.update and (record := baseline.read(task.slot)):
            return Look.from_json(task.receipt.look).matches(record.look)
    return True
