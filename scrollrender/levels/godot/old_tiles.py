"""The cells of Godot 3's TileMap."""

import numpy as np

from scrollrender.levels.godot.cells import MapCells, TileArt, distinct_rows, last_of_each_position
from scrollrender.levels.godot.properties import WHITE, Properties
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.transforms import flipping
from scrollrender.levels.model import Fault, FaultyArt
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.pixels.geometry import Point, Rect

FLIP_H, FLIP_V, TRANSPOSE, ID_BITS = 1 << 29, 1 << 30, 1 << 31, (1 << 29) - 1
ISOMETRIC, CUSTOM = 1, 2
# For each `cell_half_offset`, how far odd rows move across and odd columns move down.
HALF_OFFSETS = {0: (0.5, 0.0), 1: (0.0, 0.5), 3: (-0.5, 0.0), 4: (0.0, -0.5)}
# For each `cell_tile_origin`, the point of a cell by which it is sorted.
ORIGINS = {1: 0.5, 2: 1.0}


def old_layer_cells(node: Properties, textures: Textures) -> list[MapCells]:
    has_subtiles = node.integer("format") > 0
    words = node.rows("tile_data", 3 if has_subtiles else 2).astype(np.int64) & 0xFFFFFFFF
    positions = words[:, :1].astype("<u4").view("<i2").astype(np.int64)
    faults: list[Fault] = []
    try:
        tileset = textures.project.resource(node.value("tile_set")) if len(words) else None
    except FaultyArt as error:
        tileset, faults = None, [error.fault]
    tileset = tileset or Properties(node.type, {})
    kept = last_of_each_position(positions)
    x, y = positions[kept].T
    side = 1 if node.flag("cell_y_sort") else max(node.integer("cell_quadrant_size", 16), 1)
    kept = kept[np.lexsort((x, y, x // side, y // side))]
    distinct, kinds = distinct_rows(words[kept, 1:])
    tiles = []
    for code, *subtile in distinct:
        try:
            tiles.append(_tile(node, tileset, code, sum(subtile), textures))
        except FaultyArt as error:
            tiles.append(TileArt())
            faults.append(error.fault)
    width, height = _cell_size(node)
    size, name = (max(int(width), 1), max(int(height), 1)), tileset.type.file.name
    anchors = _corners(node, positions[kept])
    return [MapCells(None, anchors, kinds, tiles, size, name, tuple(dict.fromkeys(faults)))]


def _cell_size(node: Properties) -> Point:
    return node.point("cell_size", (64.0, 64.0))


def _corners(node: Properties, positions: Ints) -> Floats:
    width, height = _cell_size(node)
    steps = [width, 0, 0, height]
    if node.integer("mode") == ISOMETRIC:
        steps = [width / 2, height / 2, -width / 2, height / 2]
    elif node.integer("mode") == CUSTOM:
        steps = list(node.several("cell_custom_transform", (64, 0, 0, 64, 0, 0))[:4])
    half = HALF_OFFSETS.get(node.integer("cell_half_offset", 2), (0.0, 0.0))
    shifted = positions + positions[:, ::-1] % 2 * np.array(half)
    axes = np.reshape(steps, (2, 2))
    # A slanted cell's tile hangs from the corner of the box around the cell.
    corner = axes.min(axis=0, initial=0) if node.integer("mode") else 0
    return np.floor(shifted @ axes + corner)


def _tile(
    node: Properties, tileset: Properties, code: int, subtile: int, textures: Textures
) -> TileArt:
    tile = textures.project.remembered(Properties.groups, tileset).get(str(code & ID_BITS))
    if not (tile and (sheet := textures.picture(tile.value("texture")))):
        return TileArt()
    x, y, width, height = map(int, tile.four("region"))
    width, height = width or sheet.width, height or sheet.height
    if tile.integer("tile_mode"):
        width, height = tile.whole_point("autotile/tile_size", (64, 64))
        spacing = tile.integer("autotile/spacing")
        x, y = x + (subtile & 0xFFFF) * (width + spacing), y + (subtile >> 16) * (height + spacing)
    if min(width, height) < 1:
        return TileArt()
    picture = textures.region(sheet, Rect.at(x, y, width, height), tile.type.file, wraps=False)
    quad = Quad(textures.tinted(picture, tile.four("modulate", WHITE)), (-width / 2, -height / 2))
    flips = flipping(*(bool(code & bit) for bit in (FLIP_H, FLIP_V, TRANSPOSE)))
    cell = _cell_size(node)
    room = cell if node.flag("centered_textures") else (width, height)
    if code & TRANSPOSE and not node.flag("centered_textures"):
        room = height, width
    dx, dy = flips.step(tile.point("tex_offset"))
    box = ((0.0, 0.0), (cell[0], 0.0), cell, (0.0, cell[1]))
    return TileArt(
        (flips.at((room[0] / 2 + dx, room[1] / 2 + dy)).quad(quad),),
        z=tile.integer("z_index"),
        sorting_y=ORIGINS.get(node.integer("cell_tile_origin"), 0.0) * cell[1],
        material=textures.project.optional_resource(tile.value("material")),
        polygons=(box,) if tile.value("shapes") else (),
    )
