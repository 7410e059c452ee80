"""A film's levels: two at hand, and the others put away in a temporary file."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Callable, Hashable
from functools import cache, cached_property
from typing import IO

from scrollrender.levels.model import Level
from scrollrender.messages.errors import writing
from scrollrender.output.music import check_music

AT_HAND = 2  # A dissolve shows two levels at once.


class Shelf:
    """It loads each level once, and keeps a long film from taking more memory than a short one."""

    def __init__(self) -> None:
        self._at_hand: dict[Hashable, Level] = {}  # The latest comes last.
        self._offsets: dict[Hashable, int] = {}
        self.check_sound = cache(check_music)  # Each check starts ffmpeg.

    def level(self, key: Hashable, load: Callable[[], Level] | None = None) -> Level:
        """Return the level of this key. `load` is called if it is new."""
        if (level := self._at_hand.pop(key, None)) is None:
            self._make_room()
            level = load() if load and key not in self._offsets else self._fetch(key)
        self._at_hand[key] = level
        return level

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115, as it lives as long as the shelf.
        weakref.finalize(self, file.close)
        return file

    def _make_room(self) -> None:
        while len(self._at_hand) >= AT_HAND:
            key = next(iter(self._at_hand))
            level = self._at_hand.pop(key)
            if key not in self._offsets:
                with writing(tempfile.gettempdir()):
                    self._offsets[key] = self._file.seek(0, os.SEEK_END)
                    pickle.dump(level, self._file, pickle.HIGHEST_PROTOCOL)

    def _fetch(self, key: Hashable) -> Level:
        self._file.seek(self._offsets[key])
        return pickle.load(self._file)
