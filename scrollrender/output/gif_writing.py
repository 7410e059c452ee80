"""Writing a GIF in which each frame holds only the area that changes."""

import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from scrollrender.output.gif_blocks import TRAILER, header, image
from scrollrender.output.gif_changes import Change
from scrollrender.output.gif_packing import Packer
from scrollrender.pixels.geometry import Size


class GifWriter:
    def __init__(self, file: Path, size: Size, *, has_alpha: bool, plays_once: bool) -> None:
        self._file, self._size, self._plays_once = file, size, plays_once
        self._packer = Packer(has_alpha=has_alpha)
        # The header's colour table is known only at the end, so the frames wait in this file.
        self._body = tempfile.TemporaryFile(dir=file.parent)  # noqa: SIM115, closed by close().

    def add(self, changes: Iterable[Change]) -> None:
        for one in changes:
            picture = self._packer.pack(one)
            self._body.write(image(picture, one.area, one.hundredths, is_erased=one.is_erased))

    def finish(self) -> None:
        self._body.seek(0)
        with self._file.open("wb") as file:
            file.write(header(self._size, list(self._packer.shared), plays_once=self._plays_once))
            shutil.copyfileobj(self._body, file)
            file.write(TRAILER)

    def close(self) -> None:
        self._body.close()
