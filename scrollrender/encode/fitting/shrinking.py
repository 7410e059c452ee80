"""Encoding an output again, smaller, and saying what that cost."""

import shutil
from collections.abc import Sequence, Set
from typing import NamedTuple

from scrollrender.encode.fitting.allowance import Allowance
from scrollrender.encode.fitting.candidates import Candidates
from scrollrender.encode.fitting.footage import Footage
from scrollrender.encode.fitting.ladders import Rung, music_kbit_s
from scrollrender.encode.fitting.search import UNCHANGED, climb_down
from scrollrender.files.staging import scratch_file
from scrollrender.messages.errors import ScrollRenderError, writing
from scrollrender.messages.notices import collected_notices, notice
from scrollrender.messages.wording import byte_size
from scrollrender.output.sink import OutputSpec, StreamInfo
from scrollrender.output.soundtrack import SOUND_CODECS, soundtrack_bytes
from scrollrender.output.writer import Written

SHORT_CLIP_S = 5


class _Fit(NamedTuple):
    """An encode that was small enough."""

    rung: int
    stream: StreamInfo
    written: Written
    notices: Sequence[str]


def shrink(
    spec: OutputSpec, footage: Footage, allowance: Allowance, original_bytes: int | None
) -> Written:
    """Write `spec.file` within the allowance. With no `original_bytes`, it is not yet encoded."""
    most = allowance.bytes
    assert most
    sound_bytes, picture_bytes = soundtrack_bytes(spec), None
    if original_bytes is not None:
        picture_bytes = max(original_bytes - sound_bytes, 1)
        if spec.soundtrack and (
            (kbit_s := music_kbit_s(spec, picture_bytes, most))
            < SOUND_CODECS[spec.output.format.name].usual_kbit_s
        ):
            spec = spec._replace(soundtrack=spec.soundtrack._replace(kbit_s=kbit_s))
            sound_bytes = soundtrack_bytes(spec)
    candidates = Candidates(spec, footage, allowance, original_bytes)
    fits: list[_Fit] = []

    def encode(rung: int) -> int:
        with scratch_file(spec.file) as file, collected_notices() as notices:
            chosen, frame_at = candidates.stream(rung)
            stream = chosen.spec.stream
            written = chosen.write(frame_at, range(stream.length), file, footage.watcher)
            if (size := file.stat().st_size) <= most:
                with writing(spec.path):
                    shutil.copymode(spec.file, file)
                    file.replace(spec.file)
                fits.append(_Fit(rung, stream, written, notices))
        return size - sound_bytes

    room = most - sound_bytes
    trials = climb_down(len(candidates.ladder), picture_bytes, room, candidates.estimate, encode)
    sizes = {trial.rung: trial.bytes + sound_bytes for trial in trials}
    if original_bytes is not None:
        sizes[UNCHANGED] = original_bytes
    if not fits:
        raise ScrollRenderError(
            f"{spec.path}: cannot fit in {byte_size(most)}. The smallest size reached was "
            f"{byte_size(min(sizes.values()))}. {_remedy(spec, allowance.given)}"
        )
    best = fits[-1]
    for text in best.notices if original_bytes is None else ():
        notice(text)
    if footage.shortening and (length := candidates.rung(best.rung).length):
        footage.shortening.mention(length)
    if best.rung != UNCHANGED:
        if UNCHANGED in sizes:
            before = byte_size(sizes[UNCHANGED])
        else:
            saving = candidates.estimate(UNCHANGED) / candidates.estimate(best.rung)
            before = f"about {byte_size(round(saving * sizes[best.rung]))}"
        notice(
            f"{spec.path}: to fit in {byte_size(most)}, it gave up "
            f"{_losses(spec, candidates.rung(best.rung), best)}. "
            f"It takes {byte_size(spec.file.stat().st_size)}, down from {before}."
            + _advice(spec, candidates.rung(best.rung))
        )
    return best.written


def _advice(spec: OutputSpec, rung: Rung) -> str:
    """A script's own path is never cut short, though that is what would save the picture."""
    if not rung.scale or rung.length or spec.stream.duration_s <= SHORT_CLIP_S:
        return ""
    return " A shorter clip would lose less: cut the script, or give a level -e 'showcase in 2s'."


def _losses(spec: OutputSpec, rung: Rung, fit: _Fit) -> str:
    losses = []
    if rung.length:
        before, after = float(spec.stream.duration_s), float(fit.stream.duration_s)
        losses.append(f"length ({before:.3g} to {after:.3g} s)")
    if rung.quantiser:
        losses.append("picture quality")
    if spec.soundtrack and spec.soundtrack.kbit_s:
        losses.append(f"sound quality ({spec.soundtrack.kbit_s} kbit/s)")
    if rung.scale:
        losses.append("scale ({}x{} to {}x{})".format(*spec.size, *fit.written.size))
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
        if spec.soundtrack:
            remedies.append(f"leave out the {'music' if spec.soundtrack.music else 'sounds'}")
        remedies.append("give a smaller --size")
    else:
        if kept := [f"--{name}" for name in ("size", "scale", "fps") if name in given]:
            remedies.append(f"leave out {' and '.join(kept)}")
        remedies.append("write an MP4")
    return f"{', '.join(remedies[:-1])}, or {remedies[-1]}."
