"""Custom properties: an element's own, and its class's defaults in the map's project."""

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from scrollrender.levels.nodes import Node, parse_json
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError

PROJECT_ENDING = ".tiled-project"
MOST_FOLDERS_UP = 6
DRAWING_PROPERTIES = ("draw", "render", "visible")
KIND_PROPERTIES = ("type", "kind", "class", "role", "layer", "purpose")


def class_of(node: Node) -> str:
    return node.text("type", "") or node.text("class", "")  # Tiled 1.9 alone writes the second.


def properties_of(node: Node, key: str = "properties") -> dict[str, Any]:
    """Return the node's properties by their names in lower case."""
    if isinstance(old_style := node.data.get(key), dict):
        return {name.lower(): value for name, value in old_style.items()}
    return {entry.text("name", "").lower(): entry.data.get("value") for entry in node.children(key)}


def labels_of(layer: Node) -> tuple[str, ...]:
    """Return a layer's class, its properties that are on, and any kind that they give it."""
    labels = []
    with suppress(ScrollRenderError):  # Labels are only hints, so odd ones refuse no map.
        labels.append(layer.text("class", ""))
        for name, value in properties_of(layer).items():
            word = str(value).lower()
            if word in ("true", "1", "yes"):
                labels.append(name)
            elif word in ("false", "0", "no") and name in DRAWING_PROPERTIES:
                labels.append("nodraw")
            elif name.endswith(KIND_PROPERTIES):
                labels.append(str(value))
    return tuple(filter(None, labels))


class TiledProject:
    """The nearest project in a map's folder or above it. It is looked for when first needed."""

    def __init__(self, map_file: Path, sources: Sources) -> None:
        self._map_file, self._sources = map_file, sources

    def defaults(self, class_name: str) -> dict[str, Any]:
        return properties_of(self._type(class_name), "members")

    def enum_name(self, class_name: str, member: str, value: object) -> object:
        """Return the name of a member's value, where its enum is saved as a number."""
        for entry in self._type(class_name).children("members"):
            if entry.text("name", "").lower() == member:
                names = self._type(entry.text("propertyType", "")).data.get("values")
                if isinstance(names, list):
                    return {str(n): name for n, name in enumerate(names)}.get(str(value), value)
        return value

    def _type(self, name: str) -> Node:
        return self._types.get(name) or Node({}, self._map_file)

    @cached_property
    def _types(self) -> dict[str, Node]:
        types: dict[str, Node] = {}
        for file in self._files():
            try:
                for entry in parse_json(self._sources.read(file), file).children("propertyTypes"):
                    types.setdefault(entry.text("name", ""), entry)
            except ScrollRenderError as error:
                self._sources.notices.append(f"{error} Until then, lights ignore this project.")
        return types

    def _files(self) -> list[Path]:
        for steps in range(MOST_FOLDERS_UP + 1):
            folder = Path(os.path.normpath(self._map_file.parent.joinpath(*[".."] * steps)))
            with suppress(ScrollRenderError):  # A folder above may be closed to this user.
                if names := self._sources.names_in(folder, PROJECT_ENDING):
                    return [folder / name for name in names]
        return []
