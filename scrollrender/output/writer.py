"""One pass of frames into any number of outputs, which are all replaced or none."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from scrollrender.files.staging import Staging
from scrollrender.messages.errors import UsageError
from scrollrender.output.formats import FORMATS, PNG, RAW, SEQUENCE, Output
from scrollrender.output.music import Soundtrack
from scrollrender.output.sink import OutputSpec, Sink, StreamInfo
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.geometry import Size
from scrollrender.settings.limits import IMAGE_PIXELS, VIDEO_SIDE
from scrollrender.settings.options import Settings


class Written(NamedTuple):
    output: Output
    frames: int
    size: Size
    has_alpha: bool
    numbers: Sequence[int] = (0,)  # The film's frames that it was made from.

    @property
    def files(self) -> list[Path]:
        return self.output.files(self.numbers)


def check_outputs(outputs: Sequence[Output], stream: StreamInfo) -> None:
    """Refuse outputs that cannot hold frames of this size and number."""
    width, height = stream.size
    for output in outputs:
        if stream.has_alpha and not output.format.holds_alpha:
            endings = ", ".join(f".{name}" for name, one in FORMATS.items() if one.holds_alpha)
            raise UsageError(
                f"{output.path}: {output.format.name.upper()} cannot be transparent. "
                f"Write one of {endings}, or give --background a colour."
            )
        if output.format is PNG:
            IMAGE_PIXELS.check(width * height, output.path)
            if stream.length > 1:
                raise UsageError(
                    f"{output.path}: one PNG cannot hold {stream.length:,} frames. Number them, "
                    f"as in '{output.path.stem}%04d.png', or take just one with 'frame --frames 0'."
                )
        else:
            VIDEO_SIDE.check(max(width, height), output.path)


def stage_outputs(
    stream: StreamInfo,
    outputs: Sequence[Output],
    staging: Staging,
    settings: Settings,
    threads: int = 0,
    *,
    plays_once: bool = False,
    soundtrack: Soundtrack | None = None,
) -> list[OutputSpec]:
    return [
        OutputSpec(
            output,
            _stage(output, staging),
            stream,
            settings.quality,
            threads,
            soundtrack if output.format.is_video else None,
            plays_once,
        )
        for output in outputs
    ]


def write_frames(frames: Iterable[tuple[int, Frame]], specs: Sequence[OutputSpec]) -> list[Written]:
    """Return the outputs that were written, which leaves out any whose sink gave up."""
    with ExitStack() as cleanup:
        sinks: list[Sink] = []
        for spec in specs:
            module, name = spec.output.format.sink.split(".")
            sink = getattr(import_module(f"scrollrender.output.{module}"), name)(spec)
            sinks.append(cleanup.enter_context(closing(sink)))
        for number, frame in frames:
            for sink in sinks:
                sink.add(number, frame)
            if sinks and not (sinks := [sink for sink in sinks if not sink.has_given_up]):
                break
        for sink in sinks:
            sink.finish()
    return [
        Written(sink.spec.output, sink.count, sink.size, sink.spec.stream.has_alpha)
        for sink in sinks
        if not sink.has_given_up
    ]


def _stage(output: Output, staging: Staging) -> Path:
    if output.format is RAW:
        return output.path
    return (
        staging.folder(output.path.parent)
        if output.format is SEQUENCE
        else staging.file(output.path)
    )
