"""The files that no output may replace, whoever named it: inputs, levels and their parts."""

import html
import json
import os
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from scrollrender.levels.godot.paths import PROJECT_FILE, named_file, project_file
from scrollrender.levels.godot.uids import declared_uid
from scrollrender.levels.readers import is_level
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError, UsageError

PICTURES = (".png", ".apng", ".gif", ".webp", ".jpg", ".jpeg", ".bmp", ".iff")
# Editors' files of text, which may name pictures and each other.
GODOT_DOCUMENTS = (".tscn", ".tres", ".godot")
DOCUMENTS = (
    *(".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world", ".ldtk", ".ldtkl"),
    *GODOT_DOCUMENTS,
)
MOST_ENTRIES = 20_000
SHARED_ENDINGS = (".json", ".xml")
OTHER_WORK = (".scroll", ".aseprite", ".ase", ".scn", ".res", ".gd", ".import")

# These are searched for, not parsed, so that a level with a conflict marker is spared too.
_EDITORS_WORDS = re.compile(
    rb'"(?:tilewidth|__header__|layerInstances)"\s*:|<(?:map|tileset|template)[\s>]'
)
_XML_REFERENCE = re.compile(rb'\b(?:source|template)="([^"]+)"')
_JSON_REFERENCE = re.compile(rb'"(?:image|source|template|relPath|bgRelPath)"\s*:\s*("[^"]+")')
# Two patterns that each start with plain text are far quicker than one with a choice.
_GODOT_PATHS = re.compile(rb'path="([^"]+)"'), re.compile(rb'"(res://[^"]+)"')
_GODOT_UID = re.compile(rb'"(uid://\w+)"')


def refuse_to_overwrite(level: Path, its_files: Iterable[Path], outputs: Iterable[Path]) -> None:
    """Raise if an output that the user named is an input, a level, or a level's sheet."""
    outputs = list(outputs)
    refuse_inputs(level, its_files, outputs)
    refuse_levels(outputs, [level])


def refuse_inputs(level: Path, its_files: Iterable[Path], outputs: Iterable[Path]) -> None:
    inputs = set(map(file_key, its_files))
    for output in outputs:
        if file_key(output) in inputs:
            raise in_use(output, level)


def refuse_levels(outputs: Iterable[Path], levels: Iterable[Path] = ()) -> None:
    """Raise if an output is an editor's file, or a sheet of these levels or their neighbours."""
    existing = [output for output in outputs if os.path.isfile(output)]  # noqa: PTH113, as Path's own test can raise.
    for output in filter(is_authored, existing):
        raise UsageError(
            f"{output}: this is a level, a tileset or a script, so it is not replaced. "
            "Write somewhere else."
        )
    for output, level in sheet_users(existing, levels).items():
        raise in_use(output, level)


def in_use(output: Path, level: Path) -> UsageError:
    return UsageError(f"{output}: the level {level} uses this file. Write somewhere else.")


def file_key(file: Path) -> str:
    """Return one spelling for all names of a file, even on a disk that ignores letter case."""
    return os.path.realpath(file).casefold()


def is_authored(file: Path) -> bool:
    """Return whether the file is a level, a tileset, a template or a script."""
    real = Path(os.path.realpath(file))
    endings = {file.suffix.lower(), real.suffix.lower()}
    if endings & {*DOCUMENTS, *OTHER_WORK}:
        return True
    return bool(_document(real)) or is_level(real, Sources())


def sheet_users(files: Iterable[Path], levels: Iterable[Path]) -> dict[Path, Path]:
    """Return, for each picture among the files that a level or tileset names, which one does.

    The search starts beside the levels, beside the pictures, and in the tree around the pictures.
    It also takes in the Godot project that a picture lies in.
    """
    pictures = {file_key(file): file for file in files if file.suffix.lower() in PICTURES}
    if not pictures:
        return {}
    folders = {file.parent for file in (*levels, *pictures.values())}
    above = {Path(os.path.normpath(file.parent / "..")) for file in pictures.values()}
    waiting = sorted(file for folder in folders | above for file in folder.glob("*.*"))
    sources = Sources()
    # Many files share a folder, and many levels name the same sheet.
    root_above = cache(partial(_godot_root, sources=sources))
    key_of = cache(file_key)
    roots = {root for file in pictures.values() if (root := root_above(file.parent))}
    waiting += [file for top in sorted(above | roots | {Path()}) for file in _documents_below(top)]
    by_uid = {uid: file for file in pictures.values() if (uid := declared_uid(file, sources))}
    seen = set()
    users: dict[Path, Path] = {}
    while waiting:
        document = waiting.pop()
        if document.suffix.lower() in (*DOCUMENTS, *SHARED_ENDINGS):
            if key_of(document) in seen:
                continue
            seen.add(key_of(document))
            for named in _references(document, by_uid, root_above):
                waiting.append(named)
                if picture := pictures.get(key_of(named)):
                    users.setdefault(picture, document)
    return users


def _documents_below(top: Path) -> Iterator[Path]:
    """Yield the editors' files in a tree, nearest first. A huge tree is searched only in part."""
    folders = deque([top])
    count = 0
    while folders and count < MOST_ENTRIES:
        with suppress(OSError), os.scandir(folders.popleft()) as entries:
            for entry in entries:
                count += 1
                if entry.name.lower().endswith(DOCUMENTS):
                    yield Path(entry.path)
                elif entry.is_dir(follow_symlinks=False) and not entry.name.startswith("."):
                    folders.append(Path(entry.path))


def _document(file: Path) -> bytes:
    """Return the text of an editor's file, and nothing for any other file."""
    ending = file.suffix.lower()
    with suppress(OSError):
        if ending in (*DOCUMENTS, *SHARED_ENDINGS) and file.is_file():
            data = file.read_bytes()
            if ending in DOCUMENTS or _EDITORS_WORDS.search(data):
                return data
    return b""


def _godot_root(folder: Path, sources: Sources) -> Path | None:
    with suppress(ScrollRenderError):
        if project := project_file(folder / PROJECT_FILE, sources):
            return project.parent
    return None


def _references(
    document: Path, by_uid: Mapping[str, Path], root_above: Callable[[Path], Path | None]
) -> Iterable[Path]:
    data = _document(document)
    if document.suffix.lower() in GODOT_DOCUMENTS:
        root = root_above(document.parent) or document.parent
        found = (path for pattern in _GODOT_PATHS for path in pattern.findall(data))
        paths = {path.decode(errors="replace") for path in found}
        uids = by_uid.keys() & map(bytes.decode, _GODOT_UID.findall(data))
        by_path = [named_file(path, document, root) for path in paths if path.isprintable()]
        return [*by_path, *(by_uid[uid] for uid in uids)]
    names = {html.unescape(name.decode(errors="replace")) for name in _XML_REFERENCE.findall(data)}
    for quoted in set(_JSON_REFERENCE.findall(data)):
        with suppress(ValueError):
            names.add(json.loads(quoted))
    return (document.parent / name for name in names if name.isprintable())
