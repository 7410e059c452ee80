"""Writing a poster or a diagram into its files."""

import math
from collections.abc import Sequence

from scrollrender.encode.blanks import check_poster
from scrollrender.encode.fitting.allowance import allowance_of
from scrollrender.encode.fitting.footage import Footage
from scrollrender.encode.fitting.holding import check_raw_size, fit
from scrollrender.encode.jobs import Job, refuse_inputs_as_outputs
from scrollrender.files.staging import Staging
from scrollrender.film.defaults import is_poster_transparent, output_scale
from scrollrender.messages.notices import notice
from scrollrender.output.recolouring import with_samples
from scrollrender.output.sink import StreamInfo
from scrollrender.output.writer import Written, check_outputs, stage_outputs, write_frames
from scrollrender.pixels.colours import CLEAR
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.settings.limits import IMAGE_PIXELS
from scrollrender.shot.model import Shot
from scrollrender.stills.poster import fitted_poster, reduced_poster, reduction_for, render_poster

SHRUNK_SIDE = 4096  # The longest side of a level that the tool shrinks of its own accord.


def encode_posters(jobs: Sequence[Job], *, is_asked_for: bool = False) -> list[Written]:
    """Write the whole level of each job's film. All of the outputs are replaced, or none.

    `is_asked_for` says that the user chose the whole level, rather than the tool.
    """
    with Staging() as staging:
        alone = (Job(film, [output]) for film, outputs in jobs for output in outputs)
        return [one for job in alone for one in _write_poster(job, staging, is_asked_for)]


def _write_poster(job: Job, staging: Staging, is_asked_for: bool) -> list[Written]:
    film, outputs = job
    shot = film.shot()
    if is_poster_transparent(shot, outputs[0].format):
        shot = shot.with_settings(background=CLEAR)
    width, height = shot.level.size
    size = film.settings.size or _size_within_limit(shot, is_asked_for)
    scale = 1 if size else output_scale(film.settings, film.output_format, shot.level.size)
    stream = StreamInfo(
        size or (width * scale, height * scale), 1, scale=scale, has_alpha=shot.has_alpha
    )
    check_outputs(outputs, stream)
    refuse_inputs_as_outputs(job, [0])
    if size:
        times = reduction_for(shot.level.size, size)
        poster = reduced_poster(shot, times)
        check_poster(film, shot, poster, is_asked_for=is_asked_for)
        return _write(job, fitted_poster(shot, poster, size, times), stream, staging)
    poster, info = render_poster(shot)
    check_poster(film, shot, poster, is_asked_for=is_asked_for)
    stream = info._replace(size=stream.size, scale=scale)
    return _write(job, poster._replace(scale=scale), stream, staging)


def _size_within_limit(shot: Shot, is_asked_for: bool) -> Size | None:
    """Return the size to shrink a level to, if it is too large for an image."""
    width, height = shot.level.size
    if is_asked_for:
        limit = IMAGE_PIXELS._replace(remedy="Shrink it with --size, as in --size 1920x1080.")
        limit.check(width * height, shot.file)
    if width * height <= IMAGE_PIXELS.most:
        return None
    times = math.ceil(max(width, height) / SHRUNK_SIDE)
    size = math.ceil(width / times), math.ceil(height / times)
    notice(
        f"{shot.file}: at {width}x{height} it is too large for one image, so it is shrunk to "
        f"{size[0]}x{size[1]}. For another size, use 'frame --whole --size'."
    )
    return size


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
    specs = stage_outputs(stream, outputs, staging, film.settings)
    allowance = allowance_of(film)
    check_raw_size(specs, allowance)
    written = write_frames([(0, picture)], specs)
    return [
        fit(spec, one, Footage(lambda _: picture), allowance)
        for spec, one in zip(specs, written, strict=True)
    ]
