"""Writing films into their files, with the trace if it is asked for."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from scrollrender.encode.advice import mention_lost_sound, mention_single_frame, mention_sizes
from scrollrender.encode.blanks import check_frames
from scrollrender.encode.fitting.allowance import allowance_of
from scrollrender.encode.fitting.footage import Footage, Frames, Shortening, Take, Watcher
from scrollrender.encode.fitting.holding import fit, forecast_bytes, mention_huge, will_miss
from scrollrender.encode.jobs import Job, refuse_inputs_as_outputs
from scrollrender.encode.players import Player, inspector_for, player_for
from scrollrender.encode.preparing import prepare_outputs
from scrollrender.files.overwriting import file_key
from scrollrender.files.staging import Staging
from scrollrender.film.model import Film, forecast_film
from scrollrender.film.shooting import mention_retiming
from scrollrender.film.shortening import shortened, shorter_lengths
from scrollrender.film.sounds import soundtrack_of
from scrollrender.kernels.cores import usable_cores
from scrollrender.messages.errors import UsageError
from scrollrender.messages.notices import muted, without_repeats
from scrollrender.output.formats import Output
from scrollrender.output.sink import OutputSpec
from scrollrender.output.writer import Written, check_outputs, write_frames
from scrollrender.pixels.frame import Frame


def encode_films(
    jobs: Sequence[Job],
    *,
    numbers: Sequence[int] | None = None,
    trace: Path | None = None,
    watcher: Watcher | None = None,
    encoder_threads: int = 0,
    is_asked_for: bool = False,
) -> list[Written]:
    """Replace all of the outputs, or none. `numbers` are ascending frames, and by default all.

    `is_asked_for` says that the user chose the view, even if there is no script.
    """
    if trace:
        taken = [Path("-"), *(output.path for job in jobs for output in job.outputs)]
        if file_key(trace) in map(file_key, taken):
            raise UsageError(f"{trace}: the trace needs a file of its own, such as trace.jsonl.")
    chosen = [range(len(job.film)) if numbers is None else numbers for job in jobs]
    for job, own in zip(jobs, chosen, strict=True):
        check_outputs(job.outputs, forecast_film(job.film)._replace(length=len(own)))
        refuse_inputs_as_outputs(job, own, trace)
    written: list[Written] = []
    with without_repeats(), Staging() as staging:
        for job, own in zip(jobs, chosen, strict=True):
            player = player_for(job.film, encoder_threads or usable_cores())
            check_frames(job.film, player.frame, own, is_asked_for=is_asked_for)
            if numbers is None:
                mention_single_frame(job)
            mention_lost_sound(job, is_whole_film=numbers is None)
            own_trace = None if written else trace
            results = _encode(job, player, own, staging, own_trace, watcher, encoder_threads)
            del player  # Two baked levels would double the memory.
            mention_sizes(job.film, results)
            written += results
    return written


def _encode(
    job: Job,
    player: Player,
    numbers: Sequence[int],
    staging: Staging,
    trace: Path | None,
    watcher: Watcher | None,
    encoder_threads: int,
) -> list[Written]:
    film, outputs = job

    def frame_at(position: int) -> Frame:
        return player.frame(numbers[position])

    def played() -> Frames:
        return ((number, player.frame(number)) for number in numbers)

    def write(frames: Frames, specs: Sequence[OutputSpec]) -> dict[Output, Written]:
        frames = watcher(frames, len(numbers)) if watcher else frames
        return {one.output: one for one in write_frames(frames, specs)}

    stream = player.info
    if len(numbers) != stream.length:
        stream = stream._replace(length=len(numbers), resampled=())
    allowance = allowance_of(film)
    # The outputs are checked again, since the x-ray is larger than was known before.
    specs = prepare_outputs(
        Take(stream, frame_at),
        outputs,
        film.settings,
        allowance,
        staging,
        soundtrack=soundtrack_of(film, numbers),
        threads=encoder_threads,
        plays_once="loop" in film.given and not film.settings.loop,
    )
    hopeful = []
    for spec in specs:
        forecast = forecast_bytes(spec, frame_at, allowance)
        mention_huge(spec, forecast, allowance)
        if not will_miss(forecast, allowance):
            hopeful.append(spec)
    written: dict[Output, Written] = {}
    with ExitStack() as cleanup:
        frames = played()
        if trace:
            from scrollrender.workbench.trace import traced_frames

            with muted():  # The player has given the same notices.
                inspector = inspector_for(film, xray=False)
            traced = traced_frames(frames, inspector, staging.file(trace), trace)
            frames = cleanup.enter_context(closing(traced))
        if hopeful or trace:
            # A trace is written as the frames pass, so they must all pass.
            written |= write(frames, [spec._replace(may_give_up=not trace) for spec in hopeful])
    if given_up := [spec for spec in hopeful if spec.output not in written]:
        written |= write(played(), given_up)
    # A trace, or a choice of frames, refers to the film as it is.
    may_shorten = len(numbers) == len(film) and not trace
    footage = Footage(frame_at, watcher, _shortening(film) if may_shorten else None)
    return [
        fit(spec, written.get(spec.output), footage, allowance)._replace(numbers=numbers)
        for spec in specs
    ]


def _shortening(film: Film) -> Shortening:
    def take(length: int) -> Take:
        with muted():  # The whole film's player has given the same notices.
            player = player_for(shortened(film, length))
        return Take(player.info, player.frame)

    def mention(length: int) -> None:
        if (shot := shortened(film, length).shot()).timeline.loop_ms:
            mention_retiming(shot.level, shot.layers, shot.timeline)

    return Shortening(lambda: shorter_lengths(film), take, mention)
