"""Opening a film for each kind of output, since a format decides some of a film's settings."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from scrollrender.files.overwriting import refuse_to_overwrite
from scrollrender.film.model import Film
from scrollrender.messages.notices import without_repeats
from scrollrender.output.formats import Format, Output


class Job(NamedTuple):
    """A film, and the outputs that one pass over its frames writes."""

    film: Film
    outputs: Sequence[Output]


def open_jobs(outputs: Sequence[Output], open_for: Callable[[Format], Film]) -> list[Job]:
    """Outputs whose films turn out alike share a job."""
    films: dict[object, Film] = {}
    jobs: list[Job] = []
    with without_repeats():
        for output in outputs:
            if (family := (output.format.moves, output.format.is_video)) not in films:
                films[family] = open_for(output.format)
            film = films[family]
            alike = (number for number, job in enumerate(jobs) if _are_alike(job.film, film))
            if (number := next(alike, None)) is None:
                jobs.append(Job(film, [output]))
            else:
                jobs[number] = Job(film, [*jobs[number].outputs, output])
    return jobs


def _are_alike(one: Film, other: Film) -> bool:
    is_size_fixed = bool(one.settings.size or one.settings.scale)
    return one is other or (is_size_fixed and one.settings == other.settings)


def refuse_inputs_as_outputs(job: Job, numbers: Sequence[int], trace: Path | None = None) -> None:
    files = (file for output in job.outputs for file in output.files(numbers))
    existing = list(filter(os.path.lexists, files))
    refuse_to_overwrite(job.film.file, job.film.files, [*existing, trace] if trace else existing)
