"""Object layers: tile objects, lights, markers, and the places that shapes name."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.levels.model import (
    BLEND_MODES,
    Fault,
    FaultyArt,
    LevelObject,
    Light,
    Marker,
    ObjectLayer,
    Place,
    Sprite,
    Style,
)
from scrollrender.levels.nodes import Node
from scrollrender.levels.pictures import turn
from scrollrender.levels.projections import Isometric, Projection
from scrollrender.levels.tiled.collisions import collision_of
from scrollrender.levels.tiled.documents import open_document
from scrollrender.levels.tiled.outlines import box_points, capsule_points, own_points
from scrollrender.levels.tiled.picture_files import errors_as_faults
from scrollrender.levels.tiled.properties import TiledProject, class_of, properties_of
from scrollrender.levels.tiled.tilesets import (
    ALIGNMENTS,
    ID_BITS,
    TilesetFiles,
    TilesetList,
    TileUse,
    missing_tile,
)
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.omissions import Omission
from scrollrender.pixels.colours import BLACK, WHITE, unpack
from scrollrender.pixels.geometry import Point

# A class that makes a shape shine, with its usual colour and blend mode.
LIGHT_CLASSES = {"light": (WHITE, "add"), "shadow": (BLACK, "multiply")}


class _MapObject(NamedTuple):
    """An object with its template's fields filled in."""

    node: Node
    kind: str  # Its class, or else its tile's.
    is_tile: bool
    tile: TileUse | None  # None for a shape, and for a faulty tile.
    faults: tuple[Fault, ...]


class ObjectReader:
    """A reader for the object layers of one map, which also gathers the map's places."""

    def __init__(
        self,
        tilesets: TilesetList,
        files: TilesetFiles,
        project: TiledProject,
        projection: Projection,
        hexagonal: bool,
    ) -> None:
        self.places: list[Place] = []
        self._tilesets, self._files, self._project_file = tilesets, files, project
        self._projection, self._hexagonal = projection, hexagonal
        self._templates: dict[Path, tuple[Node, TilesetList]] = {}

    def read_layer(self, layer: Node, style: Style) -> ObjectLayer:
        objects, markers = [], []
        texts = odd_lights = 0
        faults: list[Fault] = []
        for own in layer.children("objects"):
            node, kind, is_tile, tile, own_faults = self._resolve(own)
            level_object, outline = self._sprite(node, tile) if is_tile else self._shape(node, kind)
            if node.flag("visible", True):
                faults += own_faults
                if level_object:
                    objects.append(level_object)
                elif not is_tile:
                    markers.append(self._marker(node, outline, layer))
                    if "text" in node:
                        texts += 1
                    if kind.lower() in LIGHT_CLASSES:
                        odd_lights += 1
            if name := node.text("name", "") or kind:
                self.places.append(self._place(node, name, kind, outline, level_object, style))

        def not_drawn(count: int, what: str, remedy: str) -> tuple[Omission, ...]:
            label = f"layer {style.name!r}"
            return (Omission(str(layer), style.name, label, count, what, remedy),) if count else ()

        return ObjectLayer(
            style,
            objects,
            sorted_by_y=layer.choice("draworder", ("topdown", "index"), "topdown") == "topdown",
            notices=not_drawn(odd_lights, "light", "Only an ellipse or a polygon shines."),
            faults=tuple(dict.fromkeys(faults)),
            markers=tuple(markers),
            marker_notices=not_drawn(texts, "text object", "To draw text, use --markers."),
        )

    def _marker(self, node: Node, outline: list[Point], layer: Node) -> Marker:
        name = node.text("name", "")
        width, height = node.number("width", 0), node.number("height", 0)
        if "text" in node:  # Its box stays upright in any projection.
            (x, y), text = self._anchor(node), node.child("text")
            turned = (
                turn(corner, node.number("rotation", 0)) for corner in box_points(width, height)
            )
            corners = tuple((x + dx, y + dy) for dx, dy in turned)
            return Marker(corners, True, name, _marker_colour(text) or BLACK, text.text("text", ""))
        if node.flag("point") or len(set(outline)) == 1:
            outline = [self._anchor(node)]
        elif node.flag("capsule"):
            outline = self._project(node, capsule_points(width, height))
        return Marker(tuple(outline), "polyline" not in node, name, _marker_colour(layer))

    def _place(
        self,
        node: Node,
        name: str,
        kind: str,
        outline: list[Point],
        level_object: LevelObject | None,
        style: Style,
    ) -> Place:
        closing = outline[:1] if "polygon" in node else []
        dx, dy = style.offset
        anchor, *points = ((x + dx, y + dy) for x, y in (self._anchor(node), *outline, *closing))
        is_route = "polyline" in node or "polygon" in node
        aliases = (kind, node.text("id", ""))
        return Place(name, anchor, tuple(points), aliases, is_route, style.parallax, level_object)

    def _resolve(self, own: Node) -> _MapObject:
        node, tilesets, tile = own, self._tilesets, None
        faults: list[Fault] = []
        if own.text("template", ""):
            try:
                with errors_as_faults():
                    template, template_tilesets = self._template(own)
            except FaultyArt as error:
                faults.append(error.fault)
            else:
                properties = {"properties": _own_properties(template) | _own_properties(own)}
                node = Node(template.data | own.data | properties, own.file, own.path)
                tilesets = tilesets if "gid" in own else template_tilesets
        if not (gid := node.integer("gid", 0, least=0)) & ID_BITS:
            return _MapObject(node, class_of(node), False, None, tuple(faults))
        try:
            tile = tilesets.find(gid)
            faults += tile.faults if tile else [missing_tile(gid, f"{own}: the object shows")]
        except FaultyArt as error:
            faults.append(error.fault)
        return _MapObject(node, class_of(node) or tilesets.class_of(gid), True, tile, tuple(faults))

    def _template(self, user: Node) -> tuple[Node, TilesetList]:
        file = user.reference("template")
        if file not in self._templates:
            document = open_document(file, self._files.sources, user)
            if "object" not in document or "template" in document.child("object"):
                raise user.error(
                    f"{file} is not a template, or refers to itself or another template in turn",
                    "Detach the object from it in Tiled.",
                )
            entries = [document.child("tileset")] if "tileset" in document else []
            self._templates[file] = document.child("object"), TilesetList(entries, self._files)
        return self._templates[file]

    def _anchor(self, node: Node) -> Point:
        return self._projection.to_picture((node.number("x", 0), node.number("y", 0)))

    def _sprite(self, node: Node, tile: TileUse | None) -> tuple[LevelObject | None, list[Point]]:
        width = node.number("width", 0) or (tile.picture.width if tile else 0)
        height = node.number("height", 0) or (tile.picture.height if tile else 0)
        usual = "bottom" if isinstance(self._projection, Isometric) else "bottomleft"
        align_x, align_y = (tile.tileset.alignment if tile else None) or ALIGNMENTS[usual]
        x, y = anchor = self._anchor(node)
        if not tile:  # An object without its picture still names a place.
            box = (
                (dx - align_x * width, dy - align_y * height)
                for dx, dy in box_points(width, height)
            )
            turned = (turn(corner, node.number("rotation", 0)) for corner in box)
            return None, [(x + dx, y + dy) for dx, dy in turned]
        quads = tuple(
            quad.moved(x - align_x * width, y - align_y * height).turned(
                node.number("rotation", 0), anchor
            )
            for quad in tile.quads(width, height, self._hexagonal)
        )
        opacity, collision = node.fraction("opacity"), collision_of(tile, quads[0])
        return Sprite(y, quads, tile.durations_ms, opacity, collision), quads[0].corners()

    def _shape(self, node: Node, kind: str) -> tuple[LevelObject | None, list[Point]]:
        width, height = node.number("width", 0), node.number("height", 0)
        ellipse = node.flag("ellipse") and not (
            node.children("polygon") or node.children("polyline")
        )
        outline = self._project(node, own_points(node))
        if kind.lower() not in LIGHT_CLASSES or not (ellipse or "polygon" in node):
            return None, outline

        properties = self._light_properties(node, kind)
        usual_colour, usual_blend = LIGHT_CLASSES[kind.lower()]
        colour = properties.colour("colour")
        colour = usual_colour if colour is None else colour
        strength = properties.fraction("strength", 0.5) * node.fraction("opacity")
        return Light(
            y=self._anchor(node)[1],
            outline=tuple(outline),
            source=self._project(node, [(width / 2, height / 2)])[0] if ellipse else outline[0],
            radial=ellipse,
            colour=colour,
            strength=strength * unpack(colour)[3] / 255,
            falloff=properties.fraction("falloff", 1.0 if ellipse else 0.0),
            blend=properties.choice("mode", BLEND_MODES, usual_blend),
        ), outline

    def _light_properties(self, node: Node, kind: str) -> Node:
        values = _one_spelling(self._project_file.defaults(kind)) | _own_properties(node)
        values["mode"] = self._project_file.enum_name(kind, "mode", values.get("mode"))
        return Node(values, node.file, f"object {node.text('id', '')} properties")

    def _project(self, node: Node, points: list[Point]) -> list[Point]:
        """Convert an object's own points to the picture. The editor projects, then rotates."""
        x, y, degrees = node.number("x", 0), node.number("y", 0), node.number("rotation", 0)
        anchor_x, anchor_y = self._anchor(node)
        projected = (self._projection.to_picture((x + dx, y + dy)) for dx, dy in points)
        turned = (turn((px - anchor_x, py - anchor_y), degrees) for px, py in projected)
        return [(anchor_x + dx, anchor_y + dy) for dx, dy in turned]


def _marker_colour(node: Node) -> int | None:
    """Return a marker's colour, or None if it is invalid, which is no reason to refuse a map."""
    with suppress(ScrollRenderError):
        return node.colour("color")
    return None


def _own_properties(node: Node) -> dict[str, Any]:
    return _one_spelling(properties_of(node))


def _one_spelling(properties: dict[str, Any]) -> dict[str, Any]:
    """Copy `color` to `colour`, so that an object's overrides its class's or its template's."""
    return {"colour": properties["color"]} | properties if "color" in properties else properties
