"""Encoding an output again, smaller, and saying what that cost."""

import shutil
from collections.abc import Set
from functools import cache, lru_cache

from scrollrender.encode.fitting.ladders import Rung, animation_ladder, music_kbit_s, video_ladder
from scrollrender.encode.fitting.reducing import Reduced, reduced
from scrollrender.encode.fitting.sampling import estimate_picture_bytes, remembering
from scrollrender.encode.fitting.search import climb_down
from scrollrender.files.staging import scratch_file
from scrollrender.messages.errors import ScrollRenderError, writing
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import byte_size
from scrollrender.output.recolouring import sample_colours
from scrollrender.output.sink import FrameAt, OutputSpec
from scrollrender.output.soundtrack import SOUND_CODECS, soundtrack_bytes
from scrollrender.output.writer import Written
from scrollrender.pixels.palettes import distinct


def shrink(spec: OutputSpec, frame_at: FrameAt, allowance: int, given: Set[str]) -> Written:
    """Replace `spec.file`, which is too large. `given` names the settings that must stay."""
    original_bytes, sampled = spec.file.stat().st_size, remembering(frame_at)
    sound_bytes = soundtrack_bytes(spec)
    picture_bytes = max(original_bytes - sound_bytes, 1)
    if spec.music and (
        (kbit_s := music_kbit_s(spec, picture_bytes, allowance))
        < SOUND_CODECS[spec.output.format.name].usual_kbit_s
    ):
        spec = spec._replace(music=spec.music._replace(kbit_s=kbit_s))
        sound_bytes = soundtrack_bytes(spec)
    if spec.output.format.is_video:
        ladder = video_ladder(spec)
    else:
        usage = spec.stream.samples or sample_colours(sampled, spec.stream.length)
        spec = spec._replace(stream=spec.stream._replace(samples=usage))
        ladder = animation_ladder(spec, given, len(distinct(usage.colours)))
    fitting: list[tuple[Rung, Written]] = []

    @lru_cache(maxsize=2)
    def candidate(rung: int) -> Reduced:
        return reduced(spec, ladder[rung] if rung >= 0 else Rung(), sampled)

    @cache
    def estimate(rung: int) -> float:
        return estimate_picture_bytes(candidate(rung), sampled)

    def encode(rung: int) -> int:
        with scratch_file(spec.file) as file:
            chosen = candidate(rung)
            written = chosen.write(frame_at, range(chosen.spec.stream.length), file)
            if (size := file.stat().st_size) <= allowance:
                with writing(spec.path):
                    shutil.copymode(spec.file, file)
                    file.replace(spec.file)
                fitting.append((ladder[rung], written))
        return size - sound_bytes

    trials = climb_down(len(ladder), picture_bytes, allowance - sound_bytes, estimate, encode)
    if not fitting:
        smallest = min([original_bytes, *(trial.bytes + sound_bytes for trial in trials)])
        raise ScrollRenderError(
            f"{spec.path}: cannot fit in {byte_size(allowance)}. The smallest size reached was "
            f"{byte_size(smallest)}. {_remedy(spec, given)}"
        )
    rung, written = fitting[-1]
    notice(
        f"{spec.path}: to fit in {byte_size(allowance)}, it gave up "
        f"{_losses(spec, rung, written)}. It takes {byte_size(spec.file.stat().st_size)}, "
        f"down from {byte_size(original_bytes)}."
    )
    return written


def _losses(spec: OutputSpec, rung: Rung, written: Written) -> str:
    losses = []
    if rung.quantiser:
        losses.append("picture quality")
    if spec.music and spec.music.kbit_s:
        losses.append(f"sound quality ({spec.music.kbit_s} kbit/s)")
    if rung.scale:
        losses.append("scale ({}x{} to {}x{})".format(*spec.size, *written.size))
    if rung.cadence:
        losses.append(
            f"frame rate ({float(spec.stream.fps):.3g} to {float(rung.cadence.fps):.3g} fps)"
        )
    if rung.colours:
        losses.append(f"colours (at most {rung.colours})")
    return " and ".join(filter(None, [", ".join(losses[:-1]), losses[-1]]))


def _remedy(spec: OutputSpec, given: Set[str]) -> str:
    remedies = ["Raise --max-size", "shorten the clip"]
    if spec.output.format.is_video:
        remedies += ["leave out the music"] if spec.music else []
        remedies.append("give a smaller --size")
    else:
        if kept := [f"--{name}" for name in ("size", "scale", "fps") if name in given]:
            remedies.append(f"leave out {' and '.join(kept)}")
        remedies.append("write an MP4")
    return f"{', '.join(remedies[:-1])}, or {remedies[-1]}."
