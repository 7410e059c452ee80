"""Writing frames that a program made itself."""

import tempfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np

from scrollrender.encode.fitting.allowance import Allowance
from scrollrender.encode.fitting.footage import Footage
from scrollrender.encode.fitting.holding import check_raw_size, fit
from scrollrender.files.overwriting import refuse_to_overwrite
from scrollrender.files.staging import Staging
from scrollrender.film.defaults import output_scale
from scrollrender.messages.errors import UsageError, writing
from scrollrender.output.formats import Output
from scrollrender.output.recolouring import with_samples
from scrollrender.output.sink import StreamInfo
from scrollrender.output.writer import Written, check_outputs, stage_outputs, write_frames
from scrollrender.pixels.arrays import Bytes
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import from_channels
from scrollrender.settings.limits import FRAMES
from scrollrender.settings.options import Settings


class _Spool:
    """Frames in a temporary file. Encoders need their number first, and may need them twice."""

    def __init__(self, file: IO[bytes], arrays: Iterable[Any]) -> None:
        self._file, self._ends = file, [0]
        self.shape: tuple[int, ...] = ()
        self.has_alpha = False
        for number, array in enumerate(arrays):
            FRAMES.check(number + 1, "write")
            self._add(_checked(array, number, self.shape))
        if not self.shape:
            raise UsageError("write: there are no frames. Give at least one.")

    def _add(self, pixels: Bytes) -> None:
        self.shape = pixels.shape
        self.has_alpha |= bool((pixels[..., 3:] < 255).any())
        with writing(Path(tempfile.gettempdir())):
            self._file.write(zlib.compress(pixels.tobytes(), 1))
        self._ends.append(self._file.tell())

    def __len__(self) -> int:
        return len(self._ends) - 1

    def frame(self, number: int, scale: int) -> Frame:
        self._file.seek(start := self._ends[number])
        data = zlib.decompress(self._file.read(self._ends[number + 1] - start))
        colours = from_channels(np.frombuffer(data, np.uint8).reshape(self.shape))
        return Frame(colours, scale=scale, has_alpha=self.has_alpha)


def encode_arrays(
    arrays: Iterable[Any], outputs: Sequence[Output], given: Mapping[str, Any]
) -> list[Written]:
    """Replace all of the outputs, or none. `given` holds parsed settings."""
    settings = Settings(**given)
    if settings.music:
        refuse_to_overwrite(settings.music, [settings.music], [one.path for one in outputs])
    with tempfile.TemporaryFile() as file, Staging() as staging:
        spool = _Spool(file, arrays)
        allowance = Allowance(settings.max_size, given.keys())
        return [_encode(spool, one, settings, allowance, staging) for one in outputs]


def _encode(
    spool: _Spool, output: Output, settings: Settings, allowance: Allowance, staging: Staging
) -> Written:
    rows, columns, _ = spool.shape
    scale = output_scale(settings, output.format, (columns, rows))
    numbers = range(len(spool))

    def frame_at(number: int) -> Frame:
        return spool.frame(number, scale)

    size = columns * scale, rows * scale
    stream = StreamInfo(size, len(spool), settings.fps, scale, spool.has_alpha, is_on_grid=True)
    check_outputs([output], stream)
    specs = stage_outputs(with_samples(stream, frame_at, [output]), [output], staging, settings)
    check_raw_size(specs, allowance)
    (written,) = write_frames(((number, frame_at(number)) for number in numbers), specs)
    return fit(specs[0], written, Footage(frame_at), allowance)._replace(numbers=numbers)


def _checked(array: Any, number: int, shape: tuple[int, ...]) -> Bytes:
    """Return a frame as RGB or RGBA. `shape` is that of the frames before it, if there are any."""
    pixels = np.asarray(array)
    if pixels.dtype != np.uint8 or pixels.shape[2:] not in ((3,), (4,)) or not pixels.size:
        raise UsageError(
            f"write: frame {number} is {pixels.dtype} shaped {pixels.shape}. "
            "Give a list of uint8 arrays, each shaped (rows, columns, 3) or (rows, columns, 4)."
        )
    if shape and pixels.shape != shape:
        raise UsageError(
            f"write: frame {number} is shaped {pixels.shape}, and those before it {shape}. "
            "Give frames of one shape."
        )
    return pixels
