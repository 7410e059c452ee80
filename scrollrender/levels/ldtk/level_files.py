"""Finding the project of a level that is saved in a file of its own."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from scrollrender.levels.ldtk.index import list_levels
from scrollrender.levels.nodes import parse_json
from scrollrender.levels.sources import Sources, folded_name
from scrollrender.messages.errors import ScrollRenderError

PROJECT_SUFFIXES = (".ldtk", ".json")


class ProjectLevel(NamedTuple):
    project: Path
    name: str


def find_project(file: Path, sources: Sources) -> ProjectLevel:
    above = file.parent / ".." if file.parent.name in ("", "..") else file.parent.parent
    usual = above / f"{_absolute(file).parent.name}.ldtk"
    damage = None
    for project in _candidates(usual, file.parent, sources):
        try:
            for entry in list_levels(parse_json(sources.read(project), project)):
                if "externalRelPath" in entry.level and _same_file(
                    entry.level.reference("externalRelPath"), file
                ):
                    return ProjectLevel(project, entry.name)
        except ScrollRenderError as error:
            if project == usual and project in sources.contents:
                damage = error
    raise damage or ScrollRenderError(
        f"{file}: no LDtk project lists this level, and it needs one for its tilesets. "
        f"Put its project at {usual}, or name the project and use --level."
    )


def _candidates(usual: Path, own_folder: Path, sources: Sources) -> Iterator[Path]:
    """Yield likely projects, first the one named as the levels' folder, as the editor has it."""
    yield from (usual.with_suffix(suffix) for suffix in PROJECT_SUFFIXES)
    for folder in (usual.parent, own_folder):
        with suppress(ScrollRenderError):
            names = sources.names_in(folder)
            for suffix in PROJECT_SUFFIXES:
                yield from (folder / name for name in names if name.lower().endswith(suffix))


def _absolute(path: Path) -> Path:
    return Path(os.path.abspath(path))  # noqa: PTH100, as the file may be only in a commit.


def _same_file(one: Path, other: Path) -> bool:
    return folded_name(str(_absolute(one))) == folded_name(str(_absolute(other)))
