"""Every kind of level file, declared once. Nothing here loads NumPy until a level is read."""

import json
import re
import struct
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from scrollrender.levels.aseprite.chunks import ASEPRITE_SUFFIXES, has_tilemap_layers
from scrollrender.levels.godot.finding import has_tile_cells, instanced_scenes
from scrollrender.levels.ldtk.index import is_ldtk_project, ldtk_excerpts, ldtk_level_names
from scrollrender.levels.ldtk.level_files import ProjectLevel, find_project
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError

# Columns, rows, layers, block width and height, bytes for a cell.
RAW_HEADER = struct.Struct(">HHHHHBx")


class Reader(NamedTuple):
    """One kind of level file: how to recognise it, and which function reads it."""

    function: str  # Its module below `levels`, and its name. It takes the file and `Images`.
    suffixes: tuple[str, ...]  # Files with these endings are always levels.
    settings: tuple[str, ...] = ()  # The settings that the function takes as keywords.
    # Endings that other files have too, and the test that tells a level from those.
    shared_suffixes: tuple[str, ...] = ()
    recognises: Callable[[Path, Sources], bool] = lambda *_: False
    # Returns the names of a file's several levels, or just the one that a name picks.
    level_names: Callable[[Path, Sources, str | None], list[str]] = lambda *_: []
    # Returns, for each of those levels, a copy of the file without the other levels.
    excerpts: Callable[[Path, Sources], dict[str, bytes]] = lambda *_: {}
    # Says what a file is, if it has a level's form but is only a tool of the editor.
    editor_aid: Callable[[Path, Sources], str | None] = lambda *_: None
    backups: str | None = None  # The editor's backup folder, within a folder named as the file.
    # Returns the project and the level's name, for a file that holds one level of a project.
    project: Callable[[Path, Sources], ProjectLevel | None] = lambda *_: None
    # Returns the files that a level is built from, which a search does not count as levels too.
    parts: Callable[[Path, Sources], Iterable[Path]] = lambda *_: ()


def _is_tiled_json(file: Path, sources: Sources) -> bool:
    document = json.loads(sources.read(file)) if file.suffix.lower() == ".json" else None
    return isinstance(document, dict) and {"tilewidth", "layers"} <= document.keys()


def _rule_map(file: Path, sources: Sources) -> str | None:
    is_rules = re.search(rb":\\?/automap-tiles\.tsx", sources.read(file))
    return "an automapping rule map" if is_rules else None


def _is_raw_map(file: Path, sources: Sources) -> bool:
    _, _, layers, width, height, cell_bytes = RAW_HEADER.unpack_from(sources.read(file))
    return layers == 1 and cell_bytes in (1, 2) and width == height in (8, 16, 32)


RAW_MAP = Reader("raw_map.read_raw_map", (), ("tiles",), (".raw",), _is_raw_map)
READERS = (
    Reader(
        "tiled.maps.read_map",
        (".tmx", ".tmj"),
        (),
        (".json", ".xml"),
        _is_tiled_json,
        editor_aid=_rule_map,
    ),
    Reader("tiled.world.read_world", (".world",), ("world",)),
    Reader(
        "ldtk.project.read_project",
        (".ldtk",),
        ("level", "world"),
        (".json",),
        is_ldtk_project,
        level_names=ldtk_level_names,
        excerpts=ldtk_excerpts,
        backups="backups",
    ),
    # A search of a folder skips .ldtkl files, as their project already lists them.
    Reader(
        "ldtk.project.read_level_file", (), ("level", "world"), (".ldtkl",), project=find_project
    ),
    Reader("aseprite_map.read_aseprite_level", (), (), ASEPRITE_SUFFIXES, has_tilemap_layers),
    Reader(
        "godot.level.read_scene", (), (), (".tscn", ".scn"), has_tile_cells, parts=instanced_scenes
    ),
    RAW_MAP,
)
# A picture is a level only if it is named as one. Most are tile sheets or outputs, so READERS,
# by which folders are searched and levels are spared, leaves this reader out.
PICTURE = Reader(
    "picture_level.read_picture_level",
    (
        *(".png", ".apng", ".gif", ".webp", ".jpg", ".jpeg", ".bmp", ".tga", ".tif", ".tiff"),
        *(".pcx", ".ppm", ".qoi", ".svg", ".svgz", ".iff", ".ilbm", ".lbm", ".bm"),
    ),
)


def reader_for(file: Path, sources: Sources) -> Reader | None:
    """Choose a reader by the file's ending, then by its content, and failing that the first."""
    if file.suffix.lower() in PICTURE.suffixes:
        return PICTURE
    readers = readers_by_ending(file)
    if len(readers) > 1:
        readers = [one for one in readers if _recognises(one, file, sources)] or readers
    return next(iter(readers), None)


def readers_by_ending(file: Path) -> list[Reader]:
    suffix = file.suffix.lower()
    return [one for one in READERS if suffix in (*one.suffixes, *one.shared_suffixes)]


def is_level(file: Path, sources: Sources) -> bool:
    return any(_recognises(reader, file, sources) for reader in readers_by_ending(file))


def _recognises(reader: Reader, file: Path, sources: Sources) -> bool:
    try:
        return file.suffix.lower() in reader.suffixes or reader.recognises(file, sources)
    except (ScrollRenderError, ValueError, RecursionError, struct.error):
        return False


def level_names(file: Path, sources: Sources, picked: str | None = None) -> list[str]:
    """Return the names of the file's levels, or an empty list if it is a single level."""
    reader = reader_for(file, sources)
    return reader.level_names(file, sources, picked) if reader else []


def level_excerpts(file: Path, sources: Sources) -> dict[str, bytes]:
    """Return, by name, each level's share of a file that can hold several. Others give none."""
    reader = reader_for(file, sources)
    return reader.excerpts(file, sources) if reader else {}


def project_of(file: Path, sources: Sources) -> ProjectLevel | None:
    """Return the project that lists this file, or None. Reading the file reports why not."""
    try:
        found = (reader.project(file, sources) for reader in readers_by_ending(file))
        return next(filter(None, found), None)
    except ScrollRenderError:
        return None


def parts_of(file: Path, sources: Sources) -> list[Path]:
    """Return the files that this level is built from. Reading it reports any trouble."""
    try:
        return [part for reader in readers_by_ending(file) for part in reader.parts(file, sources)]
    except ScrollRenderError:
        return []


def is_backup_folder(folder: Path) -> bool:
    return any(
        folder.name == reader.backups and Path(f"{folder.parent}{suffix}").exists()
        for reader in READERS
        for suffix in (*reader.suffixes, *reader.shared_suffixes)
    )


# The settings that say how a file is read.
READER_SETTINGS = tuple(dict.fromkeys(name for reader in READERS for name in reader.settings))
