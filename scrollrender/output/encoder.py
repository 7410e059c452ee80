"""The pipe to ffmpeg, which encodes beside the renderer."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import imageio_ffmpeg
import numpy as np
from numpy.typing import NDArray

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.wording import ending
from scrollrender.output.sink import Sink
from scrollrender.pixels.geometry import Size

BUFFER_BYTES = 1 << 20


def _open_pipe() -> tuple[int, int]:
    """Return a reading and a writing end. A socket moves frames in about half a pipe's time."""
    if os.name != "posix":
        return os.pipe()
    reader, writer = socket.socketpair()
    for end in (reader, writer):
        end.setblocking(True)  # A host program may have set a default timeout.
    writer.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, BUFFER_BYTES)
    return reader.detach(), writer.detach()


def _program() -> Path:
    """Return ffmpeg's whole path, which holds in whatever folder it runs."""
    name = imageio_ffmpeg.get_ffmpeg_exe()
    return Path(shutil.which(name) or name).absolute()


def raw_input_options(size: Size, pixel_format: str, fps: Fraction) -> list[str]:
    return [
        *("-threads", "1", "-f", "rawvideo", "-pixel_format", pixel_format),
        *("-video_size", "{}x{}".format(*size), "-framerate", str(fps), "-i", "pipe:0"),
    ]


class Encoder(Sink):
    """A format that ffmpeg writes. It is given a file name of our own making, never the user's."""

    working_folder: Path | None = None  # Where ffmpeg runs, if not in the current folder.

    def start(self, size: Size, pixel_format: str, fps: Fraction, options: Sequence[str]) -> None:
        # The log is a file, since ffmpeg could block on a pipe full of its own complaints.
        self._log = tempfile.TemporaryFile()  # noqa: SIM115, closed by close().
        threads = str(self.spec.threads)
        arguments = [
            *("-v", "error", "-xerror", "-nostdin", "-y", "-filter_threads", threads),
            *raw_input_options(size, pixel_format, fps),
            *options,
            *("-threads", threads, "-fflags", "+bitexact", f"file:{self.spec.file}"),
        ]
        reader, writer = _open_pipe()
        self._pipe = os.fdopen(writer, "wb")
        try:
            self._process = subprocess.Popen(
                [_program(), *arguments],
                cwd=self.working_folder,
                stdin=reader,
                stdout=subprocess.DEVNULL,
                stderr=self._log,
            )
        except (OSError, RuntimeError) as error:
            self._pipe.close()
            self._log.close()
            raise ScrollRenderError(
                f"{self.spec.path}: cannot start ffmpeg: {error}. "
                "Reinstall imageio-ffmpeg, or point IMAGEIO_FFMPEG_EXE at a working ffmpeg."
            ) from error
        finally:
            os.close(reader)

    def write(self, data: NDArray[Any]) -> None:
        try:
            self._pipe.write(np.ascontiguousarray(data).data)
        except OSError as error:
            raise self._failure() from error

    def finish(self) -> None:
        try:
            self._pipe.close()
        except OSError as error:
            raise self._failure() from error
        if self._process.wait() != 0:
            raise self._failure()

    def close(self) -> None:
        """Stop ffmpeg if it still runs."""
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._pipe.close()
        self._log.close()

    def _failure(self) -> ScrollRenderError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        how = ending(self._process.returncode or 0)
        self._log.seek(0)
        lines = self._log.read().decode(errors="replace").splitlines()[-4:]
        return ScrollRenderError(
            f"{self.spec.path}: the encoder, ffmpeg, {how}. "
            "Check that the disk and memory have room."
            + "".join(f"\n    {line[:160]}" for line in lines)
        )
