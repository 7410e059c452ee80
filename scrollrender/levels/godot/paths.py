"""Where a Godot project starts, and which file a path in it names."""

import os
from pathlib import Path

from scrollrender.levels.sources import MissingFile, Sources, beside

PROJECT_FILE = "project.godot"
RES = "res://"


def project_file(file: Path, sources: Sources) -> Path | None:
    """Return the project.godot in the file's folder, or in the nearest one above it."""
    for steps in range(len(file.absolute().parents)):
        candidate = Path(os.path.normpath(file.parent.joinpath(*[".."] * steps, PROJECT_FILE)))
        try:
            sources.read(candidate)
        except MissingFile:
            continue
        return candidate
    return None


def named_file(written: str, document: Path, root: Path) -> Path:
    """Return the file that a scene or a resource means by this path."""
    if written.startswith(RES):
        return root / written.removeprefix(RES)
    return Path(os.path.normpath(beside(document, written)))
