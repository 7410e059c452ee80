"""The `kernel` decorator: numba compilation with a cache that cannot go stale.

numba checks only a kernel's own file, so an edit to a callee or a constant elsewhere would leave
old machine code in use. Here the cache folder is named by a hash of all code that kernels can see.
numba also trusts whatever it finds there, so each file gets a checksum.
"""

import hashlib
import io
import os
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core import caching, codegen, compiler, event

from scrollrender.messages.notices import notice

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels widen what they read before computing, as Python and numba promote small integers
# differently. Widening a constant also keeps numba from compiling a callee again for that value.
wide = cast(Callable[[Any], int], np.int64)

# Exactly the files that hold a kernel, or a constant or type that one uses. A test keeps it so.
KERNEL_SOURCES = (
    "amiga/blitter.py",
    "amiga/copper.py",
    "amiga/display.py",
    "bake/fragments.py",
    "compose/compositor.py",
    "compose/coverage.py",
    "compose/culling.py",
    "compose/fillers.py",
    "compose/spans.py",
    "compose/surfaces.py",
    "compose/tables.py",
    "compose/texels.py",
    "pixels/geometry.py",
    "kernels/compiling.py",
    "output/yuv.py",
    "pixels/colours.py",
    "pixels/frame.py",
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
)


def _cache_root() -> str:
    return numba.config.CACHE_DIR or platformdirs.user_cache_dir("scrollrender", appauthor=False)


@cache
def _say_unwritable() -> None:
    notice(
        f"cannot write to {_cache_root()}, so every run compiles. "
        "Set NUMBA_CACHE_DIR to a folder with room."
    )


@cache
def cache_folder() -> Path | None:
    """Where this version's machine code is kept, or None if nothing can be written."""
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for source in KERNEL_SOURCES:
        digest.update((Path(__file__).parent.parent / source).read_bytes())
    folder = Path(_cache_root(), f"kernels-{digest.hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        _say_unwritable()
        return None
    return folder


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """A damaged file counts as missing, so it is written again. Pickle ignores the checksum."""

    def save(self, key: object, data: object) -> None:
        super().save(key, (self._source_stamp, key, data))

    def load(self, key: object) -> object:
        # After a failed write or a race, a sound index can point at another signature's code.
        match super().load(key):
            case (stamp, saved_key, data) if (stamp, saved_key) == (self._source_stamp, key):
                return data
        return None

    def _load_index(self) -> object:
        return super()._load_index() if self._is_sound(self._index_path) else {}

    def _load_data(self, name: str) -> object:
        return super()._load_data(name) if self._is_sound(self._data_path(name)) else None

    @staticmethod
    def _is_sound(path: str) -> bool:
        try:
            data = Path(path).read_bytes()
        except OSError:
            return False
        return len(data) > 4 and data[-4:] == _checksum(data[:-4])

    @contextmanager
    def _open_for_write(self, path: str) -> Iterator[io.BytesIO]:
        content = io.BytesIO()
        yield content
        with super()._open_for_write(path) as file:
            file.write(content.getvalue() + _checksum(content.getvalue()))


_expected: dict[str, Callable[[], object]] = {}


def expect_from_elsewhere(module: str, wait: Callable[[], object]) -> None:
    """Another process is compiling this module's kernels, so `wait` before looking for them."""
    _expected[module] = wait


class _KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, except that trouble with it costs time and never a render."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._module = function.__module__
        # numba 0.62 goes by the file's date, so each fresh installation would compile again.
        stamp = hashlib.sha256(Path(function.__code__.co_filename).read_bytes()).digest()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: object, context: object) -> object:
        if wait := _expected.pop(self._module, None):
            wait()
        try:
            # Unlike load_overload(), this does not first import all that only compiling needs.
            return self._load_overload(signature, context)
        except Exception:  # Unpickling can raise anything, as when a class has moved.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        try:
            super().save_overload(signature, compiled)
        except OSError:
            _say_unwritable()


def _cache_in(folder: Path, function: Callable[..., Any]) -> _KernelCache | None:
    # numba reads CACHE_DIR only here, so the host's value can go straight back.
    host_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, os.fspath(folder)
    try:
        found = _KernelCache(function)
    except (OSError, RuntimeError):
        return None
    finally:
        numba.config.CACHE_DIR = host_folder
    # If it cannot write there, numba picks another place, where code could go stale.
    return found if Path(found.cache_path).is_relative_to(folder) else None


def _compiled(function: Function, **options: Any) -> Function:
    # Kernels never allocate. Without the runtime, passing an array costs no reference count.
    dispatcher = numba.njit(
        nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False, **options
    )(function)
    if not numba.config.DISABLE_JIT and (folder := cache_folder()):
        if kernel_cache := _cache_in(folder, function):
            dispatcher._cache = kernel_cache
        else:
            _say_unwritable()
    return dispatcher


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    return _compiled(function)


class _UnoptimisedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Each kernel optimises its own copy anyway."""


class _SubroutineCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> object:
        library = _UnoptimisedLibrary(self.state.targetctx.codegen(), function.__qualname__)
        library.enable_object_caching()
        self.state.library = library
        return super().compile_extra(function)


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels may call, sparing the time to wrap and optimise it."""
    return _compiled(
        function, no_cpython_wrapper=True, forceinline=True, pipeline_class=_SubroutineCompiler
    )


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, start: Callable[[], object], end: Callable[[], object]) -> None:
        self.start, self.end = start, end

    def on_start(self, _: object) -> None:
        self.start()

    def on_end(self, _: object) -> None:
        self.end()


def on_first_compile(callback: Callable[[], object]) -> None:
    """Call back once, if the cache turns out to lack a kernel. For our own processes only."""
    event.register("numba:compile", _Listener(cache(callback), lambda: None))


def take_turns_compiling() -> None:
    """Make sibling processes wait for a kernel that one of them is compiling, and then load it."""
    from filelock import FileLock

    if folder := cache_folder():
        lock = FileLock(folder / "compiling.lock")

        def wait() -> None:
            with suppress(OSError, NotImplementedError):  # Without a lock, each compiles its own.
                lock.acquire()

        event.register("numba:compiler_lock", _Listener(wait, lock.release))
