"""Which levels a batch has, and which it has lost."""

import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from scrollrender.batch.baseline import Baseline, Label
from scrollrender.batch.bounds import bounds_around
from scrollrender.batch.discovery import BatchLevel, common_folder, discover
from scrollrender.batch.plan import Plan
from scrollrender.batch.receipts import Receipts
from scrollrender.batch.removals import removed_since
from scrollrender.batch.roster import Roster, make_roster, recorded_files
from scrollrender.batch.scope import Scope, real
from scrollrender.levels.readers import is_level
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import muted
from scrollrender.revisions.checkout import not_checked_out
from scrollrender.revisions.files import RevisionSources
from scrollrender.settings.options import SETTINGS


def find_levels(plan: Plan, scope: Scope, baseline: Baseline | None) -> Roster:
    labels = baseline.labels() if baseline else []

    @cache
    def rendered() -> set[Path]:
        receipts = Receipts(plan.out)
        return {receipts.identity(receipt).file for receipt in receipts.everyone()}

    @cache
    def recorded() -> set[Path]:
        return recorded_files(scope, labels)

    def was_level(file: Path) -> bool:
        if real(file) in recorded() or real(file) in rendered():
            return True
        return plan.revision is not None and is_level(file, RevisionSources(plan.revision))

    entries = discover(
        scope, as_worlds=bool(plan.flags.get("world")), granted=_granted(plan), was_level=was_level
    )
    scope = _with_level_spelt(scope, entries, labels)
    is_cautious = plan.update and not _is_acceptance(scope, rendered())
    # To name a level that is gone is to ask about its record.
    there = [entry for entry in entries if real(entry.file).exists()]
    roster = make_roster(scope, there, labels, is_cautious=is_cautious)
    if plan.revision:
        roster = roster._replace(removed=removed_since(plan, plan.revision, scope, there))
    gone = {unicodedata.normalize("NFC", str(one.identity.file)) for one in roster.removed}
    mistyped = [
        one
        for one in entries
        if not real(one.file).exists()
        and unicodedata.normalize("NFC", str(real(one.file))) not in gone
    ]
    if mistyped:
        with muted():
            whole = make_roster(scope, there + mistyped, labels, is_cautious=is_cautious)
        roster = whole._replace(removed=roster.removed)
    if baseline and roster.removed:
        roster = _sparing_omitted(roster, scope)
    if not (roster.entries or roster.removed):
        if entries:
            raise ScrollRenderError(f"there is no level {scope.level!r} here. Check --level.")
        raise ScrollRenderError(
            "no levels were found. Give .tmx, .tmj, .world or .ldtk files, or their folder."
        )
    return roster


def _sparing_omitted(roster: Roster, scope: Scope) -> Roster:
    """Count the recorded levels that git has not checked out as unchecked, rather than removed."""
    omitted: set[Path] = set()
    if repository := bounds_around(common_folder(scope), ()).repository:
        with suppress(ScrollRenderError):  # A baseline needs no working git.
            omitted = not_checked_out(repository)
    removed, unchecked = [], list(roster.unchecked)
    for level in roster.removed:
        file = level.identity.file
        if file.exists() or omitted.isdisjoint([file, *file.parents]):
            removed.append(level)
        else:
            unchecked.append(level.key)
    return roster._replace(removed=removed, unchecked=unchecked)


def _granted(plan: Plan) -> list[Path]:
    """Return the files and folders that the command line names, apart from the levels."""
    paths = [plan.script] if isinstance(plan.script, Path) else []
    for name, value in plan.flags.items():
        if value and SETTINGS[name].form.names_files:
            paths += value if SETTINGS[name].form.repeats else [value]
    return paths


def _with_level_spelt(
    scope: Scope, entries: Sequence[BatchLevel], labels: Sequence[Label]
) -> Scope:
    """Let letter case count in --level where a level or a record has exactly that name."""
    if not scope.level:
        return scope
    names = {entry.level for entry in entries}
    names |= {
        label.level
        for label in labels
        if label.level == scope.level and (not label.file or scope.covers(label.file, label.level))
    }
    return replace(scope, is_level_exact=scope.level in names)


def _is_acceptance(scope: Scope, rendered: Collection[Path]) -> bool:
    """Tell whether the inputs are single files that an earlier run saw, or that are gone."""
    files = [real(Path(one.given)) for one in scope.inputs if one.pattern is None]
    is_known = all(file in rendered or not file.exists() for file in files)
    return is_known and len(files) == len(scope.inputs)
