"""Chip RAM, and the register files that sit beside it."""

from typing import Any

import numpy as np

from scrollrender.pixels.arrays import Words

# A NumPy record, whose fields kernels read and write as attributes.
Registers = Any


class _Record(np.void):  # type: ignore[misc]
    """A record with attributes. Unlike np.record, it runs no Python when passed to a kernel."""

    def __getattr__(self, name: str) -> Any:
        if name not in (self.dtype.names or ()):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: int) -> None:
        self[name] = value


def chip_ram(size_bytes: int) -> Words:
    """Return zeroed chip RAM, its size rounded up to a power of two.

    As in Agnus, address bits above the memory's size are not wired: every access is masked, so no
    register value can reach outside the array. Pages that are never touched cost nothing.
    """
    return np.zeros(1 << (size_bytes // 2).bit_length(), np.uint16)


def register_file(names: str) -> np.dtype[np.void]:
    """Return the type of a record that has a whole number for each of these names."""
    return np.dtype((_Record, [(name, np.int64) for name in names.split()]))


def cleared(registers: np.dtype[np.void]) -> Registers:
    """Return a record of this type with every field zero."""
    return np.zeros(1, registers)[0]
