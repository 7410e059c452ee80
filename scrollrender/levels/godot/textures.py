"""Godot's textures as pictures."""

from pathlib import Path
from typing import Any

import numpy as np

from scrollrender.levels.godot.import_options import import_nouns
from scrollrender.levels.godot.project import External, Project
from scrollrender.levels.godot.properties import WHITE, Four
from scrollrender.levels.godot.uids import TEXT_SUFFIXES
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.rgba import channels, from_channels
from scrollrender.settings.limits import IMAGE_PIXELS, NESTING

RESOURCE_SUFFIXES = (*TEXT_SUFFIXES, ".res", ".atlastex", ".tex", ".ctex", ".stex")
NOTHING = Picture.solid(0, 1, 1)


class Textures:
    """Equal requests give the same Picture, so that a thousand coins share their pixels."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._pictures: dict[Any, Picture | None] = {}
        self._import_nouns: dict[Path, list[str]] = {}

    def picture(self, value: Any, depth: int = 0) -> Picture | None:
        """Return a texture's picture, or None if only the engine can make it."""
        if isinstance(value, External):
            file = self.project.file_of(value)
            if file.suffix.lower() not in RESOURCE_SUFFIXES:
                return self._imported(value, file)
        if not (texture := self.project.resource(value)):
            return None
        NESTING.check(depth, texture.type.file)
        if texture.kind == "CanvasTexture":
            return self.picture(texture.value("diffuse_texture"), depth + 1)
        if texture.kind != "AtlasTexture":
            self.project.omitted["generated texture"] += 1
            return None
        # This is asked for every time, since an omission counts for each node that meets it.
        atlas = self.picture(texture.value("atlas"), depth + 1)
        if texture not in self._pictures:
            self._pictures[texture] = atlas and _padded_region(
                atlas, texture.four("region"), texture.four("margin"), texture.type.file
            )
        return self._pictures[texture]

    def _imported(self, external: External, file: Path) -> Picture:
        images = self.project.images
        picture = images.read(file, f"{external.path.file}:{external.path.line}")
        # Only a uid has made the .import file one of the level's. Reading any other would leave a
        # level partly checked against a commit, in a project that keeps such files out of git.
        if external.uid:
            if file not in self._import_nouns:
                self._import_nouns[file] = import_nouns(file, picture, images.sources)
            self.project.omitted.update(self._import_nouns[file])
        return picture

    def region(self, picture: Picture, area: Rect, subject: Path, *, wraps: bool) -> Picture:
        """Return a part of a picture. Past its edge, it `wraps` round, or its last pixels go on."""
        if (key := (picture, area, wraps)) not in self._pictures:
            IMAGE_PIXELS.check(area.width * area.height, subject)
            columns, rows = np.arange(area.left, area.right), np.arange(area.top, area.bottom)
            if wraps:
                columns, rows = columns % picture.width, rows % picture.height
            self._pictures[key] = picture.sampled(columns, rows)
        return self._pictures[key] or NOTHING

    def tinted(self, picture: Picture, tint: Four) -> Picture:
        if tint == WHITE:
            return picture
        if (key := (picture, tint)) not in self._pictures:
            tinted = (channels(picture.colours()) * np.array(tint) + 0.5).clip(0, 255)
            self._pictures[key] = Picture(from_channels(tinted))
        return self._pictures[key] or NOTHING


def _padded_region(atlas: Picture, region: Four, margin: Four, file: Path) -> Picture | None:
    x, y, width, height = map(int, region)
    width, height = width or atlas.width, height or atlas.height
    left, top, more_width, more_height = map(int, margin)
    if min(width, height, width + more_width, height + more_height) < 1:
        return None
    IMAGE_PIXELS.check((width + more_width) * (height + more_height), file)
    columns = np.arange(width + more_width) - left + x
    rows = np.arange(height + more_height) - top + y
    inside = np.outer(
        (rows >= max(y, 0)) & (rows < min(y + height, atlas.height)),
        (columns >= max(x, 0)) & (columns < min(x + width, atlas.width)),
    )
    picture = atlas.sampled(columns, rows)
    return picture if inside.all() else Picture(picture.colours()).masked(inside)
