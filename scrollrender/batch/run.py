"""One batch: skip what is unchanged, render the rest, and judge each level."""

import zlib
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.accepting import accepting_command
from scrollrender.batch.baseline import Baseline
from scrollrender.batch.clearing import Leftovers, difference_pictures, find_leftovers
from scrollrender.batch.discovery import common_folder
from scrollrender.batch.finding import find_levels
from scrollrender.batch.judging import judge
from scrollrender.batch.plan import Outcome, Plan, Task
from scrollrender.batch.pool import run_tasks
from scrollrender.batch.receipts import Receipts, code_version
from scrollrender.batch.recipe import relative_name
from scrollrender.batch.roster import Absent, Roster
from scrollrender.batch.scope import Scope, absolute, parse_input
from scrollrender.batch.sparing import check_places
from scrollrender.batch.tasks import is_settled, task_for
from scrollrender.files.ownership import OutputFolder
from scrollrender.files.staging import sweep
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import log, muted
from scrollrender.reports.claims import read_claims
from scrollrender.reports.publishing import refuse_report_places, withdraw_reports, write_reports
from scrollrender.reports.report import (
    Report,
    Result,
    new_report,
    printable,
)
from scrollrender.revisions.git import open_revision


class _Agenda(NamedTuple):
    """What a run will do. It is drawn up and checked before anything is touched."""

    roster: Roster
    tasks: list[Task]
    leftovers: Leftovers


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
    folder = OutputFolder(plan.out, read_claims)
    if plan.against:
        try:
            plan = replace(plan, revision=open_revision(plan.against, common_folder(scope)))
        except ScrollRenderError:
            # CI would publish the last run's verdict, from its cache, as this commit's.
            refuse_report_places(folder, [], junit)
            withdraw_reports(plan.out, junit)
            raise
    roster, tasks, leftovers = _agenda(plan, scope, baseline, folder, junit)
    with ExitStack() as cleanup:
        if cleanup.enter_context(folder.locked()):
            with muted():
                roster, tasks, leftovers = _agenda(plan, scope, baseline, folder, junit)
        cleanup.callback(sweep, plan.out)
        cleanup.enter_context(folder.recording())
        withdraw_reports(plan.out, junit)
        for name in leftovers.files:
            folder.remove(name)
        for key in leftovers.keys:
            Receipts(plan.out).remove(key)
        results = []
        for task, outcome in cleanup.enter_context(
            closing(_outcomes(plan, baseline, tasks, on_compiling))
        ):
            results.append(judge(plan, baseline, task, outcome))
            on_result(results[-1])

        # Each is reported by one shard.
        removed = [
            one
            for one in roster.removed
            if zlib.crc32(ascii(one.key).encode()) % count == index - 1
        ]
        if baseline and plan.update:
            _forget(baseline, removed)
            removed = []
        report = new_report(
            results,
            [one.key for one in removed],
            [plan.shard],
            accept=_accepting(plan, roster, results, removed) if baseline else {},
            unchecked=sorted(set(roster.unchecked if baseline else leftovers.unchecked)),
            against=plan.against,
        )
        write_reports(report, plan.out, junit)
    return report


def _agenda(
    plan: Plan, scope: Scope, baseline: Baseline | None, folder: OutputFolder, junit: Path | None
) -> _Agenda:
    (index, count), version, receipts = plan.shard, code_version(), Receipts(plan.out)
    roster = find_levels(plan, scope, baseline)
    tasks = [
        task_for(plan, entry, roster.slots[entry.key], baseline, receipts, version)
        for entry in roster.entries[index - 1 :: count]
    ]
    leftovers = find_leftovers(plan, scope, roster, receipts)
    pictures = [name for task in tasks for name in difference_pictures(plan.out, task.entry.stem)]
    stale = check_places(plan, folder, roster, tasks, [*leftovers.files, *pictures], junit)
    return _Agenda(roster, tasks, leftovers._replace(files=stale))


def _outcomes(
    plan: Plan, baseline: Baseline | None, tasks: Sequence[Task], on_compiling: Callable[[], None]
) -> Generator[tuple[Task, Outcome], None, None]:
    to_do = []
    for task in tasks:
        if is_settled(plan, baseline, task):
            yield task, Outcome(task.receipt)
        else:
            to_do.append(task)
    if plan.script is None and any(task.recipe.script_text == "tour" for task in to_do):
        log.info("A level with no script gets a tour. To post videos, add --preset trailer.")
    yield from run_tasks(plan, to_do, cache(on_compiling))


def _forget(baseline: Baseline, removed: Sequence[Absent]) -> None:
    with baseline.changing():
        for key, _, slot in removed:
            baseline.forget(slot or key)
            log.info(f"Forgot {printable(key)}, which is no longer there.")
        baseline.tidy()


def _accepting(
    plan: Plan, roster: Roster, results: Sequence[Result], removed: Sequence[Absent]
) -> dict[str, str]:
    changed = {result["id"] for result in results if result["status"] == "changed"}
    levels = {one.key: (one.file, one.level) for one in roster.entries if one.key in changed}
    for key, (file, level), _ in removed:
        levels[key] = Path(relative_name(file, Path.cwd())), level
    return {key: accepting_command(plan, *level) for key, level in levels.items()}
