"""The small files that the preview keeps from one run to the next, for this user alone."""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import platformdirs

from scrollrender.files.staging import write_file
from scrollrender.messages.errors import writing


def kept_file(kind: str, *about: Path) -> Path:
    """Return the file of this kind that belongs to these files of the user's."""
    paths = b"\0".join(os.fsencode(os.path.realpath(one)) for one in about)
    folder = platformdirs.user_state_path("scrollrender", appauthor=False) / "previews"
    return folder / f"{hashlib.sha256(paths).hexdigest()[:24]}.{kind}.json"


def read_kept(file: Path) -> dict[str, Any] | None:
    try:
        return dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def keep(file: Path, fields: Mapping[str, Any]) -> None:
    with writing(file.parent):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_file(file, json.dumps(fields).encode())
