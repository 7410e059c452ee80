"""Holding each output to `--max-size`."""

from collections.abc import Sequence

from scrollrender.encode.fitting.allowance import Allowance
from scrollrender.encode.fitting.footage import Footage
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import byte_size
from scrollrender.output.formats import MOV, RAW, SEQUENCE
from scrollrender.output.sink import FrameAt, OutputSpec
from scrollrender.output.writer import Written

LARGE_GIF_BYTES = 10**7  # GitHub and Discord take no more.
HUGE_BYTES = 25 * 10**6
SURE_MISS = 1.2  # An estimate of this many times the limit is beyond the error of sampling.


def check_raw_size(specs: Sequence[OutputSpec], allowance: Allowance) -> None:
    """Refuse too many raw frames beforehand, since standard output cannot be taken back."""
    for spec in specs:
        size = (
            (4 if spec.stream.has_alpha else 3) * spec.size[0] * spec.size[1] * spec.stream.length
        )
        if spec.output.format is RAW and (most := allowance.for_stills()) and size > most:
            raise _cannot_shrink("standard output", "Raw frames", size, most)


def forecast_bytes(spec: OutputSpec, frame_at: FrameAt, allowance: Allowance) -> float | None:
    """Estimate an animation's size, unless it is too small for that to matter."""
    kind, (width, height) = spec.output.format, spec.size
    if not kind.moves or kind.is_video:
        return None
    # A GIF's longest code is 12 bits. The others at worst store the pixels as they are.
    worst = width * height * spec.stream.length * (1.5 if kind.name == "gif" else 4)
    matters_from = min(allowance.bytes or HUGE_BYTES, HUGE_BYTES)
    if worst <= matters_from:
        return None
    from scrollrender.encode.fitting.sampling import estimate_unchanged_bytes

    return estimate_unchanged_bytes(spec, frame_at, matters_from)


def mention_huge(spec: OutputSpec, forecast: float | None, allowance: Allowance) -> None:
    if forecast and (size := min(forecast, allowance.bytes or forecast)) > HUGE_BYTES:
        notice(
            f"{spec.path}: it will take about {size / 1e6:,.0f} MB. "
            "For a smaller file, use --max-size 10MB, or write an MP4."
        )


def will_miss(forecast: float | None, allowance: Allowance) -> bool:
    return bool(forecast and allowance.bytes and forecast > SURE_MISS * allowance.bytes)


def fit(
    spec: OutputSpec, written: Written | None, footage: Footage, allowance: Allowance
) -> Written:
    """Hold a staged output to the allowance. It is not yet `written` if it was sure to miss."""
    if written is None:
        return _shrink(spec, footage, allowance, None)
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
        return _shrink(spec, footage, allowance, size)
    is_unasked = not allowance.bytes and "max_size" not in allowance.given
    if is_unasked and kind.name == "gif" and size > LARGE_GIF_BYTES:
        notice(
            f"{spec.path}: it takes {byte_size(size)}, and many sites refuse a GIF over 10 MB. "
            "To make it fit, add --max-size 10MB."
        )
    return written


def _shrink(spec: OutputSpec, footage: Footage, allowance: Allowance, size: int | None) -> Written:
    # A still waits for no video's kernels.
    from scrollrender.encode.fitting.shrinking import shrink

    return shrink(spec, footage, allowance, size)


def _cannot_shrink(target: object, what: str, size: int, most: int) -> ScrollRenderError:
    return ScrollRenderError(
        f"{target}: cannot fit in {byte_size(most)}, as it takes {byte_size(size)}. {what} are "
        "exact, and give up nothing. Raise --max-size, or give a smaller --scale or --view."
    )
