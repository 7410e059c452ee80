"""Turning a worker's outcome into the level's result in the report."""

from typing import Any

from scrollrender.batch.history.baseline import Baseline, Record
from scrollrender.batch.history.receipts import Receipt
from scrollrender.batch.plan import Plan
from scrollrender.batch.worker.task import Outcome, Task
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.reports.report import Result

NEW = "not in the baseline. Record it with --update."


def judge(plan: Plan, baseline: Baseline | None, task: Task, outcome: Outcome) -> Result:
    """Return the level's result. With --update, also record the level."""
    batch_level, receipt = task.batch_level, outcome.receipt
    status = "rendered" if receipt and receipt.outputs and not task.has_outputs else "cached"
    message = outcome.error
    notices = list(receipt.notices) if receipt else []
    details: dict[str, Any] = {}
    try:
        record = (
            baseline.read(task.record_name) if baseline and receipt and not plan.update else None
        )
        if receipt and baseline and plan.update:
            _record(baseline, task, receipt, is_outdated=outcome.outdates_record)
        elif outcome.difference:
            status = "changed"
            details = {"difference": outcome.difference}
            message = outcome.error or outcome.difference["message"]
        elif outcome.repair:
            status = "changed"
            message = outcome.repair
        elif outcome.novelty or (receipt and baseline and not record):
            status = "changed"
            message = outcome.novelty or NEW
            details = {"new": True}
        if outcome.not_compared:
            details["not_compared"] = list(outcome.not_compared)
            notices += outcome.not_compared
        if receipt and receipt.budget:
            details["budget"] = receipt.budget
            if problems := " ".join(receipt.budget["problems"]):
                machine = receipt.budget["machine"].upper()
                raise ScrollRenderError(
                    f"does not fit the {machine}: {problems} {message or ''}".strip()
                )
    except ScrollRenderError as error:
        status = "failed"
        message = str(error)
    return {
        "level": batch_level.file.as_posix(),
        "name": batch_level.name,
        "id": batch_level.id,
        "status": status if receipt else "failed",
        "outputs": list(receipt.outputs) if receipt else [],
        "frames": receipt.frames if receipt else 0,
        "seconds": round(outcome.seconds, 3),
        "message": message,
        "notices": notices,
        **details,
    }


def _record(baseline: Baseline, task: Task, receipt: Receipt, *, is_outdated: bool) -> None:
    """Leave a record alone while it holds, so that the baseline changes only with the look."""
    batch_level = task.batch_level
    path = baseline.path_to(batch_level.identity.file)
    record = Record(task.recipe, receipt.pictured_sources, batch_level.id, path)
    with baseline.changing():
        if is_outdated or not baseline.is_sound(task.record_name, path):
            baseline.write(task.record_name, record, batch_level.file.parent, batch_level.sources())
