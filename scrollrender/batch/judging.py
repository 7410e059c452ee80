"""One level's line in the report."""

from typing import Any

from scrollrender.batch.baseline import Baseline, Record
from scrollrender.batch.looks import Look
from scrollrender.batch.plan import Outcome, Plan, Task
from scrollrender.batch.receipts import Receipt
from scrollrender.errors import ScrollRenderError
from scrollrender.reports.report import Result

NEW = "not in the baseline. Record it with --update."
OLD_RECORD = (
    "its record is from an older version, so {unchecked} not checked. "
    "Record it again with --update."
)


def judge(plan: Plan, baseline: Baseline | None, task: Task, outcome: Outcome) -> Result:
    """With --update, also records it."""
    entry, receipt = task.entry, outcome.receipt
    status, message = "cached" if task.receipt else "rendered", outcome.error
    notices = list(receipt.notices) if receipt else []
    details: dict[str, Any] = {}
    try:
        record = baseline.read(task.slot) if baseline and receipt and not plan.update else None
        if receipt and baseline and plan.update:
            _record(baseline, task, receipt)
        elif outcome.difference:
            status, details = "changed", {"difference": outcome.difference}
            message = outcome.difference["message"]
        elif outcome.novelty or (receipt and baseline and not record):
            status, message, details = "changed", outcome.novelty or NEW, {"new": True}
        if record and not record.look.whole:
            unchecked = (
                "animations off the path are"
                if record.look.poster
                else "what the path does not show is"
            )
            notices.append(f"{entry.file}: {OLD_RECORD.format(unchecked=unchecked)}")
        if receipt and receipt.budget:
            details["budget"] = receipt.budget
            if problems := " ".join(receipt.budget["problems"]):
                machine = receipt.budget["machine"].upper()
                raise ScrollRenderError(
                    f"does not fit the {machine}: {problems} {message or ''}".strip()
                )
    except ScrollRenderError as error:
        status, message = "failed", str(error)
    return {
        "level": entry.file.as_posix(),
        "name": entry.name,
        "id": entry.key,
        "status": status if receipt else "failed",
        "outputs": list(receipt.outputs) if receipt else [],
        "frames": receipt.frames if receipt else 0,
        "seconds": round(outcome.seconds, 3),
        "message": message,
        "notices": notices,
        **details,
    }


def _record(baseline: Baseline, task: Task, receipt: Receipt) -> None:
    entry = task.entry
    sources = {
        name: file_digest for name, file_digest in receipt.sources.items() if name != receipt.music
    }
    path = baseline.path_to(entry.identity.file)
    record = Record(task.recipe, sources, Look.from_json(receipt.look), entry.key, path)
    with baseline.changing():
        baseline.update(task.slot, record, entry.file.parent, entry.sources())
