"""A film into its files, with the x-ray and the trace if they are asked for."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from scrollrender.encode.advice import mention_sizes
from scrollrender.encode.fitting.allowance import Allowance, check_raw_size, fit
from scrollrender.files.overwriting import file_key, refuse_to_overwrite
from scrollrender.files.staging import Staging
from scrollrender.film.model import Film, forecast_film
from scrollrender.film.player import play_film
from scrollrender.messages.errors import UsageError
from scrollrender.messages.notices import muted, notice
from scrollrender.output.formats import Output
from scrollrender.output.recolouring import sample_colours
from scrollrender.output.sink import StreamInfo
from scrollrender.output.writer import Written, check_outputs, stage_outputs, write_frames
from scrollrender.pixels.frame import Frame
from scrollrender.settings.options import Settings
from scrollrender.stills.poster import fitted_poster, render_poster

if TYPE_CHECKING:
    from scrollrender.workbench.inspector import Inspector

Frames = Iterable[tuple[int, Frame]]
Watcher = Callable[[Frames, int], Frames]  # Given the frames and their count, passes them on.


class Player(Protocol):
    info: StreamInfo

    def frame(self, number: int) -> Frame: ...


def player_for(film: Film) -> Player:
    return _inspector(film, xray=True) if film.settings.xray else play_film(film)


def _inspector(film: Film, *, xray: bool) -> "Inspector":
    from scrollrender.workbench.inspector import inspect_film  # Few runs need its modules.

    return inspect_film(film, xray=xray)


def encode_film(
    film: Film,
    outputs: Sequence[Output],
    *,
    numbers: Sequence[int] | None = None,
    trace: Path | None = None,
    watcher: Watcher | None = None,
    encoder_threads: int = 0,
) -> list[Written]:
    """`numbers` are ascending frames; by default, all."""
    chosen = range(len(film)) if numbers is None else numbers
    passes = _passes(film, outputs)
    for scaled, group in passes:
        check_outputs(
            group, forecast_film(scaled)._replace(length=len(chosen)), film.settings.scale
        )
    if trace and file_key(trace) in map(file_key, (Path("-"), *(one.path for one in outputs))):
        raise UsageError(f"{trace}: the trace needs a file of its own, such as trace.jsonl.")
    refuse_to_overwrite(
        film.file, film.files, [*_existing_files(outputs, chosen), *filter(None, [trace])]
    )
    if numbers is None and len(film) == 1 and any(output.format.moves for output in outputs):
        why = (
            "nothing in it is animated, so there is" if film.settings.whole else "its script makes"
        )
        remedy = "" if film.settings.whole else " Add a move, or 'tour'."
        notice(f"{film.file}: {why} only one frame.{remedy}")
    for output in outputs if film.settings.music else ():
        if not output.format.is_video and (numbers is None or output.format.moves):
            notice(f"{output.path}: only MP4 and WebM hold sound, so the music is left out.")
    written: list[Written] = []
    with Staging() as staging:
        for scaled, group in passes:
            own_trace = None if written else trace
            written += _export_pass(
                scaled, group, chosen, staging, own_trace, watcher, encoder_threads
            )
    mention_sizes(film, written)
    return sorted(written, key=lambda one: outputs.index(one.output))


def _passes(film: Film, outputs: Sequence[Output]) -> list[tuple[Film, Sequence[Output]]]:
    """One for all outputs, unless frames depend on a scale that each output chooses for itself."""
    if not (view := film.open_view):
        return [(film, outputs)]
    by_scale = defaultdict(list)
    for output in outputs:
        by_scale[output.format.default_scale(view)].append(output)
    return [(film.at_scale(scale), group) for scale, group in by_scale.items()]


def _export_pass(
    film: Film,
    outputs: Sequence[Output],
    numbers: Sequence[int],
    staging: Staging,
    trace: Path | None,
    watcher: Watcher | None,
    encoder_threads: int,
) -> list[Written]:
    player = player_for(film)
    # The x-ray is larger than was known before.
    check_outputs(outputs, player.info._replace(length=len(numbers)), film.settings.scale)
    stream = _described(player.info, player.frame, numbers, outputs)
    specs = stage_outputs(stream, outputs, staging, film.settings, encoder_threads)
    allowance = Allowance(film.settings.max_size, film.given)
    check_raw_size(specs, allowance)
    with ExitStack() as cleanup:
        frames: Frames = ((number, player.frame(number)) for number in numbers)
        if trace:
            from scrollrender.workbench.trace import traced_frames

            with muted():  # The player has said the same.
                inspector = _inspector(film, xray=False)
            traced = traced_frames(frames, inspector, staging.file(trace), trace)
            frames = cleanup.enter_context(closing(traced))
        if watcher:
            frames = watcher(frames, len(numbers))
        written = write_frames(frames, specs)
    return [
        fit(spec, one, lambda place: player.frame(numbers[place]), allowance)
        for spec, one in zip(specs, written, strict=True)
    ]


def encode_poster(film: Film, outputs: Sequence[Output]) -> list[Written]:
    shot, size = film.shot(), film.settings.size
    # With a scale in it, outputs take the size as final.
    expected = StreamInfo(size, 1, scale=1) if size else StreamInfo(shot.level.size, 1)
    check_outputs(outputs, expected, film.settings.scale)
    refuse_to_overwrite(film.file, film.files, _existing_files(outputs, [0]))
    poster, info = render_poster(shot)
    if size:
        poster, info = fitted_poster(shot, poster, size), expected
    return _write_still(film, outputs, poster, info, film.settings)


def encode_diagram(film: Film, outputs: Sequence[Output], diagram: Frame) -> list[Written]:
    """A picture about the film, whose own size and scale are not the picture's."""
    rows, columns = diagram.pixels.shape
    info = StreamInfo((columns, rows), 1, scale=1)
    check_outputs(outputs, info, None)
    refuse_to_overwrite(film.file, film.files, _existing_files(outputs, [0]))
    return _write_still(film, outputs, diagram, info, replace(film.settings, scale=None, size=None))


def _write_still(
    film: Film, outputs: Sequence[Output], still: Frame, info: StreamInfo, settings: Settings
) -> list[Written]:
    with Staging() as staging:
        stream = _described(info, lambda _: still, [0], outputs)
        specs = stage_outputs(stream, outputs, staging, replace(settings, music=None))
        allowance = Allowance(film.settings.max_size, film.given)
        check_raw_size(specs, allowance)
        return [
            fit(spec, one, lambda _: still, allowance)
            for spec, one in zip(specs, write_frames([(0, still)], specs), strict=True)
        ]


def _described(
    info: StreamInfo,
    frame: Callable[[int], Frame],
    numbers: Sequence[int],
    outputs: Sequence[Output],
) -> StreamInfo:
    """Narrowed to some frames, and sampled if an output may have to choose among their colours."""
    if len(numbers) != info.length:
        info = info._replace(length=len(numbers), resampled=())
    if info.one_palette or not any(output.format.needs_samples for output in outputs):
        return info
    return info._replace(samples=sample_colours(lambda at: frame(numbers[at]), len(numbers)))


def _existing_files(outputs: Sequence[Output], numbers: Sequence[int]) -> Iterator[Path]:
    return (file for output in outputs for file in output.files(numbers) if os.path.lexists(file))
