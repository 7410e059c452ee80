"""Drawing a broken or removed level from its old files."""

import math
from contextlib import suppress
from typing import Any

from scrollrender.batch.history.baseline import Baseline
from scrollrender.batch.history.old_levels import RecordedSources, committed_level
from scrollrender.batch.history.recipe import Recipe
from scrollrender.batch.plan import Plan
from scrollrender.batch.worker.replay import film_from
from scrollrender.batch.worker.task import Task
from scrollrender.files.staging import Staging
from scrollrender.film.defaults import Use
from scrollrender.levels.sources import Sources
from scrollrender.messages.notices import muted
from scrollrender.output.formats import FORMATS
from scrollrender.output.stills import write_png
from scrollrender.overlays.labels import LETTER_WIDTH
from scrollrender.pixels.frame import Frame
from scrollrender.shot.model import Shot
from scrollrender.stills.canvas import FAINT, Canvas
from scrollrender.stills.poster import fitted_poster, reduced_poster, reduction_for

LONGEST_SIDE = 2048
TITLE = "Before"
MARGIN, TITLE_HEIGHT = 8, 22


def save_old_picture(plan: Plan, task: Task, name: str) -> dict[str, Any] | None:
    """Draw the level as it was, if that can be done, and return a `difference` that names it."""
    # No trouble with the picture may hide what is wrong with the level itself.
    with muted(), suppress(Exception):
        if old := _old_files(plan, task):
            recipe, sources = old
            folder = task.batch_level.file.parent
            film = film_from(
                recipe, folder, sources, Use.REVIEW, output_format=FORMATS["png"], silent=True
            )
            shot = film.shot()
            picture = _titled_poster(shot)
            (plan.out / name).parent.mkdir(parents=True, exist_ok=True)
            with Staging() as staging:
                write_png(staging.file(plan.out / name), picture)
            return _whole_difference(shot, name)
    return None


def _old_files(plan: Plan, task: Task) -> tuple[Recipe, Sources] | None:
    if plan.revision:
        return committed_level(plan, plan.revision, task.batch_level)
    if plan.baseline and not plan.update:
        baseline = Baseline(plan.baseline)
        if record := baseline.read(task.record_name):
            return record.recipe, RecordedSources(baseline, record, task.batch_level)
    return None


def _titled_poster(shot: Shot) -> Frame:
    shrinkage = math.ceil(max(shot.level.size) / LONGEST_SIDE)
    width, height = (math.ceil(side / shrinkage) for side in shot.level.size)
    times = reduction_for(shot.level.size, (width, height))
    poster = fitted_poster(shot, reduced_poster(shot, times), (width, height), times)
    room = max(width, len(TITLE) * LETTER_WIDTH)
    canvas = Canvas((room + 2 * MARGIN, TITLE_HEIGHT + height + MARGIN))
    canvas.text(TITLE, MARGIN, 6, FAINT)
    canvas.paste(poster.enlarged().colours(), MARGIN, TITLE_HEIGHT)
    return canvas.frame()


def _whole_difference(shot: Shot, picture: str) -> dict[str, Any]:
    """Return every field of a difference, as programs that read report.json expect them all."""
    width, height = shot.level.size
    return {
        "frame": None,
        "x": 0,
        "y": 0,
        "width": width,
        "height": height,
        "pixels": 0,
        "message": "The picture shows the level as it was.",
        "picture": picture,
        "frames": 0,
        "frames_in_path": 0,
        "overview": None,
        "regions": [],
        "region_count": 0,
    }
