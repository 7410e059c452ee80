"""Writing frames that a program made itself."""

import tempfile
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from scrollrender.encode.fitting.allowance import Allowance
from scrollrender.encode.fitting.footage import Footage, Frames, Take
from scrollrender.encode.fitting.holding import fit
from scrollrender.encode.preparing import prepare_outputs
from scrollrender.encode.spool import Spool
from scrollrender.files.overwriting import refuse_to_overwrite
from scrollrender.files.staging import Staging
from scrollrender.film.defaults import output_scale
from scrollrender.output.formats import Output
from scrollrender.output.music import Music, Soundtrack
from scrollrender.output.sink import StreamInfo
from scrollrender.output.writer import Written, write_frames
from scrollrender.pixels.frame import Frame
from scrollrender.settings.options import Settings


def encode_arrays(
    arrays: Iterable[Any], outputs: Sequence[Output], given: Mapping[str, Any]
) -> list[Written]:
    """Replace all of the outputs, or none. `given` holds parsed settings."""
    settings = Settings(**given)
    if settings.music:
        refuse_to_overwrite(settings.music, [settings.music], [one.path for one in outputs])
    with tempfile.TemporaryFile() as file, Staging() as staging:
        spool = Spool(file, arrays)
        allowance = Allowance(settings.max_size, given.keys())
        return [_encode(spool, one, settings, allowance, staging) for one in outputs]


def _encode(
    spool: Spool, output: Output, settings: Settings, allowance: Allowance, staging: Staging
) -> Written:
    rows, columns, _ = spool.shape
    scale = output_scale(settings, output.format, (columns, rows))

    def frame_at(number: int) -> Frame:
        return spool.frame(number, scale)

    size = columns * scale, rows * scale
    stream = StreamInfo(size, len(spool), settings.fps, scale, spool.has_alpha, is_on_grid=True)
    return encode_stream(stream, Footage(frame_at), output, settings, allowance, staging)


def encode_stream(
    stream: StreamInfo,
    footage: Footage,
    output: Output,
    settings: Settings,
    allowance: Allowance,
    staging: Staging,
) -> Written:
    """Write frames that come from no film, with the settings' music, and make the file fit."""
    take, numbers = Take(stream, footage.frame_at), range(stream.length)
    soundtrack = Soundtrack(Music(settings.music, settings.music_from)) if settings.music else None
    specs = prepare_outputs(take, [output], settings, allowance, staging, soundtrack=soundtrack)
    frames: Frames = ((number, footage.frame_at(number)) for number in numbers)
    if footage.watcher:
        frames = footage.watcher(frames, len(numbers))
    (written,) = write_frames(frames, specs)
    return fit(specs[0], written, footage, allowance)._replace(numbers=numbers)
