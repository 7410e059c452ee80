"""Checking one level against its old version, in a worker."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from scrollrender.batch.finding.ids import DIFFERENCE
from scrollrender.batch.history.baseline import Baseline, DamagedRecord
from scrollrender.batch.history.old_levels import (
    RecordedSources,
    committed_level,
    has_same_files,
    not_compared,
)
from scrollrender.batch.history.receipts import Receipt, Receipts
from scrollrender.batch.history.recipe import Recipe
from scrollrender.batch.plan import Plan
from scrollrender.batch.worker.replay import film_from
from scrollrender.batch.worker.task import Outcome, Task
from scrollrender.compare.difference import describe_difference
from scrollrender.compare.films import Comparison
from scrollrender.files.staging import Staging
from scrollrender.film.defaults import Use
from scrollrender.film.model import Film
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError, writing
from scrollrender.output.stills import write_png
from scrollrender.pixels.frame import Frame
from scrollrender.revisions.git import Revision

IGNORED_BY_GIT = "no commit holds it. Commit the file, or compare with --baseline."
NOT_RECORDED = "the baseline holds no copy. Record it with --update."

NewLevel = Callable[[], Film]  # It opens today's level for a comparison, which few levels need.


def check_against_baseline(
    plan: Plan, baseline: Baseline, task: Task, new: NewLevel, receipt: Receipt
) -> Outcome:
    batch_level = task.batch_level
    try:
        record = baseline.read(task.record_name)
        if not record or record.is_known_to_match(task.recipe, receipt):
            return Outcome(receipt)
        sources = RecordedSources(baseline, record, batch_level)
        try:
            old = _old_film(record.recipe, task, sources)
        except ScrollRenderError as error:
            raise DamagedRecord(
                f"{batch_level.file}: its record cannot be drawn, so it was not compared. "
                f"Restore the baseline, or record it again with --update.\n{error}"
            ) from error
    except DamagedRecord:
        if plan.update:
            return Outcome(receipt, outdates_record=True)
        raise
    comparison = Comparison(old, new())
    if not (comparison.differs or sources.from_disk):
        Receipts(plan.out).write(batch_level.id, receipt._replace(matches=record.fingerprint))
        return Outcome(receipt)
    if plan.update:
        return Outcome(receipt, outdates_record=True)
    gaps = not_compared(sources.from_disk, NOT_RECORDED)
    return Outcome(receipt, _difference(comparison, plan.out, batch_level.stem), not_compared=gaps)


def check_against_commit(
    plan: Plan, revision: Revision, task: Task, new: NewLevel, receipt: Receipt
) -> Outcome:
    batch_level = task.batch_level
    folder = task.batch_level.file.parent
    difference = None
    if not (old := committed_level(plan, revision, batch_level)):
        return Outcome(receipt, novelty=f"new since {plan.against}.")
    if not has_same_files(old, task.recipe, receipt, folder):
        try:
            old_film = _old_film(old.recipe, task, old.sources)
        except ScrollRenderError:
            if old.sources.has_trouble:
                raise
            repair = f"repaired. It could not be drawn at {plan.against}, so it was not compared."
            return Outcome(receipt, repair=repair)
        difference = _difference(Comparison(old_film, new()), plan.out, batch_level.stem)
    gaps = not_compared(old.sources.from_disk, IGNORED_BY_GIT)
    return Outcome(receipt, difference, not_compared=gaps)


def _old_film(recipe: Recipe, task: Task, sources: Sources) -> Film:
    if recipe.leaves_path_to_tool and task.recipe.leaves_path_to_tool:
        recipe = recipe._replace(
            script_text=task.recipe.script_text
        )  # Such paths are not compared.
    return film_from(recipe, task.batch_level.file.parent, sources, Use.COMPARISON, silent=True)


def _difference(comparison: Comparison, out: Path, stem: str) -> dict[str, Any] | None:
    def save(part: str, picture: Frame, scale: int) -> str:
        name = f"{stem}{DIFFERENCE}{part}.png"
        with writing(out / name):
            (out / name).parent.mkdir(exist_ok=True)
        with Staging() as staging, writing(out / name):
            write_png(staging.file(out / name), picture, scale)
        return name

    return describe_difference(comparison, save) if comparison.differs else None
