"""A batch's levels as they were at a git commit."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from scrollrender.batch.discovery import (
    BatchLevel,
    levels_in,
    with_excerpt,
)
from scrollrender.batch.plan import Plan
from scrollrender.batch.receipts import Receipt
from scrollrender.batch.recipe import Recipe, digest, recipe_for
from scrollrender.batch.scope import absolute
from scrollrender.errors import ScrollRenderError
from scrollrender.levels.sources import Sources
from scrollrender.revisions.files import RevisionSources
from scrollrender.revisions.git import Revision
from scrollrender.script.beside import script_beside


class OldSources(RevisionSources):
    """Files that the flags name are today's, so that both sides are looked at alike."""

    def __init__(self, revision: Revision, plan: Plan) -> None:
        super().__init__(revision)
        named = [plan.script, plan.flags.get("font")]
        self._todays = {absolute(one) for one in named if isinstance(one, Path)}
        self.trouble: Exception | None = None  # With git itself, rather than with the level.

    def fetch(self, path: Path) -> bytes:
        try:
            return Sources().fetch(path) if absolute(path) in self._todays else super().fetch(path)
        except (OSError, ScrollRenderError) as error:
            if not isinstance(error, FileNotFoundError):
                self.trouble = error
            raise


class OldLevel(NamedTuple):
    recipe: Recipe
    sources: OldSources


@lru_cache(4)
def _old_levels(revision: Revision, file: Path, as_worlds: bool) -> dict[str | None, BatchLevel]:
    return {one.level: one for one in levels_in(file, RevisionSources(revision), as_worlds)}


def old_level(plan: Plan, revision: Revision, entry: BatchLevel) -> OldLevel | None:
    sources = OldSources(revision, plan)
    if not sources.has(entry.file):
        return None
    levels = _old_levels(revision, entry.file, entry.level is None)
    if not (old := levels.get(entry.level) or levels.get(None)):
        return None

    def beside(file: Path, level: str | None) -> Path | None:
        return script_beside(file, level, lambda script: script if sources.has(script) else None)

    with_excerpt(sources, old)
    return OldLevel(recipe_for(entry, plan.script, plan.flags, beside), sources)


def is_unchanged(old: OldLevel, recipe: Recipe, receipt: Receipt, folder: Path) -> bool:
    """Whether all its files are as they were, so that there is no need to look."""
    files = {name: was for name, was in receipt.sources.items() if name != receipt.music}
    try:
        arrived = any(old.sources.has(folder / name) for name in receipt.absent)
        return (
            old.recipe == recipe
            and not arrived
            and all(digest(old.sources.read(folder / name)) == now for name, now in files.items())
        )
    except ScrollRenderError:
        return False
