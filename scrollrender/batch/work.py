"""A worker's job: one level's outputs, its look, and its difference from the baseline."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from scrollrender.amiga.chipsets import Hardware
from scrollrender.batch.baseline import Baseline, RecordedSources
from scrollrender.batch.difference import Version, describe_difference
from scrollrender.batch.history import is_unchanged, old_level
from scrollrender.batch.looks import Look
from scrollrender.batch.plan import Outcome, Plan, Task
from scrollrender.batch.receipts import Receipt, Receipts
from scrollrender.batch.recipe import digest, relative_name
from scrollrender.batch.replay import film_from, frame_hash, frame_hashes
from scrollrender.batch.scope import real
from scrollrender.compare.whole import whole_hash
from scrollrender.errors import ScrollRenderError, writing
from scrollrender.export import Frames, Watcher, export, export_poster
from scrollrender.film.model import Film
from scrollrender.film.poster import render_poster
from scrollrender.levels.sources import Sources
from scrollrender.notices import collected_notices, muted
from scrollrender.output.formats import FORMATS, Output
from scrollrender.pixels.frame import Frame
from scrollrender.revisions.git import Revision
from scrollrender.workbench.budget import measure_budget
from scrollrender.workbench.verdict import budget_facts


def perform(plan: Plan, task: Task) -> Outcome:
    """Never raises: whatever goes wrong fails this level alone."""
    started = time.perf_counter()
    try:
        with collected_notices() as notices:
            outcome = _perform(plan, task, notices)
    except ScrollRenderError as error:
        outcome = Outcome(error=str(error))
    except MemoryError:
        outcome = Outcome(error=f"{task.entry.file}: out of memory. Try a lower -j.")
    except Exception as error:
        outcome = Outcome(
            error=f"{task.entry.file}: unexpected {error!r}. Try it with the render command."
        )
    return outcome._replace(seconds=time.perf_counter() - started)


def _perform(plan: Plan, task: Task, notices: list[str]) -> Outcome:
    entry, sources = task.entry, task.entry.sources()
    film = film_from(task.recipe, entry.file.parent, sources)
    stem = plan.out / entry.stem
    with writing(stem.parent):
        stem.parent.mkdir(parents=True, exist_ok=True)
    receipt = task.receipt or _render(plan, task, film, sources, notices)
    with muted():
        if plan.revision:
            return _against_commit(plan, plan.revision, task, film, receipt)
        if plan.baseline and not plan.update:
            return Outcome(
                receipt, _against_record(plan, Baseline(plan.baseline), task, film, receipt)
            )
    return Outcome(receipt)


def _against_record(
    plan: Plan, baseline: Baseline, task: Task, film: Film, receipt: Receipt
) -> dict[str, Any] | None:
    look, folder = Look.from_json(receipt.look), task.entry.file.parent
    if not (record := baseline.read(task.slot)) or look.matches(record.look):
        return None
    old = None
    with suppress(ScrollRenderError):
        old = film_from(
            record.recipe, folder, RecordedSources(baseline, record, folder), silent=True
        )
    return describe_difference(film, look, Version(old, record.look), plan.out, task.entry.stem)


def _against_commit(
    plan: Plan, revision: Revision, task: Task, film: Film, receipt: Receipt
) -> Outcome:
    entry, folder = task.entry, task.entry.file.parent
    if not (old := old_level(plan, revision, entry)):
        return Outcome(receipt, novelty=f"new since {plan.against}.")
    if is_unchanged(old, task.recipe, receipt, folder):
        return Outcome(receipt)
    try:
        old_film = film_from(old.recipe, folder, old.sources, silent=True)
        was = Look(frame_hashes(old_film), whole=whole_hash(old_film))
    except ScrollRenderError as error:
        if old.sources.trouble:
            raise
        return Outcome(receipt, novelty=f"it could not be drawn at {plan.against}: {error}")
    if (look := Look(frame_hashes(film), whole=whole_hash(film))).matches(was):
        return Outcome(receipt)
    return Outcome(
        receipt, describe_difference(film, look, Version(old_film, was), plan.out, entry.stem)
    )


def _render(plan: Plan, task: Task, film: Film, sources: Sources, notices: list[str]) -> Receipt:
    entry, receipts, folder = task.entry, Receipts(plan.out), task.entry.file.parent
    receipts.remove(entry.key)
    names = {kind: f"{entry.stem}.{kind}" for kind in plan.formats}
    outputs = {kind: Output(plan.out / name, FORMATS[kind]) for kind, name in names.items()}
    frames: list[str] = []
    poster = outputs.pop("png", None)
    if outputs:
        # A look must not depend on the formats, whose own scales change such a film's frames.
        watcher = _hashing_into(frames) if plan.baseline and film.open_view is None else None
        export(film, [*outputs.values()], watcher=watcher, encoder_threads=plan.encoder_threads)
    if poster:
        export_poster(film, [poster])
    look = Look()
    if plan.baseline:
        old_poster = frame_hash(render_poster(film.shot())[0]) if task.needs_poster else None
        look = Look(frames or frame_hashes(film), old_poster, whole_hash(film))
    digests = {relative_name(path, folder): digest(data) for path, data in sources.contents.items()}
    sounds = (
        path
        for path in sources.contents
        if film.settings.music and real(path) == real(film.settings.music)
    )
    receipt = Receipt(
        fingerprint=task.fingerprint,
        sources=digests,
        outputs={name: Path(plan.out, name).stat().st_size for name in names.values()},
        look=look.to_json(),
        frames=len(film),
        budget=_budget(task, plan.hardware, sources) if plan.hardware else None,
        notices=notices,
        key=entry.key,
        stem=entry.stem,
        file=relative_name(real(entry.file), Path(os.path.realpath(plan.out))),
        level=entry.level,
        absent=sorted(relative_name(path, folder) for path in sources.absent),
        music=next((relative_name(path, folder) for path in sounds), None),
    )
    receipts.write(entry.key, receipt)
    return receipt


def _budget(task: Task, hardware: Hardware, sources: Sources) -> dict[str, Any]:
    with muted():
        film = film_from(task.recipe, task.entry.file.parent, sources, on_hardware=True)
    return budget_facts(measure_budget(film.shot(), hardware))


def _hashing_into(hashes: list[str]) -> Watcher:
    def watch(frames: Frames, _count: int) -> Iterator[tuple[int, Frame]]:
        for number, frame in frames:
            hashes.append(frame_hash(frame))
            yield number, frame

    return watch
