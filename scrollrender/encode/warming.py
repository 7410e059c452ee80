"""With an empty cache, a second process compiles what a render needs last, on another core."""

import atexit
import gc
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np

from scrollrender.kernels.cache import cache_folder, expect_from_elsewhere, is_cache_empty
from scrollrender.kernels.compiling import on_first_compile
from scrollrender.kernels.cores import usable_cores
from scrollrender.output.formats import FORMATS, Output

# The second process ends with the span buffer, soon after the first comes to need it.
AWAITED_MODULE = "scrollrender.compose.compositor"

_formats: set[str] = set()  # The formats that this process is to write.


def share_compiling(outputs: Iterable[Output]) -> None:
    """Start the second process now if no kernel is cached, or else once one is found missing."""
    _formats.update({output.format.name for output in outputs} & FORMATS.keys())
    _start_when_needed()


@cache
def _start_when_needed() -> None:
    if is_cache_empty():
        _start()
    else:
        on_first_compile(_start)


def _start() -> None:
    """Start the second process. If it fails, this one compiles as usual."""
    if usable_cores() == 1 or not cache_folder():
        return
    with suppress(OSError):
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", __name__, *_formats]
        process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
        expect_from_elsewhere(AWAITED_MODULE, lambda: _wait(process))
        atexit.register(_end, process)


def _wait(process: subprocess.Popen[bytes]) -> None:
    """Wait for the second process, and meanwhile compile what a video needs next."""
    if process.poll() is None and any(FORMATS[name].is_video for name in _formats):
        _use_video()
    process.wait()


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def _use_display() -> None:
    from scrollrender.amiga.copper import REGISTER_COUNT, empty_list
    from scrollrender.amiga.display import chunky_lanes, scan_frame
    from scrollrender.amiga.memory import chip_ram

    lanes, registers = chunky_lanes(1, 1, 1), np.zeros(REGISTER_COUNT, np.int64)
    backdrop = np.zeros(1, np.uint32)
    scan_frame(chip_ram(2), empty_list(1), registers, lanes, lanes.view(np.int64), backdrop)


def _use_video() -> None:
    from scrollrender.output.yuv import YuvConverter
    from scrollrender.pixels.frame import Frame

    YuvConverter((4, 4)).convert(Frame(np.zeros((2, 2), np.uint32), scale=2))


def _use_gif() -> None:
    from scrollrender.encode.arrays import encode_arrays

    first, second = np.zeros((2, 4, 4, 3), np.uint8)
    second[0, 0] = second[-1, -1] = 255  # What lies between the corners is left unchanged.
    with tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
        encode_arrays([first, second], [Output(Path(folder, "a.gif"), FORMATS["gif"])], {})


def _use_span_buffer() -> None:
    from scrollrender.amiga.display import chunky_lanes
    from scrollrender.compose.compositor import Compositor
    from scrollrender.compose.culling import DRAWN
    from scrollrender.compose.surfaces import PLAIN, Shape, SurfaceList
    from scrollrender.pixels.colours import WHITE
    from scrollrender.pixels.geometry import Rect

    surfaces = SurfaceList()
    surfaces.add(PLAIN, Shape(Rect(0, 0, 2, 2)), surfaces.swatch(np.full(1, WHITE, np.uint32)))
    Compositor(surfaces.table(), chunky_lanes(0, 1, 1), (2, 2)).compose(np.zeros(1, DRAWN))


def _use_last_kernels(formats: list[str]) -> None:
    """Compile about half of what a first render needs."""
    if "gif" in formats:
        _use_gif()
    else:
        _use_display()
    _use_span_buffer()


if __name__ == "__main__":
    gc.disable()
    _use_last_kernels(sys.argv[1:])
    os._exit(0)  # The render is waiting, and tidying numba away is slow.
