"""Writing a poster or a diagram into its files."""

from collections.abc import Sequence
from dataclasses import replace

from scrollrender.encode.fitting.allowance import Allowance, check_raw_size, fit
from scrollrender.encode.jobs import Job, refuse_inputs_as_outputs
from scrollrender.files.staging import Staging
from scrollrender.film.defaults import output_scale
from scrollrender.output.recolouring import with_samples
from scrollrender.output.sink import StreamInfo
from scrollrender.output.writer import Written, check_outputs, stage_outputs, write_frames
from scrollrender.pixels.frame import Frame
from scrollrender.stills.poster import fitted_poster, render_poster


def encode_posters(jobs: Sequence[Job]) -> list[Written]:
    """Write the whole level of each job's film. All of the outputs are replaced, or none."""
    with Staging() as staging:
        return [one for job in jobs for one in _write_poster(job, staging)]


def _write_poster(job: Job, staging: Staging) -> list[Written]:
    film, outputs = job
    shot, size = film.shot(), film.settings.size
    width, height = shot.level.size
    scale = 1 if size else output_scale(film.settings, film.output_format, shot.level.size)
    stream = StreamInfo(size or (width * scale, height * scale), 1, scale=scale)
    check_outputs(outputs, stream)
    refuse_inputs_as_outputs(job, [0])
    poster, info = render_poster(shot)
    if size:
        return _write(job, fitted_poster(shot, poster, size), stream, staging)
    stream = info._replace(size=stream.size, scale=scale)
    return _write(job, poster._replace(scale=scale), stream, staging)


def encode_diagram(job: Job, diagram: Frame) -> list[Written]:
    """Write a picture about the film, to which the film's size and scale do not apply."""
    rows, columns = diagram.pixels.shape
    stream = StreamInfo((columns, rows), 1)
    check_outputs(job.outputs, stream)
    refuse_inputs_as_outputs(job, [0])
    with Staging() as staging:
        return _write(job, diagram, stream, staging)


def _write(job: Job, picture: Frame, stream: StreamInfo, staging: Staging) -> list[Written]:
    film, outputs = job
    stream = with_samples(stream, lambda _: picture, outputs)
    specs = stage_outputs(stream, outputs, staging, replace(film.settings, music=None))
    allowance = Allowance(film.settings.max_size, film.given)
    check_raw_size(specs, allowance)
    written = write_frames([(0, picture)], specs)
    return [
        fit(spec, one, lambda _: picture, allowance)
        for spec, one in zip(specs, written, strict=True)
    ]
