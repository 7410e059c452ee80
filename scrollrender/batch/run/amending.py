"""Keeping the other levels in the report when one level's change is accepted."""

from collections.abc import Collection
from pathlib import Path

from scrollrender.batch.finding.inputs import Scope, real
from scrollrender.batch.plan import Plan
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.reports.report import REPORT_VERSION, Report, Result, absent_shards, passed
from scrollrender.reports.shards import read_report

_LISTS_OF_IDS = ("removed", "unchecked")
_TABLES_BY_ID = ("accept", "removed_pictures")


def report_under_review(plan: Plan, scope: Scope) -> Report | None:
    """Return the output folder's report, if this run accepts one file and should only amend it."""
    is_one_file = len(scope.inputs) == 1 and scope.inputs[0].pattern is None
    if not (plan.update and is_one_file and plan.shard == (1, 1)):
        return None
    try:
        report: Report = {"version": REPORT_VERSION} | read_report(plan.out)
    except ScrollRenderError:
        return None
    if report["against"] or (passed(report) and not absent_shards(report["shards"])):
        return None
    return report


def amended(earlier: Report, results: Collection[Result], forgotten: Collection[str]) -> Report:
    """Return the earlier report with these results in place of its own, less the forgotten ids."""
    fresh = {_level_of(result): result for result in results}
    levels = []
    settled = set(forgotten)
    for old in earlier["levels"]:
        if new := fresh.pop(_level_of(old), None):
            levels.append(new | {"id": old["id"]})
            settled.add(old["id"])
        elif old["id"] not in forgotten:
            levels.append(old)
    # A shard must not gain another shard's level, or the two could not be merged again.
    if not absent_shards(earlier["shards"]):
        listed = {result["id"] for result in levels}
        added = [result for result in fresh.values() if result["id"] not in listed]
        levels += added
        settled.update(result["id"] for result in added)
    return earlier | {
        "levels": sorted(levels, key=lambda result: result["id"]),
        **{key: [one for one in earlier[key] if one not in settled] for key in _LISTS_OF_IDS},
        **{
            key: {one: value for one, value in earlier[key].items() if one not in settled}
            for key in _TABLES_BY_ID
        },
    }


def _level_of(result: Result) -> tuple[Path, str]:
    """Return the level's file and the end of its id. The id's start depends on the inputs."""
    return real(Path(result["level"])), result["id"].rpartition("/")[2]
