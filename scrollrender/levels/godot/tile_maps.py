"""The cells of every tile map in a scene, and the scenes that some of those cells stand for."""

from collections.abc import Iterator

import numpy as np

from scrollrender.levels.godot.cells import MapCells
from scrollrender.levels.godot.old_tiles import old_layer_cells
from scrollrender.levels.godot.scenes import SceneNode, Scenes, endless_instancing
from scrollrender.levels.godot.text import Call, Entry
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.tiles import layer_cells
from scrollrender.settings.limits import NESTING

TILE_MAPS = ("TileMapLayer", "TileMap")


def read_tile_maps(
    root: SceneNode, scenes: Scenes, textures: Textures
) -> dict[SceneNode, list[MapCells]]:
    """Return each map's layers. Scene tiles become children of their map, as in the game."""
    found, project = {}, textures.project
    # Each node waits with its depth, and with the scene tiles that it is a part of.
    waiting: list[tuple[SceneNode, int, tuple[Entry, ...]]] = [(root, 0, ())]
    while waiting:
        node, depth, around = waiting.pop()
        NESTING.check(depth, f"{node.type.file}:{node.type.line}")
        waiting += [(child, depth + 1, around) for child in node.children.values()]
        if node.kind not in TILE_MAPS:
            continue
        is_old = node.kind == "TileMap" and ("tile_data" in node or "cell_size" in node)
        with project.omitting_from(node):
            found[node] = (old_layer_cells if is_old else layer_cells)(node, textures)
        for cells in found[node]:
            for reference, child in _add_scene_tiles(node, cells, scenes):
                if reference in around:
                    raise endless_instancing(reference, project.file_of(reference.value))
                waiting.append((child, depth + 1, (*around, reference)))
    return found


def _add_scene_tiles(
    node: SceneNode, cells: MapCells, scenes: Scenes
) -> Iterator[tuple[Entry, SceneNode]]:
    """Yield each new child, after the line of the tile set that names its scene."""
    if not (cells.layer or node).flag("enabled", True):
        return
    references = {kind: tile.scene for kind, tile in enumerate(cells.tiles) if tile.scene}
    counts = np.bincount(cells.kinds).tolist()
    copies = {kind: scenes.instances(one, counts[kind]) for kind, one in references.items()}
    for cell in np.flatnonzero(np.isin(cells.kinds, list(references))).tolist():
        reference, child = references[cells.kinds[cell]], copies[cells.kinds[cell]].pop()
        position = Call("Vector2", (cells.anchors[cell] + child.point("position")).tolist())
        child.entries = {**child.entries, "position": reference._replace(value=position)}
        if child.name in node.children:
            child.name = f"{child.name}@{len(node.children)}"
        node.adopt(child)
        yield reference, child
