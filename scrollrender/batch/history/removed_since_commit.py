"""The levels that a git commit had, and that are gone from the work tree."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from scrollrender.batch.finding.ids import common_folder, id_below
from scrollrender.batch.finding.inputs import Scope, real
from scrollrender.batch.finding.level_search import BatchLevel, is_batch_level, mere_parts
from scrollrender.batch.history.old_levels import levels_at
from scrollrender.batch.history.record_matching import RemovedLevel
from scrollrender.batch.plan import Plan
from scrollrender.levels.readers import parts_of, readers_by_ending
from scrollrender.messages.notices import muted, notice
from scrollrender.revisions.checkout import not_checked_out
from scrollrender.revisions.files import RevisionSources, files_at
from scrollrender.revisions.git import Revision


def removed_since(
    plan: Plan, revision: Revision, scope: Scope, batch_levels: Sequence[BatchLevel]
) -> list[RemovedLevel]:
    present = {batch_level.identity for batch_level in batch_levels}
    root = Path(os.path.realpath(common_folder(scope)))
    listed = {identity.file for identity in present if identity.level}
    omitted = not_checked_out(revision.top)
    removed = []
    unseen = 0
    files = list(filter(readers_by_ending, files_at(revision)))
    named = {real(Path(one.given)) for one in scope.inputs if one.pattern is None}

    @cache
    def parts() -> set[Path]:
        covered = (file for file in files if scope.covers(file, None))
        return (
            mere_parts({one: parts_of(one, RevisionSources(revision)) for one in covered}) - named
        )

    for file in files:
        if (real(file) in listed or not real(file).exists()) and scope.covers(file, None):
            with muted():
                was_level = is_batch_level(file, RevisionSources(revision))
            was_level = was_level and real(file) not in parts()
            if was_level and not file.exists() and omitted.intersection([file, *file.parents]):
                unseen += 1
                continue
            olds = levels_at(revision, file, bool(plan.flags.get("world"))) if was_level else {}
            removed += [
                RemovedLevel(id_below(root, file, old.part), old.identity)
                for old in olds.values()
                if old.identity not in present
                and (old.level or real(file) not in listed)
                and scope.covers(file, old.level)
            ]
    if unseen:
        notice(f"level files that are not checked out were not compared: {unseen}.")
    return removed
