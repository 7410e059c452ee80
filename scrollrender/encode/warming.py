"""With an empty cache, a second process compiles what a render needs last, on another core."""

import atexit
import gc
import os
import subprocess
import sys
from contextlib import suppress
from functools import cache

import numpy as np

from scrollrender.kernels.cache import cache_folder, expect_from_elsewhere

# The span buffer takes as long to compile as all kernels before it.
AWAITED_MODULE = "scrollrender.compose.compositor"


@cache
def compile_alongside() -> None:
    """Start the second process. If it fails, this one compiles as usual."""
    if os.cpu_count() == 1 or not cache_folder():
        return
    with suppress(OSError):
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", __name__]
        process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
        expect_from_elsewhere(AWAITED_MODULE, process.wait)
        atexit.register(_end, process)


def _end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()


def _use_last_kernels() -> None:
    from scrollrender.amiga.display import chunky_lanes
    from scrollrender.compose.compositor import Compositor
    from scrollrender.compose.culling import DRAWN
    from scrollrender.compose.surfaces import PLAIN, Shape, SurfaceList
    from scrollrender.output.yuv import YuvConverter
    from scrollrender.pixels.colours import WHITE
    from scrollrender.pixels.frame import Frame
    from scrollrender.pixels.geometry import Rect

    white = np.full((2, 2), WHITE, np.uint32)
    YuvConverter((4, 4)).convert(Frame(white, scale=2))
    surfaces = SurfaceList()
    surfaces.add(PLAIN, Shape(Rect(0, 0, 2, 2)), surfaces.swatch(white[0, :1]))
    Compositor(surfaces.table(), chunky_lanes(0, 1, 1), (2, 2)).compose(np.zeros(1, DRAWN))


if __name__ == "__main__":
    gc.disable()
    _use_last_kernels()
    os._exit(0)  # The render is waiting, and tidying numba away is slow.
