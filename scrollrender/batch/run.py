"""One batch: skip what is unchanged, render the rest, and judge each level."""

import zlib
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from scrollrender.batch.accepting import accepting_command
from scrollrender.batch.baseline import Baseline
from scrollrender.batch.clearing import clear_out, remove_pictures
from scrollrender.batch.discovery import BatchLevel, common_folder
from scrollrender.batch.finding import find_levels
from scrollrender.batch.judging import judge
from scrollrender.batch.plan import Outcome, Plan, Task
from scrollrender.batch.pool import run_tasks
from scrollrender.batch.receipts import STATE_FOLDER, Receipts, code_version
from scrollrender.batch.recipe import recipe_for, relative_name
from scrollrender.batch.register import Absent, Register
from scrollrender.batch.scope import Scope, absolute, parse_input
from scrollrender.batch.tasks import is_settled, task_for
from scrollrender.errors import writing
from scrollrender.notices import log
from scrollrender.output.staging import refuse_to_overwrite, sweep
from scrollrender.reports.publishing import withdraw_reports, write_reports
from scrollrender.reports.report import (
    Report,
    Result,
    new_report,
    printable,
)
from scrollrender.revisions.git import open_revision

SHEETS = (".png", ".gif", ".webp")


def run_batch(
    plan: Plan,
    junit: Path | None,
    on_result: Callable[[Result], None],
    on_compiling: Callable[[], None],
) -> Report:
    baseline, (index, count) = Baseline(plan.baseline) if plan.baseline else None, plan.shard
    skipped = {absolute(folder) for folder in (plan.out, plan.baseline) if folder}
    scope = Scope(
        list(map(parse_input, plan.inputs)), plan.excludes, skipped, plan.flags.get("level")
    )
    with _locked(plan.out), ExitStack() as cleanup:
        withdraw_reports(plan.out, junit)
        cleanup.callback(sweep, plan.out)
        if plan.against:
            plan = replace(plan, revision=open_revision(plan.against, common_folder(scope)))
        register, receipts = find_levels(plan, scope, baseline), Receipts(plan.out)
        unchecked = clear_out(plan, scope, register, receipts)
        results = []
        for task, outcome in cleanup.enter_context(
            closing(_outcomes(plan, baseline, register, receipts, on_compiling))
        ):
            results.append(judge(plan, baseline, task, outcome))
            on_result(results[-1])

        # Each is reported by one shard.
        removed = [
            one
            for one in register.removed
            if zlib.crc32(ascii(one.key).encode()) % count == index - 1
        ]
        if baseline and plan.update:
            _forget(baseline, removed)
            removed = []
        report = new_report(
            results,
            [one.key for one in removed],
            [plan.shard],
            accept=_accepting(plan, register, results, removed) if baseline else {},
            unchecked=sorted(set(register.unchecked if baseline else unchecked)),
            against=plan.against,
        )
        write_reports(report, plan.out, junit)
    return report


def _outcomes(
    plan: Plan,
    baseline: Baseline | None,
    register: Register,
    receipts: Receipts,
    on_compiling: Callable[[], None],
) -> Generator[tuple[Task, Outcome], None, None]:
    (index, count), version, to_do = plan.shard, code_version(), []
    for entry in register.entries[index - 1 :: count]:
        task = task_for(plan, entry, register.slots[entry.key], baseline, receipts, version)
        remove_pictures(plan.out, entry.stem)
        if is_settled(plan, baseline, task):
            yield task, Outcome(task.receipt)
        else:
            to_do.append(task)
    if plan.script is None and any(task.recipe.script_text == "tour" for task in to_do):
        log.info("A level with no script gets a tour. To post videos, add --preset trailer.")
    _spare_sheets(
        plan, register.entries, [task.entry for task in to_do if not receipts.has(task.entry.key)]
    )
    yield from run_tasks(plan, to_do, cache(on_compiling))


def _forget(baseline: Baseline, removed: Sequence[Absent]) -> None:
    with baseline.changing():
        for key, _, slot in removed:
            baseline.forget(slot or key)
            log.info(f"Forgot {printable(key)}, which is no longer there.")
        baseline.tidy()


def _accepting(
    plan: Plan, register: Register, results: Sequence[Result], removed: Sequence[Absent]
) -> dict[str, str]:
    changed = {result["id"] for result in results if result["status"] == "changed"}
    levels = {one.key: (one.file, one.level) for one in register.entries if one.key in changed}
    for key, (file, level), _ in removed:
        levels[key] = Path(relative_name(file, Path.cwd())), level
    return {key: accepting_command(plan, *level) for key, level in levels.items()}


@contextmanager
def _locked(out: Path) -> Iterator[None]:
    with writing(out):
        (out / STATE_FOLDER).mkdir(parents=True, exist_ok=True)
        lock = FileLock(out / STATE_FOLDER / "lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            log.info(f"Waiting for another batch that is writing to {out}.")
            lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _spare_sheets(
    plan: Plan, entries: Sequence[BatchLevel], without_receipt: list[BatchLevel]
) -> None:
    """A picture in an output's place that no batch made may be some level's tile sheet."""
    outputs = (
        plan.out / f"{entry.stem}.{kind}" for entry in without_receipt for kind in plan.formats
    )
    if strangers := [file for file in outputs if file.suffix in SHEETS and file.exists()]:
        from scrollrender.batch.replay import files_used

        for entry in entries:
            recipe = recipe_for(entry, plan.script, plan.flags)
            refuse_to_overwrite(
                entry.file, files_used(recipe, entry.file.parent, entry.sources()), strangers
            )
