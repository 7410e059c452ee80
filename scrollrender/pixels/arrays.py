"""Names for the kinds of NumPy array that pass between the packages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Colours = NDArray[np.uint32]
Words = NDArray[np.uint16]
Ints = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Records = Any  # Rows with named fields, which NumPy's stubs cannot describe.


def record_type(names: str) -> np.dtype[Any]:
    """Return the type of a row of whole numbers, which kernels read and write by name."""
    return np.dtype((np.record, [(name, np.int64) for name in names.split()]))
