"""Judging a file's size from a few short runs of its frames."""

from collections.abc import Sequence

from scrollrender.encode.fitting.ladders import Rung
from scrollrender.encode.fitting.reducing import Reduced, reduced
from scrollrender.files.staging import scratch_file
from scrollrender.messages.notices import muted
from scrollrender.output.h264 import keyframe_interval
from scrollrender.output.sink import FrameAt, OutputSpec
from scrollrender.pixels.frame import Frame

VIDEO_RUNS, ANIMATION_RUNS = 4, 8
VIDEO_RUN, ANIMATION_RUN = 12, 3  # A video's frames cost little, and vary more.
GOLDEN = 0.618
KEPT_BYTES = 96 << 20
FAR_BELOW = 3  # A rough size is good enough if even this many times as much would not matter.


def remembering(frame_at: FrameAt) -> FrameAt:
    """Keep the frames that samples come back to, since each may mean baking its shot again."""
    kept: dict[int, Frame] = {}
    room = KEPT_BYTES

    def remembered(position: int) -> Frame:
        nonlocal room
        if position in kept:
            return kept[position]
        frame = frame_at(position)
        if frame.pixels.nbytes <= room:
            room -= frame.pixels.nbytes
            kept[position] = frame._replace(pixels=frame.pixels.copy())
        return frame

    return remembered


def estimate_unchanged_bytes(spec: OutputSpec, frame_at: FrameAt, matters_from: int) -> float:
    """Estimate an animation's size. One that is far too small to matter is judged roughly."""
    return _animation_bytes(reduced(spec, Rung(), frame_at), remembering(frame_at), matters_from)


def estimate_picture_bytes(candidate: Reduced, frame_at: FrameAt) -> float:
    """Estimate the size without sound. A run's first frame is whole, so it is weighed apart."""
    silent = candidate._replace(spec=candidate.spec._replace(soundtrack=None))
    if not silent.spec.output.format.is_video:
        return _animation_bytes(silent, frame_at)
    length = silent.spec.stream.length
    runs = _runs(length, VIDEO_RUNS, VIDEO_RUN)
    first = sum(_encoded_bytes(silent, frame_at, run[:1]) for run in runs)
    if not (followers := sum(len(run) - 1 for run in runs)):
        return first * length
    following = max(sum(_encoded_bytes(silent, frame_at, run) for run in runs) - first, 0)
    whole = -(-length // keyframe_interval(silent.spec.stream))
    return first / len(runs) * whole + following / followers * (length - whole)


def _animation_bytes(candidate: Reduced, frame_at: FrameAt, matters_from: int = 0) -> float:
    """Encode all runs as one file, and take away a file of the jumps from run to run."""
    length = candidate.spec.stream.length
    runs = _runs(length, ANIMATION_RUNS, ANIMATION_RUN)
    first = _encoded_bytes(candidate, frame_at, runs[0][:1])
    if not (followers := sum(len(run) - 1 for run in runs)):
        return first * length
    jumps = _encoded_bytes(candidate, frame_at, [run[0] for run in runs])
    # A frame that follows its neighbour seldom costs more than a whole one, or one after a jump.
    if (generous := max(first, jumps / len(runs)) * length) * FAR_BELOW < matters_from:
        return generous
    following = _encoded_bytes(candidate, frame_at, [at for run in runs for at in run]) - jumps
    return first + max(following, 0) / followers * (length - 1)


def _runs(length: int, most: int, longest: int) -> list[range]:
    """Choose runs from all over the film, and hold at most half of all frames."""
    count = min(max(length // 8, 1), most)
    each = min(max(length // (2 * count), 1), longest)
    # Equal gaps could fall in step with an animation or a slow layer, and always miss its changes.
    starts = (
        int((run + (run + 1) * GOLDEN % 1) * (length // count - each)) + run * each
        for run in range(count)
    )
    return [range(start, start + each) for start in starts]


def _encoded_bytes(candidate: Reduced, frame_at: FrameAt, positions: Sequence[int]) -> int:
    with scratch_file(candidate.spec.file) as file, muted():
        candidate.write(frame_at, positions, file)
        return file.stat().st_size
