"""Choosing the name of an output that the user has not named."""

import os
import re
from itertools import count
from pathlib import Path

LONGEST_STEM = 100


def free_name(stem: str, ending: str) -> Path:
    """Return STEM.ENDING in the working folder, or STEM-2.ENDING and so on if that is taken."""
    # A % would read as the number of a frame, and the other signs cannot be in every file name.
    stem = re.sub(r'[\x00-\x1f/\\:*?"<>|%]', "_", stem)[:LONGEST_STEM]
    taken = {name.casefold() for name in os.listdir()}  # noqa: PTH208, as only names are needed.
    names = (
        f"{stem}.{ending}" if number == 1 else f"{stem}-{number}.{ending}" for number in count(1)
    )
    return Path(next(name for name in names if name.casefold() not in taken))
