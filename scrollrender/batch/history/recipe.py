"""What one level is rendered from, in a form that can be hashed, stored and replayed."""

import hashlib
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.batch.finding.inputs import absolute, real
from scrollrender.batch.finding.level_search import BatchLevel
from scrollrender.levels.readers import READER_SETTINGS, project_of, reader_for
from scrollrender.script.beside import WHOLE_WORLD, is_film, script_beside
from scrollrender.settings.options import SETTINGS


class Recipe(NamedTuple):
    """A level's file, script and settings, as JSON values. Paths start at the level's folder."""

    file: str
    script_file: str | None
    script_text: str | None
    settings: dict[str, Any]  # The settings as the user typed them.

    @property
    def leaves_path_to_tool(self) -> bool:
        return self.script_file is None and self.script_text in (None, "tour", "showcase")


def recipe_for(
    batch_level: BatchLevel,
    script: Path | str | None,
    flags: Mapping[str, Any],
    beside: Callable[[Path, str | None], Path | None] = script_beside,
) -> Recipe:
    folder = batch_level.file.parent
    # A folder may mix formats, so each level gets only the settings that its reader takes.
    reader = reader_for(batch_level.file, batch_level.sources())
    foreign = set(READER_SETTINGS) - set(reader.settings if reader else ()) | {"level"}
    settings = {
        name: with_paths(name, value, lambda path: relative_name(path, folder))
        for name, value in flags.items()
        if value is not None and name not in foreign
    }
    if batch_level.level:
        settings["level"] = batch_level.level
    if is_film(batch_level.file):
        return Recipe(batch_level.file.name, None, None, settings)
    if script is None:
        home = project_of(batch_level.file, batch_level.sources()) or (
            batch_level.file,
            WHOLE_WORLD if settings.get("world") else batch_level.level,
        )
        script = beside(*home)
    if isinstance(script, Path):
        return Recipe(batch_level.file.name, relative_name(script, folder), None, settings)
    return Recipe(batch_level.file.name, None, script, settings)


def with_paths(setting: str, value: Any, change: Callable[[Any], Any]) -> Any:
    form = SETTINGS[setting].form
    if not form.names_files:
        return value
    return list(map(change, value)) if form.repeats else change(value)


def relative_name(path: Path, folder: Path) -> str:
    """Return the path as seen from the folder. Each .. stays, as links may lie on the way."""
    if path.is_relative_to(folder) and path.is_absolute() == folder.is_absolute():
        return path.relative_to(folder).as_posix()
    if absolute(path).drive != absolute(folder).drive:
        return absolute(path).as_posix()
    name = os.path.relpath(path, folder)
    if os.path.realpath(folder / name) != os.path.realpath(path):
        # From a linked folder, .. leads to the parent of the link's target.
        name = os.path.relpath(real(path), os.path.realpath(folder))
    return Path(name).as_posix()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
