"""The cells of every tile map in a scene, and the scenes that some of those cells stand for."""

import numpy as np

from scrollrender.levels.godot.cells import MapCells
from scrollrender.levels.godot.old_tiles import old_layer_cells
from scrollrender.levels.godot.scenes import SceneNode, Scenes
from scrollrender.levels.godot.text import Call
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.tiles import layer_cells
from scrollrender.settings.limits import NESTING

TILE_MAPS = ("TileMapLayer", "TileMap")


def read_tile_maps(
    root: SceneNode, scenes: Scenes, textures: Textures
) -> dict[SceneNode, list[MapCells]]:
    """Return each map's layers. Scene tiles become children of their map, as in the game."""
    found, waiting = {}, [(root, 0)]
    while waiting:
        node, depth = waiting.pop()
        NESTING.check(depth, f"{node.type.file}:{node.type.line}")
        if node.kind in TILE_MAPS:
            is_old = node.kind == "TileMap" and ("tile_data" in node or "cell_size" in node)
            found[node] = (old_layer_cells if is_old else layer_cells)(node, textures)
            for cells in found[node]:
                _add_scene_tiles(node, cells, scenes)
        waiting += [(child, depth + 1) for child in node.children.values()]
    return found


def _add_scene_tiles(node: SceneNode, cells: MapCells, scenes: Scenes) -> None:
    if not (cells.layer or node).flag("enabled", True):
        return
    kinds = [number for number, tile in enumerate(cells.tiles) if tile.scene]
    for cell in np.flatnonzero(np.isin(cells.kinds, kinds)).tolist():
        reference = cells.tiles[cells.kinds[cell]].scene
        assert reference
        child = scenes.instance(reference)
        position = Call("Vector2", (cells.anchors[cell] + child.point("position")).tolist())
        child.entries = {**child.entries, "position": reference._replace(value=position)}
        if child.name in node.children:
            child.name = f"{child.name}@{len(node.children)}"
        node.adopt(child)
