"""Telling which scenes are levels. Scenes are searched, not parsed, so a damaged one counts too."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from scrollrender.levels.godot.paths import named_file, project_file
from scrollrender.levels.godot.uids import file_for
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError

# An empty TileMapLayer may keep the two bytes that give its format, as numbers or as base64.
_CELLS = re.compile(rb'tile_(?:map_)?data *= *\w+Array\(\s*(?:"[^"]{5}|(?:-?\d+\s*,\s*){2})')
_RESOURCE = re.compile(rb"\[ext_resource (.*)")
_FIELD = re.compile(rb'(\w+)=(?:"([^"]*)"|(\d+))')
_INSTANCE = re.compile(rb'instance=ExtResource\(\s*"?([^"\s)]+)')


def has_tile_cells(scene: Path, sources: Sources) -> bool:
    """Say whether the scene has cells of its own, or in a scene that it instances."""
    if _CELLS.search(sources.read(scene)):
        return True
    return any(_CELLS.search(_text(part, sources)) for part in instanced_scenes(scene, sources))


def instanced_scenes(scene: Path, sources: Sources) -> Iterator[Path]:
    """Yield each scene that this one instances or inherits, at any depth."""
    if not (project := project_file(scene, sources)):
        return
    seen, waiting = {scene}, [scene]
    while waiting:
        for part in _instanced_in(waiting.pop(), project.parent, sources):
            if part not in seen:
                seen.add(part)
                waiting.append(part)
                yield part


def _instanced_in(scene: Path, root: Path, sources: Sources) -> Iterator[Path]:
    text = _text(scene, sources)
    instanced = set(_INSTANCE.findall(text))
    for line in _RESOURCE.findall(text):
        fields = {key: quoted or number for key, quoted, number in _FIELD.findall(line)}
        if fields.get(b"id") in instanced:
            path, uid = (fields.get(key, b"").decode(errors="replace") for key in (b"path", b"uid"))
            named = named_file(path, scene, root)
            yield file_for(uid, named, root, sources) if uid else named


def _text(scene: Path, sources: Sources) -> bytes:
    with suppress(ScrollRenderError):  # Reading the level reports it.
        return sources.read(scene)
    return b""
