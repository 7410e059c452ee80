"""The folder that keeps the kernels' machine code.

numba checks only a kernel's own file, so an edit to a callee or a constant elsewhere would leave
old machine code in use. So the folder is named by a hash of all the code that kernels can see.
"""

import hashlib
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numba
import platformdirs

from scrollrender.messages.notices import notice

# These are the files that hold a kernel, or a constant or type that one uses. A test checks it.
KERNEL_SOURCES = (
    "amiga/blitter.py",
    "amiga/copper.py",
    "amiga/display.py",
    "bake/fragments.py",
    "compose/backmost.py",
    "compose/compositor.py",
    "compose/coverage.py",
    "compose/culling.py",
    "compose/fillers.py",
    "compose/spans.py",
    "compose/surfaces.py",
    "compose/tables.py",
    "compose/texels.py",
    "kernels/compiling.py",
    "kernels/numba_private.py",
    "output/lzw.py",
    "output/yuv.py",
    "pixels/colours.py",
    "pixels/frame.py",
    "pixels/geometry.py",
    "pixels/indexing.py",
    "pixels/mixing.py",
    "rendering/stretching.py",
    "scrollers/bitmap.py",
    "scrollers/bobs.py",
    "scrollers/context.py",
    "scrollers/screen.py",
    "scrollers/xlimited.py",
    "scrollers/xunlimited.py",
    "scrollers/xylimited.py",
    "scrollers/yunlimited2.py",
    "wayfinding/searching.py",
)


def _cache_root() -> str:
    return numba.config.CACHE_DIR or platformdirs.user_cache_dir("scrollrender", appauthor=False)


@cache
def say_unwritable() -> None:
    """Give one notice that the cache cannot be written."""
    notice(
        f"cannot write to {_cache_root()}, so every run compiles. "
        "Set NUMBA_CACHE_DIR to a folder with room."
    )


@cache
def cache_folder() -> Path | None:
    """Return the folder for this version's machine code, or None if it cannot be written."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in KERNEL_SOURCES:
        digest.update((Path(__file__).parent.parent / source).read_bytes())
    folder = Path(_cache_root(), f"kernels-{digest.hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        say_unwritable()
        return None
    return folder


def is_cache_empty() -> bool:
    """Say whether every kernel has yet to be compiled into the cache."""
    if numba.config.DISABLE_JIT or not (folder := cache_folder()):
        return False
    return not any(folder.glob("*/*"))


_waits: dict[str, Callable[[], object]] = {}


def expect_from_elsewhere(module: str, wait: Callable[[], object]) -> None:
    """Note that another process is compiling this module's kernels, until `wait` returns."""
    _waits[module] = wait


def wait_if_expected(module: str) -> None:
    """Wait for any process that is compiling this module's kernels into the cache."""
    if wait := _waits.pop(module, None):
        wait()
