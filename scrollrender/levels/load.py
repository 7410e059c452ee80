"""Reading a level with the reader for its kind."""

import os
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from scrollrender.levels.images import Images
from scrollrender.levels.model import Level
from scrollrender.levels.readers import RAW_MAP, READER_SETTINGS, is_level, reader_for
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.settings.limits import LEVEL_SIDE
from scrollrender.settings.options import Settings


def check_level_file(file: Path, sources: Sources) -> None:
    """Refuse a name that is not that of a readable file."""
    if os.path.isdir(file):  # noqa: PTH112, which never raises.
        levels = (one for one in sorted(file.glob("*")) if is_level(one, sources))
        example = next((f"such as {one}, " for one in levels), "")
        raise ScrollRenderError(
            f"{file}: this is a folder. Name a level in it, {example}or use batch."
        )
    sources.read(file)


def read_level(file: Path, sources: Sources, settings: Settings) -> Level:
    check_level_file(file, sources)
    if not (reader := reader_for(file, sources) or (RAW_MAP if settings.tiles else None)):
        raise ScrollRenderError(
            f"{file}: not a kind of level that can be read. Give a Tiled map (.tmx, .tmj, .world), "
            "an LDtk project (.ldtk, .ldtkl), a Godot scene (.tscn), an Aseprite file, a picture, "
            "or a raw map with --tiles."
        )
    module, _, name = reader.function.rpartition(".")  # Imported late, to keep start-up short.
    read = getattr(import_module(f"scrollrender.levels.{module}"), name)
    level = read(
        file,
        Images(sources, settings.art, skips_missing=settings.missing == "skip"),
        **{key: getattr(settings, key) for key in reader.settings},
    )
    LEVEL_SIDE.check(max(level.size), file)
    if min(level.size) < 1:
        raise ScrollRenderError(f"{file}: the level has no area. Resize it in its editor.")
    ignored = [
        f"{file}: --{key} does not apply here."
        for key in READER_SETTINGS
        if getattr(settings, key) and key not in reader.settings
    ]
    notices = (*level.notices, *sources.notices, *ignored)
    return replace(level, notices=notices, files=tuple(sources.contents))
