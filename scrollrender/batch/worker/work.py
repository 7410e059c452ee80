"""A worker's job: make one level's outputs, and have it checked.

What only checks and failures need is imported late, since every worker would pay for it.
"""

import os
import time
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from scrollrender.amiga.chipsets import STANDARDS, Hardware
from scrollrender.batch.finding.ids import DIFFERENCE, removed_picture
from scrollrender.batch.finding.inputs import real
from scrollrender.batch.history.baseline import Baseline
from scrollrender.batch.history.receipts import Receipt, Receipts, file_digest
from scrollrender.batch.history.recipe import digest, relative_name
from scrollrender.batch.plan import Plan
from scrollrender.batch.worker.replay import film_from
from scrollrender.batch.worker.task import Outcome, Task
from scrollrender.encode.films import encode_films
from scrollrender.encode.jobs import Job, open_jobs
from scrollrender.encode.pictures import encode_posters
from scrollrender.film.defaults import Use
from scrollrender.film.layer_names import naming_word
from scrollrender.film.model import Film
from scrollrender.film.shelf import Shelf
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError, writing
from scrollrender.messages.notices import collected_notices, muted
from scrollrender.output.formats import FORMATS, Output


def perform(plan: Plan, task: Task) -> Outcome:
    """Render and check one level. Any error becomes its outcome, and fails no other level."""
    started = time.perf_counter()
    if task.is_removed:
        name = removed_picture(task.batch_level.id)
        return Outcome(difference=_old_picture(plan, task, name))
    try:
        with collected_notices() as notices:
            outcome = _perform(plan, task, notices)
    except ScrollRenderError as error:
        outcome = Outcome(error=str(error))
    except MemoryError:
        outcome = Outcome(error=f"{task.batch_level.file}: out of memory. Try a lower -j.")
    except Exception as error:
        outcome = Outcome(
            error=f"{task.batch_level.file}: unexpected {error!r}. Try it with the render command."
        )
    if outcome.error:
        name = f"{task.batch_level.stem}{DIFFERENCE}/level-before.png"
        outcome = outcome._replace(difference=_old_picture(plan, task, name))
    return outcome._replace(seconds=time.perf_counter() - started)


def _perform(plan: Plan, task: Task, notices: list[str]) -> Outcome:
    batch_level = task.batch_level
    sources = task.batch_level.sources()
    open_for = partial(film_from, task.recipe, batch_level.file.parent, sources, shelf=Shelf())
    stem = plan.out / batch_level.stem
    with writing(stem.parent):
        stem.parent.mkdir(parents=True, exist_ok=True)
    receipts = Receipts(plan.out)
    jobs = cache(partial(_open_jobs, plan, task, open_for))

    def render() -> Receipt:
        videos, posters = jobs()
        receipts.remove(batch_level.id)
        encode_films(videos, encoder_threads=plan.encoder_threads)
        encode_posters(posters)
        return note([f"{batch_level.stem}.{kind}" for kind in plan.formats])

    def note(outputs: Sequence[str]) -> Receipt:
        videos, posters = jobs()
        receipt = _receipt(plan, task, [*videos, *posters][0].film, sources, notices, outputs)
        receipts.write(batch_level.id, receipt)
        return receipt

    receipt = task.receipt or (note([]) if plan.only_changed else render())
    outcome = _check(plan, task, partial(open_for, Use.COMPARISON, silent=True), receipt)
    if not receipt.outputs and _differs(plan, task, outcome):
        return outcome._replace(receipt=render())
    return outcome


def _old_picture(plan: Plan, task: Task, name: str) -> dict[str, Any] | None:
    from scrollrender.batch.worker.old_picture import save_old_picture

    return save_old_picture(plan, task, name)


def _check(plan: Plan, task: Task, new: Callable[[], Film], receipt: Receipt) -> Outcome:
    with muted():
        if plan.revision:
            from scrollrender.batch.worker.checking import check_against_commit

            return check_against_commit(plan, plan.revision, task, new, receipt)
        if plan.baseline:
            from scrollrender.batch.worker.checking import check_against_baseline

            return check_against_baseline(plan, Baseline(plan.baseline), task, new, receipt)
    return Outcome(receipt)


def _differs(plan: Plan, task: Task, outcome: Outcome) -> bool:
    """Say whether the level is changed or new."""
    if outcome.difference or outcome.novelty or outcome.repair or outcome.outdates_record:
        return True
    return plan.baseline is not None and not Baseline(plan.baseline).read(task.record_name)


def _open_jobs(
    plan: Plan, task: Task, open_for: Callable[..., Film]
) -> tuple[list[Job], list[Job]]:
    """Return the jobs that write the level's videos, and those that write its poster."""
    stem = task.batch_level.stem
    outputs = {kind: Output(plan.out / f"{stem}.{kind}", FORMATS[kind]) for kind in plan.formats}
    poster = outputs.pop("png", None)
    videos = open_jobs([*outputs.values()], lambda kind: open_for(Use.REVIEW, output_format=kind))
    posters = [Job(open_for(Use.REVIEW, output_format=poster.format), [poster])] if poster else []
    return videos, posters


def _receipt(
    plan: Plan, task: Task, film: Film, sources: Sources, notices: list[str], outputs: Sequence[str]
) -> Receipt:
    batch_level = task.batch_level
    folder = batch_level.file.parent
    digests = {relative_name(path, folder): digest(data) for path, data in sources.contents.items()}
    heard = set(map(real, filter(None, {film.settings.music, *(one.file for one in film.sounds)})))
    return Receipt(
        fingerprint=task.fingerprint,
        sources=digests,
        outputs={name: Path(plan.out, name).stat().st_size for name in outputs},
        output_digests={name: file_digest(plan.out / name) for name in outputs},
        frames=len(film),
        budget=_budget(task, plan.hardware, sources) if plan.hardware else None,
        notices=notices,
        id=batch_level.id,
        stem=batch_level.stem,
        file=relative_name(real(batch_level.file), Path(os.path.realpath(plan.out))),
        level=batch_level.level,
        absent=sorted(relative_name(path, folder) for path in sources.absent),
        layers=list(dict.fromkeys(name for one in film.layer_names for name in one.known)),
        wanted_layers=_wanted_layers(film),
        heard=[relative_name(path, folder) for path in sources.contents if real(path) in heard],
    )


def _wanted_layers(film: Film) -> dict[str, str]:
    words = {
        name: naming_word(film.script, name) for one in film.layer_names for name in one.wanted
    }
    return {name: film.script.where(word) if word else "" for name, word in words.items()}


def _budget(task: Task, hardware: Hardware, sources: Sources) -> dict[str, Any]:
    from scrollrender.workbench.budget import measure_budget
    from scrollrender.workbench.verdict import budget_facts

    folder, standard = task.batch_level.file.parent, STANDARDS[hardware.standard]
    with muted():
        film = film_from(task.recipe, folder, sources, Use.REVIEW, standard=standard)
    return budget_facts(measure_budget(film.shot(), hardware))
