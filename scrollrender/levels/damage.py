"""Recognising a level file that is empty, an LFS pointer, or left in a merge conflict."""

import re
from pathlib import Path

from scrollrender.levels.nodes import require_content
from scrollrender.messages.errors import ScrollRenderError

_CONFLICT_MARKER = re.compile(rb"^(?:\xef\xbb\xbf)?(?:<{7}|>{7})(?: |\r?$)", re.MULTILINE)
# The keys that a Tiled map has in JSON, and those of an LDtk project.
_LEVEL_KEYS = ((b'"tilewidth"', b'"layers"'), (b'"defs"', b'"levels"', b'"tilesets"'))


def damage_in(data: bytes, file: Path) -> str | None:
    """Return the message for a file that is empty, an LFS pointer, or left in a merge conflict."""
    try:
        require_content(data, file)
    except ScrollRenderError as error:
        return str(error)
    # The plain search comes first, as it is far quicker on a large file.
    if (b"<" * 7 in data or b">" * 7 in data) and (marker := _CONFLICT_MARKER.search(data)):
        line = data.count(b"\n", 0, marker.start()) + 1
        return f"{file}:{line}: this is a merge conflict marker. Resolve the conflict."
    return None


def is_placeholder(data: bytes, file: Path) -> bool:
    """Tell whether the file is empty or an LFS pointer, and so could stand for anything."""
    try:
        require_content(data, file)
    except ScrollRenderError:
        return True
    return False


def is_level_in_conflict(data: bytes, file: Path) -> bool:
    """Tell whether the file is plainly Tiled's or LDtk's JSON, with a conflict marker in it."""
    has_keys = any(all(key in data for key in keys) for keys in _LEVEL_KEYS)
    return has_keys and damage_in(data, file) is not None
