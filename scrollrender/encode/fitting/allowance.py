"""Holding each output to `--max-size`."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import byte_size
from scrollrender.output.formats import MOV, RAW, SEQUENCE
from scrollrender.output.sink import FrameAt, OutputSpec
from scrollrender.output.writer import Written

LARGE_GIF_BYTES = 10**7  # GitHub and Discord take no more.


class Allowance(NamedTuple):
    bytes: int | None
    given: Set[str]  # The settings that were given outright, and not by a preset.

    def for_stills(self) -> int | None:
        """Return the limit for outputs that cannot shrink, which a preset's is not meant for."""
        return self.bytes if "max_size" in self.given else None


def check_raw_size(specs: Sequence[OutputSpec], allowance: Allowance) -> None:
    """Refuse too many raw frames beforehand, since standard output cannot be taken back."""
    for spec in specs:
        size = (
            (4 if spec.stream.has_alpha else 3) * spec.size[0] * spec.size[1] * spec.stream.length
        )
        if spec.output.format is RAW and (most := allowance.for_stills()) and size > most:
            raise _cannot_shrink("standard output", "Raw frames", size, most)


def fit(spec: OutputSpec, written: Written, frame_at: FrameAt, allowance: Allowance) -> Written:
    """Hold an output to the allowance. It is written, but not yet renamed into its place."""
    kind = spec.output.format
    if not kind.moves:
        if kind is not RAW and (most := allowance.for_stills()):
            files = spec.file.iterdir() if kind is SEQUENCE else [spec.file]
            if (size := max(file.stat().st_size for file in files)) > most:
                raise _cannot_shrink(spec.path, "PNG pictures", size, most)
        return written
    size = spec.file.stat().st_size
    if kind is MOV:
        if (most := allowance.for_stills()) and size > most:
            raise ScrollRenderError(
                f"{spec.path}: cannot fit in {byte_size(most)}, as it takes {byte_size(size)}. "
                "ProRes is for editing, and gives up nothing. "
                "Raise --max-size, or write .mp4 or .webm."
            )
        return written
    if allowance.bytes and size > allowance.bytes:
        from scrollrender.encode.fitting.shrinking import (
            shrink,  # A still waits for no video's kernels.
        )

        return shrink(spec, frame_at, allowance.bytes, allowance.given)
    is_unasked = not allowance.bytes and "max_size" not in allowance.given
    if is_unasked and kind.name == "gif" and size > LARGE_GIF_BYTES:
        notice(
            f"{spec.path}: it takes {byte_size(size)}, and many sites refuse a GIF over 10 MB. "
            "To make it fit, add --max-size 10MB."
        )
    return written


def _cannot_shrink(target: object, what: str, size: int, most: int) -> ScrollRenderError:
    return ScrollRenderError(
        f"{target}: cannot fit in {byte_size(most)}, as it takes {byte_size(size)}. {what} are "
        "exact, and give up nothing. Raise --max-size, or give a smaller --scale or --view."
    )
