"""The steps before any encode, whether the frames are a film's or a program's."""

from collections.abc import Sequence

from scrollrender.encode.fitting.allowance import Allowance
from scrollrender.encode.fitting.footage import Take
from scrollrender.encode.fitting.holding import check_raw_size
from scrollrender.files.staging import Staging
from scrollrender.output.formats import Output
from scrollrender.output.music import Soundtrack
from scrollrender.output.recolouring import with_samples
from scrollrender.output.sink import OutputSpec
from scrollrender.output.writer import check_outputs, stage_outputs
from scrollrender.settings.options import Settings


def prepare_outputs(
    take: Take,
    outputs: Sequence[Output],
    settings: Settings,
    allowance: Allowance,
    staging: Staging,
    *,
    soundtrack: Soundtrack | None,
    threads: int = 0,
    plays_once: bool = False,
) -> list[OutputSpec]:
    """Refuse outputs that cannot hold the take, or else stage them."""
    check_outputs(outputs, take.stream)
    stream = with_samples(take.stream, take.frame_at, outputs)
    specs = stage_outputs(
        stream, outputs, staging, settings, threads, plays_once=plays_once, soundtrack=soundtrack
    )
    check_raw_size(specs, allowance)
    return specs
