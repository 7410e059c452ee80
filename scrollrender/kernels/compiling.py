"""Marking functions for numba to compile, and reacting when it does."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from scrollrender.kernels.cache import cache_folder
from scrollrender.kernels.numba_private import KERNEL_OPTIONS, SUBROUTINE_OPTIONS, attach_cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels widen what they read before computing, as Python and numba promote small integers
# differently. Widening a constant also keeps numba from compiling a callee again for that value.
wide = cast(Callable[[Any], int], np.int64)


def _compiled(function: Function, **options: Any) -> Function:
    dispatcher = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if not numba.config.DISABLE_JIT and (folder := cache_folder()):
        attach_cache(dispatcher, folder)
    return dispatcher


def kernel(function: Function) -> Function:
    """Compile a function that Python calls."""
    return _compiled(function, **KERNEL_OPTIONS)


def subroutine(function: Function) -> Function:
    """Compile a function that only kernels may call, sparing the time to wrap and optimise it."""
    return _compiled(function, forceinline=True, **SUBROUTINE_OPTIONS)


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, start: Callable[[], object], end: Callable[[], object]) -> None:
        self.start, self.end = start, end

    def on_start(self, _: object) -> None:
        self.start()

    def on_end(self, _: object) -> None:
        self.end()


def on_first_compile(callback: Callable[[], object]) -> None:
    """Call back once if the cache lacks a kernel. Never use this in a host program's process."""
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
