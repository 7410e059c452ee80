"""One batch: skip what is unchanged, render the rest, and judge each level."""

import zlib
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.finding.ids import common_folder
from scrollrender.batch.finding.inputs import Scope, absolute, parse_input
from scrollrender.batch.finding.readable_files import readable_around
from scrollrender.batch.history.baseline import Baseline
from scrollrender.batch.history.receipts import Receipts, code_version
from scrollrender.batch.history.recipe import relative_name
from scrollrender.batch.history.record_matching import RemovedLevel, Roster
from scrollrender.batch.plan import Plan
from scrollrender.batch.pool import run_tasks
from scrollrender.batch.run.accept_command import accepting_command
from scrollrender.batch.run.amending import amended, report_under_review
from scrollrender.batch.run.judging import judge
from scrollrender.batch.run.layer_names import with_layer_names_checked
from scrollrender.batch.run.leftovers import Leftovers, difference_pictures, find_leftovers
from scrollrender.batch.run.overwrite_checks import check_targets
from scrollrender.batch.run.pending import is_settled, task_for
from scrollrender.batch.run.removed_pictures import clear_removed_pictures, draw_removed
from scrollrender.batch.run.selection import find_levels, granted_paths
from scrollrender.batch.worker.task import Outcome, Task
from scrollrender.files.ownership import OutputFolder
from scrollrender.files.staging import sweep
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import log, muted
from scrollrender.reports.claims import read_claims
from scrollrender.reports.publishing import (
    prepare_reports,
    refuse_report_targets,
    withdraw_reports,
    write_reports,
)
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
    baseline = Baseline(plan.baseline) if plan.baseline else None
    index, count = plan.shard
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
            refuse_report_targets(folder, [], junit)
            withdraw_reports(plan.out, junit)
            raise
    roster, tasks, leftovers = _agenda(plan, scope, baseline, folder, junit)
    with ExitStack() as cleanup:
        if cleanup.enter_context(folder.locked()):
            with muted():
                roster, tasks, leftovers = _agenda(plan, scope, baseline, folder, junit)
        cleanup.callback(sweep, plan.out)
        cleanup.enter_context(folder.recording())
        earlier = report_under_review(plan, scope)
        withdraw_reports(plan.out, junit)
        for name in leftovers.files:
            folder.remove(name)
        for level_id in leftovers.ids:
            Receipts(plan.out).remove(level_id)
        results = []
        on_compiling = cache(on_compiling)
        outcomes = cleanup.enter_context(closing(_outcomes(plan, baseline, tasks, on_compiling)))
        for task, outcome in with_layer_names_checked(plan, outcomes):
            results.append(judge(plan, baseline, task, outcome))
            on_result(results[-1])

        # Each removed level is reported by one shard.
        removed = [
            one for one in roster.removed if zlib.crc32(ascii(one.id).encode()) % count == index - 1
        ]
        forgotten = list(leftovers.ids)
        if baseline and plan.update:
            _forget(baseline, removed)
            forgotten += [one.id for one in removed]
            removed = []
        report = new_report(
            results,
            [one.id for one in removed],
            [plan.shard],
            accept=_accepting(plan, roster, results, removed) if baseline else {},
            unchecked=sorted(set(roster.unchecked if baseline else leftovers.unchecked)),
            against=plan.against,
            batch_size=len(roster.batch_levels),
        )
        shown = amended(earlier, results, forgotten) if earlier else report
        clear_removed_pictures(folder, kept=shown["removed_pictures"].values())
        if removed:
            readable = readable_around(common_folder(scope), granted_paths(plan))
            report["removed_pictures"] = draw_removed(plan, removed, readable, folder, on_compiling)
        write_reports(shown, plan.out, junit, with_review=bool(baseline or plan.against))
    return report


def _agenda(
    plan: Plan, scope: Scope, baseline: Baseline | None, folder: OutputFolder, junit: Path | None
) -> _Agenda:
    (index, count) = plan.shard
    version = code_version()
    receipts = Receipts(plan.out)
    roster = find_levels(plan, scope, baseline)
    tasks = [
        task_for(plan, batch_level, roster.record_names[batch_level.id], receipts, version)
        for batch_level in roster.batch_levels[index - 1 :: count]
    ]
    leftovers = find_leftovers(plan, scope, roster, receipts)
    pictures = [
        name for task in tasks for name in difference_pictures(plan.out, task.batch_level.stem)
    ]
    # A level that is not rendered again must not keep the video of another version.
    outdated = [
        f"{task.batch_level.stem}.{kind}"
        for task in tasks
        if plan.only_changed and not task.has_outputs
        for kind in plan.formats
    ]
    unwanted = [*leftovers.files, *pictures, *outdated]
    stale = check_targets(plan, folder, roster, tasks, unwanted, junit)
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
    yield from run_tasks(plan, to_do, on_compiling, meanwhile=prepare_reports)


def _forget(baseline: Baseline, removed: Sequence[RemovedLevel]) -> None:
    with baseline.changing():
        for level_id, _, record_name in removed:
            baseline.forget(record_name or level_id)
            log.info(f"Forgot {printable(level_id)}, which is no longer there.")
        baseline.tidy()


def _accepting(
    plan: Plan, roster: Roster, results: Sequence[Result], removed: Sequence[RemovedLevel]
) -> dict[str, str]:
    changed = {result["id"] for result in results if result["status"] == "changed"}
    levels = {one.id: (one.file, one.level) for one in roster.batch_levels if one.id in changed}
    for level_id, (file, level), _ in removed:
        levels[level_id] = Path(relative_name(file, Path.cwd())), level
    return {level_id: accepting_command(plan, *level) for level_id, level in levels.items()}
