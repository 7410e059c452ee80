"""Listing a project's levels. No pictures are read, so a batch can list them quickly."""

import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from scrollrender.levels.nodes import Node, parse_json
from scrollrender.levels.sources import Sources
from scrollrender.messages.wording import suggest


class ListedLevel(NamedTuple):
    name: str  # Unique in the project: World/Level where two worlds use one identifier.
    world: Node
    level: Node


def list_levels(project: Node) -> list[ListedLevel]:
    worlds = project.children("worlds") or [project]
    found = [(world, level) for world in worlds for level in world.children("levels")]
    if not found:
        raise project.error("the project has no levels", "Add one in LDtk.")
    uses = Counter(level.text("identifier") for _, level in found)
    return [
        ListedLevel(
            name if uses[name] == 1 else f"{world.text('identifier', 'World')}/{name}", world, level
        )
        for world, level in found
        for name in [level.text("identifier")]
    ]


def find_level(project: Node, entries: list[ListedLevel], name: str) -> ListedLevel:
    """Find a level by its name or as World/Level. A world's name finds its first level."""

    def spellings(entry: ListedLevel) -> tuple[str, ...]:
        world, level = entry.world.text("identifier", ""), entry.level.text("identifier")
        return entry.name, f"{world}/{level}", world

    for fold in (str, str.casefold):
        for rank in range(3):
            for entry in entries:
                if fold(spellings(entry)[rank]) == fold(name):
                    return entry
    names = [entry.name for entry in entries]
    raise project.error(f"there is no level {name!r}", suggest(name, names))


def is_ldtk_project(file: Path, sources: Sources) -> bool:
    data = sources.read(file)
    document = json.loads(data) if b'"defs"' in data else None  # Other JSON is not parsed.
    return (
        isinstance(document, dict)
        and isinstance(document.get("defs"), dict)
        and not document.keys().isdisjoint(("levels", "worlds"))
    )


def ldtk_level_names(file: Path, sources: Sources, picked: str | None) -> list[str]:
    project = parse_json(sources.read(file), file)
    entries = list_levels(project)
    if picked:
        return [find_level(project, entries, picked).name]
    return list(dict.fromkeys(entry.name for entry in entries))


def ldtk_excerpts(file: Path, sources: Sources) -> dict[str, bytes]:
    """Return a copy of the project for each level, in which the others are only names.

    The other levels keep their positions in the list, so that messages stay the same.
    """
    project = parse_json(sources.read(file), file)
    entries = list_levels(project)
    whole = {id(entry): dict(entry.level.data) for entry in entries}

    def reduce(entry: ListedLevel) -> None:
        entry.level.data.clear()
        entry.level.data["identifier"] = whole[id(entry)]["identifier"]

    for key in ("nextUid", "toc"):  # They change with every other level.
        project.data.pop(key, None)
    for entry in entries:
        reduce(entry)
    excerpts: dict[str, bytes] = {}
    for entry in entries:
        entry.level.data.update(whole[id(entry)])
        excerpts.setdefault(entry.name, json.dumps(project.data, separators=(",", ":")).encode())
        reduce(entry)
    return excerpts
