"""Opening a map, tileset or template, in XML or JSON, as a `Node` shaped like the JSON format."""

import codecs
from pathlib import Path
from typing import Any
from xml.parsers import expat

from scrollrender.levels.nodes import LINE, RESAVE, Node, parse_json, require_content
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.settings.limits import NESTING

JSON_SUFFIXES = (".tmj", ".tsj", ".tj", ".json")
LAYER_TYPES = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
# Elements that JSON gathers in a list, and that list's name.
LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
LISTS |= {"frame": "animation", "property": "properties"}

Element = dict[str, Any]


def open_document(file: Path, sources: Sources, wanted_by: object = None) -> Node:
    data = sources.read(file, wanted_by)
    if file.suffix.lower() in JSON_SUFFIXES:
        return parse_json(data, file)
    require_content(data, file)
    return Node(_XmlReader(file).parse(data), file)


class _XmlReader:
    def __init__(self, file: Path) -> None:
        self.file, self.skipped_lines = file, 0
        self.open: list[tuple[str, Element, list[str]]] = []
        self.root: Element = {}
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self.open[-1][2].append(text)
        parser.EntityDeclHandler = self._refuse_entity

    def parse(self, data: bytes) -> Element:
        # XML allows nothing before its declaration, but editors leave blank lines there.
        body = data.removeprefix(codecs.BOM_UTF8).lstrip()
        self.skipped_lines = data.count(b"\n", 0, len(data) - len(body))
        try:
            self.parser.Parse(body, True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            reason = expat.ErrorString(error.code) if isinstance(error, expat.ExpatError) else error
            raise ScrollRenderError(
                f"{self._here()}:{self.parser.CurrentColumnNumber + 1}: broken XML ({reason}). "
                f"Is it cut short? {RESAVE}"
            ) from error
        return self.root

    def _line(self) -> int:
        return self.parser.CurrentLineNumber + self.skipped_lines

    def _here(self) -> str:
        return f"{self.file}:{self._line()}"

    def _refuse_entity(self, *_: object) -> None:
        raise ScrollRenderError(f"{self._here()}: XML entities are not allowed. {RESAVE}")

    def _start(self, tag: str, attributes: Element) -> None:
        if len(self.open) > NESTING.most + 8:  # A layer's own elements nest a little further.
            NESTING.check(len(self.open), self._here())
        attributes[LINE] = self._line()
        self.open.append((tag, attributes, []))

    def _end(self, tag: str) -> None:
        _, element, pieces = self.open.pop()
        if self.open:
            parent_tag, parent, _ = self.open[-1]
            _attach(tag, element, "".join(pieces), parent_tag, parent)
        else:
            self.root = element | {"type": tag}


def _append(parent: Element, key: str, item: object) -> None:
    if not isinstance(parent.get(key), list):
        parent[key] = []
    parent[key].append(item)


def _attach(tag: str, element: Element, text: str, parent_tag: str, parent: Element) -> None:
    """Put a finished element where the JSON format has it."""
    if tag in ("data", "chunk") and text.strip():
        element["data"] = text
    if tag == "tile" and parent_tag in ("data", "chunk"):
        _append(parent, "data", element.get("gid", 0))
    elif parent_tag == "template" or (parent_tag, tag) == ("tile", "objectgroup"):
        parent[tag] = element
    elif tag in LAYER_TYPES:
        _append(parent, "layers", element | {"type": LAYER_TYPES[tag]})
    elif tag in LISTS:
        _append(parent, LISTS[tag], {"value": text} | element if tag == "property" else element)
    elif tag in ("data", "animation", "properties"):
        parent.update({key: value for key, value in element.items() if key != LINE})
    elif tag == "image":
        parent["image"], parent["imagedata"] = element.get("source"), element.get("data")
        parent["transparentcolor"] = element.get("trans")
    elif tag in ("polygon", "polyline"):
        pairs = (pair.partition(",") for pair in element.get("points", "").split())
        parent[tag] = [{"x": x, "y": y, LINE: element[LINE]} for x, _, y in pairs]
    elif tag in ("ellipse", "point", "capsule"):
        parent[tag] = True
    elif tag == "text":
        parent[tag] = element | {"text": text}
    elif tag in ("tileoffset", "grid"):
        parent[tag] = element
