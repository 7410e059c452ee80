"""Keeping pictures in a temporary file, so that many take no more memory than one."""

import tempfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import numpy as np

from scrollrender.messages.errors import UsageError, writing
from scrollrender.pixels.arrays import Bytes
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import from_channels
from scrollrender.settings.limits import FRAMES


class Spool:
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

    def pixels(self, number: int) -> Bytes:
        self._file.seek(start := self._ends[number])
        data = zlib.decompress(self._file.read(self._ends[number + 1] - start))
        return np.frombuffer(data, np.uint8).reshape(self.shape)

    def frame(self, number: int, scale: int) -> Frame:
        return Frame(from_channels(self.pixels(number)), scale=scale, has_alpha=self.has_alpha)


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
