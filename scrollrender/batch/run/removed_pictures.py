"""The pictures of levels that are gone."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from scrollrender.batch.finding.ids import removed_picture
from scrollrender.batch.finding.level_search import BatchLevel
from scrollrender.batch.finding.readable_files import ReadableFiles
from scrollrender.batch.history.recipe import Recipe
from scrollrender.batch.history.record_matching import RemovedLevel
from scrollrender.batch.plan import Plan
from scrollrender.batch.pool import run_tasks
from scrollrender.batch.worker.task import Task
from scrollrender.files.ownership import OutputFolder


def draw_removed(
    plan: Plan,
    removed: Sequence[RemovedLevel],
    readable: ReadableFiles,
    folder: OutputFolder,
    on_compiling: Callable[[], None],
) -> dict[str, str]:
    """Draw each level from its old files, and return the pictures' names by the levels' ids."""
    tasks = []
    for level_id, (file, level), record_name in removed:
        name = removed_picture(level_id)
        # Our own pictures were cleared away, so whatever lies there is somebody else's.
        if not (folder.obstacle_on_the_way(name) or os.path.lexists(plan.out / name)):
            gone = BatchLevel(file, level, id=level_id, readable=readable)
            recipe = Recipe(file.name, None, None, {})
            tasks.append(Task(gone, recipe, "", None, record_name or level_id, is_removed=True))
    with closing(run_tasks(plan, tasks, on_compiling)) as outcomes:
        return {
            task.batch_level.id: outcome.difference["picture"]
            for task, outcome in outcomes
            if outcome.difference
        }


def clear_removed_pictures(folder: OutputFolder, kept: Iterable[str]) -> None:
    """Remove the pictures that earlier runs drew, except for those that `kept` names."""
    place = Path(removed_picture("")).parent
    files = (folder.path / place).glob("[0-9a-f]" * 32 + ".png")
    for name in {(place / file.name).as_posix() for file in files}.difference(kept):
        folder.remove(name)
