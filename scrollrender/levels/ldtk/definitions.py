"""A project's definitions of layers, entities and tilesets, looked up by uid."""

from scrollrender.levels.images import Images
from scrollrender.levels.model import Fault, FaultyArt
from scrollrender.levels.nodes import Node
from scrollrender.levels.pictures import Picture


class Definitions:
    def __init__(self, project: Node, images: Images) -> None:
        self.project, self.images = project, images
        self._by_uid = {
            (kind, node.integer("uid")): node
            for kind in ("layers", "entities", "tilesets")
            for node in project.child("defs").children(kind)
        }

    def find(self, kind: str, user: Node, key: str) -> Node:
        if (found := self._by_uid.get((kind, user.integer(key)))) is None:
            raise user.error(f"{key} {user.integer(key)} is not among the project's {kind}")
        return found

    def tileset_of(self, layer: Node, definition: Node) -> Node | None:
        if "__tilesetDefUid" in layer.data:
            users = [(layer, "__tilesetDefUid")]
        else:  # Early versions name it only in the layer's definition.
            users = [(definition, "autoTilesetDefUid"), (definition, "tilesetDefUid")]
        return next((self.find("tilesets", user, key) for user, key in users if key in user), None)

    def cut(
        self, tileset: Node, user: Node, x: int, y: int, width: int, height: int
    ) -> Picture | None:
        """Return part of a tileset's picture, or None if it has none, as with built-in icons.

        Raise `FaultyArt` if the picture cannot be read or the part lies outside it.
        """
        if not tileset.text("relPath", ""):
            return None
        file = tileset.reference("relPath")
        sheet = self.images.read(file, tileset)
        if x + width > sheet.width or y + height > sheet.height:  # It may be in a later frame.
            sheet = self.images.read(file, tileset, all_frames=True)
        if not (0 <= x < sheet.width and 0 <= y < sheet.height):
            problem = (
                f"{user}: the tile at {x},{y} is outside {tileset.text('relPath')}, "
                f"which is {sheet.width}×{sheet.height}"
            )
            remedy = "Check that the sheet has not shrunk, or replace the tile in LDtk."
            raise FaultyArt(Fault.missing(problem, remedy))
        return sheet.crop(x, y, width, height)
