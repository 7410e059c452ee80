"""The cells of Godot 4's TileMapLayer and TileMap."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np

from scrollrender.levels.godot.cells import MapCells, TileArt, distinct_rows, last_of_each_position
from scrollrender.levels.godot.properties import WHITE, Properties
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.transforms import Transform, flipping
from scrollrender.levels.model import Fault, FaultyArt
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.pixels.geometry import Point, Rect
from scrollrender.settings.limits import LEVEL_CELLS

CELL_BYTES = 12
FLIP_H, FLIP_V, TRANSPOSE, ID_BITS = 0x1000, 0x2000, 0x4000, 0xFFF
SQUARE = 0
OVERLAPS = {1: 0.5, 3: 0.75}  # The rows of isometric and of hexagonal cells are this far apart.


def layer_cells(node: Properties, textures: Textures) -> list[MapCells]:
    """Return the cells of a TileMapLayer, or of each layer of a TileMap."""
    if node.kind == "TileMapLayer":
        data = node.data("tile_map_data")
        if data and (len(data) % CELL_BYTES != 2 or data[:2] != b"\0\0"):
            raise node.entries["tile_map_data"].error("tile_map_data is cut off, or is too new")
        return [_cells(node, None, data[2:], textures)]
    layers = node.groups("layer_")
    return [
        _cells(node, layers[number], _packed(layers[number]), textures)
        for number in sorted(filter(str.isdecimal, layers), key=lambda one: (len(one), one))
    ]


def _packed(layer: Properties) -> bytes:
    return layer.rows("tile_data", 3).astype(np.int64).astype("<u4").tobytes()


def _cells(node: Properties, layer: Properties | None, data: bytes, textures: Textures) -> MapCells:
    LEVEL_CELLS.check(len(data) // CELL_BYTES, node.type.file)
    positions = np.frombuffer(data, "<i2").reshape(-1, 6)[:, :2].astype(np.int64)
    codes = np.frombuffer(data, "<u2").reshape(-1, 6)[:, 2:].astype(np.int64)
    faults: list[Fault] = []
    try:
        tileset = textures.project.resource(node.value("tile_set")) if data else None
    except FaultyArt as error:
        tileset, faults = None, [error.fault]
    tileset = tileset or Properties(node.type, {})
    kept = last_of_each_position(positions)
    kept = kept[_drawing_order(node, layer or node, tileset, positions[kept])]
    distinct, kinds = distinct_rows(codes[kept])
    tiles = []
    for source, x, y, alternative in distinct:
        try:
            tiles.append(_tile(tileset, source, (x, y), alternative, textures))
        except FaultyArt as error:
            tiles.append(TileArt())
            faults.append(error.fault)
    anchors, size = cell_centres(tileset, positions[kept]), _tile_size(tileset)
    name = f"{tileset.type.file.name}:{tileset.type.line}"
    return MapCells(layer, anchors, kinds, tiles, size, name, tuple(dict.fromkeys(faults)))


def _tile_size(tileset: Properties) -> tuple[int, int]:
    width, height = tileset.whole_point("tile_size", (16, 16))
    return max(width, 1), max(height, 1)


def cell_centres(tileset: Properties, positions: Ints) -> Floats:
    x, y = positions.T.astype(np.float64)
    if (shape := tileset.integer("tile_shape")) != SQUARE:
        is_upright = bool(tileset.integer("tile_offset_axis"))
        layouts = _column_layouts(x, y) if is_upright else _row_layouts(x, y)
        if not 0 <= (layout := tileset.integer("tile_layout")) < len(layouts):
            raise tileset.wrong("tile_layout", "a known layout")
        (x, y), overlap = layouts[layout], OVERLAPS.get(shape, 1.0)
        x, y = (x * overlap, y) if is_upright else (x, y * overlap)
    return (np.column_stack([x, y]) + 0.5) * _tile_size(tileset)


def _row_layouts(x: Floats, y: Floats) -> list[tuple[Floats, Floats]]:
    """For each `tile_layout`, return where cells lie if every other row is moved across."""
    stacked = [(x + y % 2 / 2, y), (x + (y + 1) % 2 / 2, y)]
    stairs = [(x + y / 2, y), (x / 2, x + 2 * y)]
    return [*stacked, *stairs, ((x + y) / 2, y - x), ((x - y) / 2, x + y)]


def _column_layouts(x: Floats, y: Floats) -> list[tuple[Floats, Floats]]:
    """For each `tile_layout`, return where cells lie if every other column is moved down."""
    stacked = [(x, y + x % 2 / 2), (x, y + (x + 1) % 2 / 2)]
    stairs = [(2 * x + y, y / 2), (x, y + x / 2)]
    return [*stacked, *stairs, (x + y, (y - x) / 2), (x - y, (x + y) / 2)]


def _drawing_order(
    node: Properties, layer: Properties, tileset: Properties, positions: Ints
) -> Ints:
    """A layer that is sorted by y gets only the order of its ties here."""
    x, y = positions.T
    if layer.flag("y_sort_enabled"):
        return np.lexsort((y, -x if layer.flag("x_draw_order_reversed") else x))
    side = max(node.integer("rendering_quadrant_size", node.integer("cell_quadrant_size", 16)), 1)
    block_x, block_y = cell_centres(tileset, positions // side * side).T
    return np.lexsort((y, x, -block_x, block_y))


def _tile(
    tileset: Properties, number: int, at: tuple[int, int], alternative: int, textures: Textures
) -> TileArt:
    """A cell that names an undeclared tile shows nothing."""
    project = textures.project
    if not (source := project.resource(tileset.value(f"sources/{number}"))):
        return TileArt()
    if source.kind == "TileSetScenesCollectionSource":
        return TileArt(scene=source.entries.get(f"scenes/{alternative & ID_BITS}/scene"))
    tile = project.remembered(Properties.groups, source).get("{}:{}".format(*at))
    variant = tile and project.remembered(Properties.groups, tile).get(str(alternative & ID_BITS))
    if not (tile and variant):
        return TileArt()
    by_cell = flipping(*(bool(alternative & bit) for bit in (FLIP_H, FLIP_V, TRANSPOSE)))
    by_variant = flipping(*map(variant.flag, ("flip_h", "flip_v", "transpose")))
    x, y = variant.point("texture_origin", variant.point("texture_offset"))
    placing = by_cell.around(by_variant.at((-x, -y)))
    sheet = textures.picture(source.value("texture"))
    pictures = _frames(source, tile, at, sheet, textures) if sheet else ()
    tint = variant.four("modulate", WHITE)
    quads = (
        Quad(textures.tinted(one, tint), (-one.width / 2, -one.height / 2)) for one in pictures
    )
    return TileArt(
        tuple(map(placing.quad, quads)),
        _durations(tile),
        variant.integer("z_index"),
        variant.number("y_sort_origin"),
        project.optional_resource(variant.value("material")),
        _polygons(variant, by_cell),
    )


def _durations(tile: Properties) -> tuple[int, ...]:
    speed = max(tile.number("animation_speed", 1.0), 1e-3)
    frames = tile.groups("animation_frame_").values()
    seconds = (min(max(one.number("duration", 1.0), 0) / speed, 1e6) for one in frames)
    ends = [round(1000 * one) for one in accumulate(seconds, initial=0.0)]
    return tuple(max(end - start, 1) for start, end in pairwise(ends)) if len(ends) > 2 else ()


def _frames(
    source: Properties, tile: Properties, at: tuple[int, int], sheet: Picture, textures: Textures
) -> Iterator[Picture]:
    region = np.array(source.whole_point("texture_region_size", (16, 16)))
    separation = np.array(source.whole_point("separation"))
    span = np.array(tile.whole_point("size_in_atlas", (1, 1)))
    size = np.maximum(span * region + (span - 1) * separation, 1)
    count = max(len(_durations(tile)), 1)
    columns = max(tile.integer("animation_columns"), 0) or count
    for frame in range(count):
        step = (span + tile.whole_point("animation_separation")) * divmod(frame, columns)[::-1]
        corner = source.whole_point("margins") + (step + at) * (region + separation)
        area = Rect.at(*corner.tolist(), *size.tolist())
        yield textures.region(sheet, area, source.type.file, wraps=False)


def _polygons(variant: Properties, placing: Transform) -> tuple[tuple[Point, ...], ...]:
    names = (one for one in variant.entries if one.startswith("physics_layer_"))
    outlines = (variant.rows(one, 2).tolist() for one in names if one.endswith("/points"))
    return tuple(tuple(map(placing.point, one)) for one in outlines if len(one) > 2)
