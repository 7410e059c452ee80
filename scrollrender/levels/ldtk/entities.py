"""Entity layers: each entity names a place, and those with a tile are drawn."""

import math
from dataclasses import replace

import numpy as np

from scrollrender.levels.ldtk.appearance import LayerAppearance
from scrollrender.levels.ldtk.definitions import Definitions
from scrollrender.levels.model import (
    Fault,
    FaultyArt,
    LevelObject,
    Marker,
    ObjectLayer,
    Place,
    Sprite,
)
from scrollrender.levels.nodes import Node
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.messages.omissions import Omission
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import SAMPLE_POINT, Point, Size, round_half_up
from scrollrender.settings.limits import IMAGE_PIXELS

RENDER_MODES = (
    "Cover",
    "FitInside",
    "Repeat",
    "Stretch",
    "FullSizeCropped",
    "FullSizeUncropped",
    "NineSlice",
    "Crop",  # What early versions called Cover.
)
ELLIPSE_POINTS = 32


def read_entities(
    layer: Node, appearance: LayerAppearance, defs: Definitions
) -> tuple[ObjectLayer, list[Place]]:
    objects, places = _at_scale(layer, appearance, defs)
    if appearance.scale == 1:
        return objects, places
    full_size, full_size_places = _at_scale(layer, appearance._replace(scale=1.0), defs)
    pairs = zip(places, full_size_places, strict=True)
    places = [one._replace(unscaled=twin) for one, twin in pairs]
    return replace(objects, unscaled=full_size), places


def _at_scale(
    layer: Node, appearance: LayerAppearance, defs: Definitions
) -> tuple[ObjectLayer, list[Place]]:
    scale, (offset_x, offset_y) = appearance.scale, appearance.style.offset
    style = appearance.style._replace(offset=(offset_x * scale, offset_y * scale))
    objects: list[LevelObject] = []
    places: list[Place] = []
    markers: list[Marker] = []
    looks: dict[str, Picture | Fault | None] = {}
    plain = 0
    for entity in layer.children("entityInstances"):
        definition, name = defs.find("entities", entity, "defUid"), entity.text("__identifier")
        (x, y), (pivot_x, pivot_y) = entity.numbers("px", 2), _pivot(entity, definition)
        width, height = (
            entity.integer(key, definition.integer(key, 1), least=1) for key in ("width", "height")
        )
        left, top = x - pivot_x * width, y - pivot_y * height
        route = _route(entity, (pivot_x, pivot_y), layer.integer("__gridSize", least=1))
        points = [
            (px * scale, py * scale)
            for px, py in ((left, top), (left + width, top + height), (x, y), *route)
        ]
        key = repr((entity.data.get("__tile"), entity.integer("defUid"), width, height))
        if key not in looks:
            try:
                looks[key] = _picture(entity, definition, (width, height), defs)
            except FaultyArt as error:
                looks[key] = error.fault
        sprite = None
        if isinstance(look := looks[key], Picture):
            corner = ((x - pivot_x * look.width) * scale, (y - pivot_y * look.height) * scale)
            quad = Quad(look, corner, (scale, 0), (0, scale))
            sprite = Sprite(y, (quad,), opacity=definition.fraction("tileOpacity"))
            objects.append(sprite)
        elif look is None:
            plain += 1
            markers += _shape(definition, points[0], points[1], name, _colour(entity, definition))
        if route:
            markers.append(
                Marker(tuple(points[2:]), False, f"{name}.route", _colour(entity, definition))
            )

        first, last, anchor, *waypoints = (
            (px + style.offset[0], py + style.offset[1]) for px, py in points
        )
        aliases = (entity.text("iid", ""), *_given_names(entity))
        places.append(Place(name, anchor, (first, last), aliases, False, style.parallax, sprite))
        if not waypoints:
            continue
        for route_name in (name, *aliases[1:]):
            places.append(
                Place(f"{route_name}.route", anchor, (anchor, *waypoints), (), True, style.parallax)
            )
    remedy = (
        "Only entities with a tile from the project's own sheets are. Add --markers for the rest."
    )
    notice = Omission(str(layer.file), style.name, appearance.label, plain, "marker", remedy)
    object_layer = ObjectLayer(
        style,
        objects,
        faults=tuple(dict.fromkeys(one for one in looks.values() if isinstance(one, Fault))),
        markers=tuple(markers),
        marker_notices=(notice,) if plain else (),
    )
    return object_layer, places


def _pivot(entity: Node, definition: Node) -> list[float]:
    if "__pivot" in entity:
        return entity.numbers("__pivot", 2)
    # Early versions of LDtk keep the pivot only in the definition.
    return [definition.number(f"pivot{axis}", 0) for axis in "XY"]


def _colour(entity: Node, definition: Node) -> int | None:
    return entity.colour("__smartColor") or definition.colour("color")


def _shape(
    definition: Node, first: Point, last: Point, name: str, colour: int | None
) -> list[Marker]:
    """Return the markers that the editor draws for an entity without a tile."""
    (left, top), (right, bottom) = first, last
    mode = definition.text("renderMode", "")
    if mode == "Cross":
        return [
            Marker((first, last), False, name, colour),
            Marker(((left, bottom), (right, top)), False, "", colour),
        ]
    outline = [first, (right, top), last, (left, bottom)]
    if mode == "Ellipse":
        angles = (math.tau * step / ELLIPSE_POINTS for step in range(ELLIPSE_POINTS))
        outline = [
            (  # Rounded, so that every machine agrees.
                round(left + (right - left) * (1 + math.cos(angle)) / 2, 6),
                round(top + (bottom - top) * (1 + math.sin(angle)) / 2, 6),
            )
            for angle in angles
        ]
    return [Marker(tuple(outline), True, name, colour)]


def _given_names(entity: Node) -> list[str]:
    return [
        field.text("__value", "")
        for field in entity.children("fieldInstances")
        if field.text("__identifier", "").lower() in ("name", "id")
        and field.text("__type", "") == "String"
    ]


def _route(entity: Node, pivot: Point, grid: int) -> list[Point]:
    """Return the entity's first list of points, which is how LDtk draws a patrol."""
    for field in entity.children("fieldInstances"):
        values = field.data.get("__value")
        if field.text("__type", "") == "Array<Point>" and isinstance(values, list) and all(values):
            pivot_x, pivot_y = pivot
            return [
                ((point.number("cx") + pivot_x) * grid, (point.number("cy") + pivot_y) * grid)
                for point in field.children("__value")
            ]
    return []


def _picture(entity: Node, definition: Node, size: Size, defs: Definitions) -> Picture | None:
    """Return the entity's tile, fitted to its size as its definition says."""
    if "__tile" not in entity:
        return None
    rect = entity.child("__tile")
    if "srcRect" in rect:  # Before LDtk 1.0.
        rect = Node(
            rect.data | dict(zip("xywh", rect.numbers("srcRect", 4), strict=True)),
            rect.file,
            rect.path,
        )
    tileset = defs.find("tilesets", rect, "tilesetUid")
    x, y = rect.integer("x"), rect.integer("y")
    tile = defs.cut(tileset, rect, x, y, rect.integer("w", least=1), rect.integer("h", least=1))
    mode = definition.choice("tileRenderMode", RENDER_MODES, "FitInside")
    mode = "Cover" if mode == "Crop" else mode
    if tile is None or mode == "FullSizeUncropped":
        return tile
    IMAGE_PIXELS.check(size[0] * size[1], entity)
    borders = definition.numbers("nineSliceBorders", 4) if mode == "NineSlice" else [0.0] * 4
    up, right, down, left = (max(int(border), 0) for border in borders)
    scales = size[0] / tile.width, size[1] / tile.height
    if mode in ("FitInside", "Cover"):
        scale = min(scales) if mode == "FitInside" else max(scales)
        scales = scale, scale
    pivot_x, pivot_y = (definition.fraction(f"pivot{axis}", 0) for axis in "XY")
    return tile.sampled(
        _source_pixels(mode, size[0], tile.width, scales[0], pivot_x, (left, right)),
        _source_pixels(mode, size[1], tile.height, scales[1], pivot_y, (up, down)),
    )


def _source_pixels(
    mode: str, size: int, source: int, scale: float, pivot: float, borders: Size
) -> Ints:
    """Return the tile's pixel for each pixel of the picture, along one axis."""
    at = np.arange(size)
    if mode == "FullSizeCropped":
        return at[:source] + math.floor(max(source - size, 0) * pivot + SAMPLE_POINT)
    if mode in ("Repeat", "NineSlice"):
        before, after = borders
        middle = before + (at - before) % max(source - before - after, 1)
        return np.where(at < before, at, np.where(at >= size - after, at + source - size, middle))
    shown = at[: max(round_half_up(source * scale), 1)]
    cropped = (source - len(shown) / scale) * pivot if mode == "Cover" else 0
    return (cropped + (shown + 0.5) / scale).astype(np.int64)
