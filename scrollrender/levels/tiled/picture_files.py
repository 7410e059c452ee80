"""The picture of a tileset, a tile or an image layer: a file, embedded data or another map."""

import base64
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from scrollrender.levels.images import Images, decode_image
from scrollrender.levels.model import Fault, FaultyArt, Level
from scrollrender.levels.nodes import Node
from scrollrender.levels.pictures import Picture
from scrollrender.levels.sources import MissingFile
from scrollrender.levels.tiled.painting import paint_map
from scrollrender.messages.errors import ScrollRenderError

MAP_SUFFIXES = (".tmx", ".tmj", ".json")
MOST_NESTED_MAPS = 8


class Art(NamedTuple):
    picture: Picture
    faults: tuple[Fault, ...] = ()  # The faults of a map that was painted as this picture.


@contextmanager
def errors_as_faults() -> Iterator[None]:
    """Turn any error into `FaultyArt`, so that only a layer that is shown fails."""
    try:
        yield
    except FaultyArt:
        raise
    except MissingFile as error:
        raise FaultyArt(Fault.missing(error.problem, error.remedy)) from error
    except ScrollRenderError as error:
        raise FaultyArt(Fault(str(error))) from error


class PictureFiles:
    """A reader of the pictures that Tiled's files name. A map used as one is painted once."""

    def __init__(
        self, images: Images, open_map: Callable[[Path, "PictureFiles", object], Level]
    ) -> None:
        self.images, self._open_map = images, open_map
        self._being_painted: list[str] = []
        self._painted: dict[str, Art | Fault] = {}

    @property
    def is_painting(self) -> bool:
        return bool(self._being_painted)

    def read(self, node: Node) -> Art | None:
        """Return the node's picture, or None if it names none. A bad one raises `FaultyArt`."""
        with errors_as_faults():
            key = node.colour("transparentcolor")
            if "imagedata" in node:
                return Art(_embedded(node).keyed(key))
            if not node.text("image", ""):
                return None
            if (file := node.reference("image")).suffix.lower() not in MAP_SUFFIXES:
                return Art(self.images.read(file, node, key))
            picture, faults = self._map(self.images.find(file, node), node)
            return Art(picture.keyed(key), faults)

    def _map(self, file: Path, user: Node) -> Art:
        name = os.path.normpath(file)
        if name in self._being_painted or len(self._being_painted) >= MOST_NESTED_MAPS:
            raise user.error(
                f"{file} is a picture within itself, or within {MOST_NESTED_MAPS} other maps",
                "Export it as an image in Tiled, and use that.",
            )
        if name not in self._painted:
            self._being_painted.append(name)
            try:
                with errors_as_faults():
                    self._painted[name] = self._paint(file, user)
            except FaultyArt as error:
                self._painted[name] = error.fault
            finally:
                self._being_painted.pop()
        if isinstance(art := self._painted[name], Fault):
            raise FaultyArt(art)
        return art

    def _paint(self, file: Path, user: Node) -> Art:
        level = self._open_map(file, self, user)
        shown = [layer for layer in level.layers if layer.style.visible]
        if any(picture.ranges for layer in shown for picture in layer.pictures()):
            self.images.sources.notices.append(
                f"{file}: colours do not cycle in a map that is used as a picture."
            )
        faults = (fault for layer in shown for fault in layer.faults)
        return Art(paint_map(level), tuple(dict.fromkeys(faults)))


def _embedded(node: Node) -> Picture:
    try:
        data = base64.b64decode(node.text("imagedata"))
    except ValueError as error:
        raise node.error(f"the embedded picture is damaged ({error})") from error
    return decode_image(data, node)
