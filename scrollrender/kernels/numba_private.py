"""Every use of numba's private classes, attributes and options.

They may change in any minor version, so pyproject.toml caps numba at the tested one. Run
`make test test-kernels` before raising that cap.
"""

import hashlib
import io
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, codegen, compiler

from scrollrender.kernels.cache import say_unwritable, wait_if_expected


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(4)


class _CheckedFiles(caching.IndexDataCacheFile):  # type: ignore[misc]
    """Cache files that end in a checksum, which pickle ignores. Damaged ones count as missing."""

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


class _KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, except that trouble with it costs time and never a render."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._module = function.__module__
        # numba 0.62 goes by the file's date, so each fresh installation would compile again.
        stamp = hashlib.sha256(Path(function.__code__.co_filename).read_bytes()).digest()
        self._cache_file = _CheckedFiles(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: object, context: object) -> object:
        wait_if_expected(self._module)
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
            say_unwritable()


def attach_cache(dispatcher: Any, folder: Path) -> None:
    """Make a numba function keep its machine code in this folder, or nowhere."""
    # numba reads CACHE_DIR only here, so the host's value can go straight back.
    host_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, os.fspath(folder)
    try:
        found = _KernelCache(dispatcher.py_func)
    except (OSError, RuntimeError):
        say_unwritable()
        return
    finally:
        numba.config.CACHE_DIR = host_folder
    # If it cannot write there, numba picks another folder, where code could go stale.
    if Path(found.cache_path).is_relative_to(folder):
        dispatcher._cache = found
    else:
        say_unwritable()


class _UnoptimisedLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Skip this step, since each kernel optimises its own copy of a subroutine."""


class _SubroutineCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> object:
        library = _UnoptimisedLibrary(self.state.targetctx.codegen(), function.__qualname__)
        library.enable_object_caching()
        self.state.library = library
        return super().compile_extra(function)


# Kernels never allocate. Without the runtime, passing an array costs no reference count.
KERNEL_OPTIONS = {"no_cfunc_wrapper": True, "_nrt": False}
SUBROUTINE_OPTIONS = {
    **KERNEL_OPTIONS,
    "no_cpython_wrapper": True,
    "pipeline_class": _SubroutineCompiler,
}
