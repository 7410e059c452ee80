"""Where a batch finds the old version of a level: in the baseline, or at a git commit."""

from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.finding.inputs import absolute
from scrollrender.batch.finding.level_search import BatchLevel, levels_in, with_excerpt
from scrollrender.batch.history.baseline import Baseline, Record
from scrollrender.batch.history.receipts import Receipt
from scrollrender.batch.history.recipe import Recipe, digest, recipe_for, relative_name
from scrollrender.batch.plan import Plan
from scrollrender.levels.sources import LISTING, Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.revisions.files import RevisionSources
from scrollrender.revisions.git import Revision
from scrollrender.script.beside import script_beside


class RecordedSources(Sources):
    """Serves a level's files as the baseline recorded them."""

    def __init__(self, baseline: Baseline, record: Record, batch_level: BatchLevel) -> None:
        super().__init__()
        self._baseline = baseline
        self._record = record
        self._entry = batch_level
        self._never_sought: set[Path] = set()
        self.from_disk: set[Path] = set()

    def fetch(self, path: Path) -> bytes:
        if name := self._record.sources.get(relative_name(path, self._entry.file.parent)):
            return self._baseline.stored(name)
        # A record holds every search for side files that was made, even one that found none. So a
        # search that it lacks was not made then, and today's files are the best guess.
        if path.name.startswith(LISTING) and path.name != LISTING:
            todays = self._entry.sources()
            names = todays.names_in(path.parent, path.name.removeprefix(LISTING))
            self._never_sought.update(path.parent / name for name in names)
            return todays.read(path)
        if path not in self._never_sought:
            raise FileNotFoundError("the baseline holds no copy")
        self.from_disk.add(path)
        return self._entry.sources().read(path)


class CommittedSources(RevisionSources):
    """Serves a commit's files. Those that flags name are today's, so both sides are seen alike."""

    def __init__(self, revision: Revision, plan: Plan, batch_level: BatchLevel) -> None:
        super().__init__(revision, also_inside=batch_level.readable.granted)
        named = [plan.script, plan.flags.get("font")]
        self._todays = {absolute(one) for one in named if isinstance(one, Path)}
        self.has_trouble = False  # Git could not give a file that the commit has.

    def fetch(self, path: Path) -> bytes:
        try:
            return Sources().fetch(path) if absolute(path) in self._todays else super().fetch(path)
        except (OSError, ScrollRenderError) as error:
            self.has_trouble |= not isinstance(error, FileNotFoundError)
            raise


class OldLevel(NamedTuple):
    recipe: Recipe
    sources: CommittedSources


@lru_cache(4)
def levels_at(revision: Revision, file: Path, as_worlds: bool) -> dict[str | None, BatchLevel]:
    """Return the levels that a file held at a commit, by their names."""
    return {one.level: one for one in levels_in(file, RevisionSources(revision), as_worlds)}


def committed_level(plan: Plan, revision: Revision, batch_level: BatchLevel) -> OldLevel | None:
    sources = CommittedSources(revision, plan, batch_level)
    if not sources.has(batch_level.file):
        return None
    levels = levels_at(revision, batch_level.file, batch_level.level is None)
    if not (old := levels.get(batch_level.level) or levels.get(None)):
        return None

    def beside(file: Path, level: str | None) -> Path | None:
        return script_beside(file, level, lambda script: script if sources.has(script) else None)

    if old.excerpt is not None:
        sources.read(batch_level.file)  # This notes whether the project came from the disk.
    with_excerpt(sources, old)
    return OldLevel(recipe_for(batch_level, plan.script, plan.flags, beside), sources)


def has_same_files(old: OldLevel, recipe: Recipe, receipt: Receipt, folder: Path) -> bool:
    """Say whether a level's files are all as they were, so that there is no need to draw it."""
    try:
        return (
            old.recipe == recipe
            and not any(old.sources.has(folder / name) for name in receipt.absent)
            and all(
                digest(old.sources.read(folder / name)) == now
                for name, now in receipt.pictured_sources.items()
            )
        )
    except ScrollRenderError:
        return False


def not_compared(files: Collection[Path], reason: str) -> tuple[str, ...]:
    return tuple(f"{file}: not compared, as {reason}" for file in sorted(files))
