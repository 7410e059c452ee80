"""Following one level of an LDtk project, which may have been renamed or moved in its list."""

from pathlib import Path
from typing import NamedTuple

from scrollrender.levels.ldtk.index import ListedLevel, find_level, list_levels
from scrollrender.levels.nodes import parse_json
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.settings.options import Settings

NO_UID = -1


class LevelIdentity(NamedTuple):
    name: str
    uid: int


def identity_of(file: Path, sources: Sources, settings: Settings) -> LevelIdentity | None:
    """Return the chosen level's identity, if it is one level of a project that can be read."""
    if file.suffix.lower() != ".ldtk" or settings.world:
        return None
    try:
        project = parse_json(sources.read(file), file)
        entries = list_levels(project)
        chosen = find_level(project, entries, settings.level) if settings.level else entries[0]
        return LevelIdentity(chosen.name, _uid(chosen))
    except ScrollRenderError:  # Reading the level reports it.
        return None


def name_in(identity: LevelIdentity, file: Path, sources: Sources) -> str | None:
    """Return the level's name in this version of its project, or None if it is not there."""
    try:
        entries = list_levels(parse_json(sources.read(file), file))
        names = [one.name for one in entries if _uid(one) == identity.uid != NO_UID]
    except ScrollRenderError:  # Reading the level reports it.
        return identity.name
    names += [one.name for one in entries if one.name == identity.name]
    return next(iter(names), None)


def _uid(entry: ListedLevel) -> int:
    return entry.level.integer("uid", NO_UID)
