"""Fly-throughs of tile levels, scrolled by an emulated Amiga.

The names in `__all__` are the public interface. They load on first use, so that importing the
package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from scrollrender.api import (
        FrameDetails,
        Level,
        ScrollRenderError,
        frames,
        load_level,
        render,
        write,
    )

__version__ = "0.1.0"
__all__ = ["FrameDetails", "Level", "ScrollRenderError", "frames", "load_level", "render", "write"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("scrollrender.api"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
