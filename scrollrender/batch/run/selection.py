"""Selecting the levels that a run covers, both present and removed."""

import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from scrollrender.batch.finding.ids import common_folder
from scrollrender.batch.finding.inputs import Scope, real
from scrollrender.batch.finding.level_search import BatchLevel, discover
from scrollrender.batch.finding.readable_files import readable_around
from scrollrender.batch.history.baseline import Baseline, RecordHeader
from scrollrender.batch.history.receipts import Receipts
from scrollrender.batch.history.record_matching import Roster, make_roster, recorded_files
from scrollrender.batch.history.removed_since_commit import removed_since
from scrollrender.batch.plan import Plan
from scrollrender.levels.readers import is_level
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import muted
from scrollrender.revisions.checkout import not_checked_out
from scrollrender.revisions.files import RevisionSources
from scrollrender.settings.options import SETTINGS


def find_levels(plan: Plan, scope: Scope, baseline: Baseline | None) -> Roster:
    headers = baseline.headers() if baseline else []

    @cache
    def rendered() -> set[Path]:
        receipts = Receipts(plan.out)
        return {receipts.identity(receipt).file for receipt in receipts.everyone()}

    @cache
    def recorded() -> set[Path]:
        return recorded_files(scope, headers)

    def was_level(file: Path) -> bool:
        if real(file) in recorded() or real(file) in rendered():
            return True
        return plan.revision is not None and is_level(file, RevisionSources(plan.revision))

    batch_levels = discover(
        scope,
        as_worlds=bool(plan.flags.get("world")),
        granted=granted_paths(plan),
        was_level=was_level,
    )
    scope = _with_level_spelt(scope, batch_levels, headers)
    is_cautious = plan.update and not _is_acceptance(scope, rendered())
    # To name a level that is gone is to ask about its record.
    there = [batch_level for batch_level in batch_levels if real(batch_level.file).exists()]
    roster = make_roster(scope, there, headers, is_cautious=is_cautious)
    if plan.revision:
        roster = roster._replace(removed=removed_since(plan, plan.revision, scope, there))
    gone = {unicodedata.normalize("NFC", str(one.identity.file)) for one in roster.removed}
    mistyped = [
        one
        for one in batch_levels
        if not real(one.file).exists()
        and unicodedata.normalize("NFC", str(real(one.file))) not in gone
    ]
    if mistyped:
        with muted():
            whole = make_roster(scope, there + mistyped, headers, is_cautious=is_cautious)
        roster = whole._replace(removed=roster.removed)
    if baseline and roster.removed:
        roster = _sparing_omitted(roster, scope)
    if not (roster.batch_levels or roster.removed):
        if batch_levels:
            raise ScrollRenderError(f"there is no level {scope.level!r} here. Check --level.")
        raise ScrollRenderError(
            "no levels were found. Give .tmx, .tmj, .world, .ldtk or .tscn files, or their folder."
        )
    return roster


def _sparing_omitted(roster: Roster, scope: Scope) -> Roster:
    """Count the recorded levels that git has not checked out as unchecked, rather than removed."""
    omitted: set[Path] = set()
    if repository := readable_around(common_folder(scope), ()).repository:
        with suppress(ScrollRenderError):  # A baseline needs no working git.
            omitted = not_checked_out(repository)
    removed = []
    unchecked = list(roster.unchecked)
    for level in roster.removed:
        file = level.identity.file
        if file.exists() or omitted.isdisjoint([file, *file.parents]):
            removed.append(level)
        else:
            unchecked.append(level.id)
    return roster._replace(removed=removed, unchecked=unchecked)


def granted_paths(plan: Plan) -> list[Path]:
    """Return the files and folders that the command line names, apart from the levels."""
    paths = [plan.script] if isinstance(plan.script, Path) else []
    for name, value in plan.flags.items():
        if value and SETTINGS[name].form.names_files:
            paths += value if SETTINGS[name].form.repeats else [value]
    return paths


def _with_level_spelt(
    scope: Scope, batch_levels: Sequence[BatchLevel], headers: Sequence[RecordHeader]
) -> Scope:
    """Let letter case count in --level where a level or a record has exactly that name."""
    if not scope.level:
        return scope
    names = {batch_level.level for batch_level in batch_levels}
    names |= {
        header.level
        for header in headers
        if header.level == scope.level
        and (not header.file or scope.covers(header.file, header.level))
    }
    return replace(scope, is_level_exact=scope.level in names)


def _is_acceptance(scope: Scope, rendered: Collection[Path]) -> bool:
    """Tell whether the inputs are single files that an earlier run saw, or that are gone."""
    files = [real(Path(one.given)) for one in scope.inputs if one.pattern is None]
    is_known = all(file in rendered or not file.exists() for file in files)
    return is_known and len(files) == len(scope.inputs)
