"""The order in which Godot draws a scene's nodes, and the cells of its tile maps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from scrollrender.levels.godot.animations import Tracks, at_time
from scrollrender.levels.godot.cells import MapCells
from scrollrender.levels.godot.properties import WHITE, Four, Properties
from scrollrender.levels.godot.scenes import SceneNode
from scrollrender.levels.godot.stances import (
    CANVASES,
    Stance,
    canvas_stance,
    is_hud,
    is_item,
    mixed,
    stance_of,
)
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.godot.transforms import Transform
from scrollrender.pixels.arrays import Ints


@dataclass(frozen=True, eq=False)
class Item:
    """A node that has a place on a canvas, as it stands when the scene starts."""

    node: SceneNode
    path: tuple[str, ...]  # The names from the root's child down to it.
    stance: Stance
    base: Stance  # That of its parent, or of its canvas if it inherits nothing.
    parent: "Item | None"  # The one that it inherits from.
    cells: MapCells | None = None  # One of a tile map's layers is an item of its own.


class Stroke(NamedTuple):
    """An item, or some of its cells, as one step of the drawing."""

    item: Item
    z: int
    cells: Ints | None = None


class _Root(NamedTuple):
    """A node that hangs from its canvas, and not from its parent."""

    node: SceneNode
    path: tuple[str, ...]
    canvas: Stance


class Ordering:
    def __init__(
        self, maps: Mapping[SceneNode, Sequence[MapCells]], tracks: Tracks, textures: Textures
    ) -> None:
        self._maps, self._tracks, self._textures = maps, tracks, textures
        self.items: list[Item] = []  # In the order of the tree.
        self._roots: list[_Root] = []

    def strokes(self, root: SceneNode) -> list[Stroke]:
        """Return everything that the scene draws, from back to front."""
        strokes = self._of_root(_Root(root, (), Stance(size=self._textures.project.viewport)))
        canvases = {one.item.stance.canvas: None for one in strokes}
        ranks = {canvas: (canvas.layer, rank) for rank, canvas in enumerate(canvases)}
        return sorted(strokes, key=lambda one: (ranks[one.item.stance.canvas], one.z))

    def _of_root(self, root: _Root) -> list[Stroke]:
        node, path, canvas = root
        outer, self._roots, strokes = self._roots, [], []
        if is_item(node):
            strokes = self._of_item(self._item(node, path, canvas, None), canvas)
        elif not is_hud(node):
            if node.kind in CANVASES:
                canvas = canvas_stance(node, self._textures.project.viewport)
            self._roots = [_Root(one, (*path, name), canvas) for name, one in node.children.items()]
        inner, self._roots = self._roots, outer
        return [*strokes, *(stroke for one in inner for stroke in self._of_root(one))]

    def _item(
        self, node: SceneNode, path: tuple[str, ...], base: Stance, parent: Item | None
    ) -> Item:
        now = at_time(node, self._tracks[node], 0) if node in self._tracks else node
        with self._textures.project.omitting_from(node):
            stance = stance_of(now, base, self._textures)
        self.items.append(Item(node, path, stance, base, parent))
        return self.items[-1]

    def _children(self, item: Item, canvas: Stance) -> Iterator[Item]:
        """Yield a map's layers, and then the children that inherit from the item."""
        for number, cells in enumerate(self._maps.get(item.node, ())):
            if cells.layer:
                yield _layer_item(item, cells, cells.layer, number)
        for name, node in item.node.children.items():
            if is_item(node) and not node.flag("top_level"):
                yield self._item(node, (*item.path, name), item.stance, item)
            else:
                is_visible = canvas.is_visible and (item.stance.is_visible or not is_item(node))
                own = canvas._replace(is_visible=is_visible)
                self._roots.append(_Root(node, (*item.path, name), own))

    def _of_item(self, item: Item, canvas: Stance) -> list[Stroke]:
        if _sorts(item):
            members = sorted(self._members(item, Transform(), canvas), key=itemgetter(0))
            return [stroke for _, strokes in members for stroke in strokes]
        behind, in_front = list[Stroke](), list[Stroke]()
        for child in () if item.cells else self._children(item, canvas):
            is_behind = not child.cells and child.node.flag("show_behind_parent")
            (behind if is_behind else in_front).extend(self._of_item(child, canvas))
        item = self._with_cells(item)
        own = _by_z(item, np.arange(len(item.cells.kinds))) if item.cells else [_whole(item)]
        return [*behind, *own, *in_front]

    def _members(
        self, item: Item, transform: Transform, canvas: Stance
    ) -> Iterator[tuple[float, list[Stroke]]]:
        """Yield what a sorting item adds to a sorted list, to whose space `transform` leads."""
        own = self._with_cells(item)
        if own.cells:
            yield from _rows(own, own.cells, transform)
        else:
            yield transform.origin[1], [_whole(item)]
        for child in () if item.cells else self._children(item, canvas):
            inner = transform.around(child.stance.local)
            if _sorts(child):
                yield from self._members(child, inner, canvas)
            else:
                yield round(inner.origin[1], 4), self._of_item(child, canvas)

    def _with_cells(self, item: Item) -> Item:
        """A map that has no layers holds its cells itself."""
        own = [one for one in self._maps.get(item.node, ()) if not one.layer]
        if item.cells or not own:
            return item
        stance = _as_layer(item.stance, item.node, item.node.four("self_modulate", WHITE))
        return Item(item.node, item.path, stance, item.base, item.parent, own[0])


def _layer_item(item: Item, cells: MapCells, layer: Properties, number: int) -> Item:
    stance = _as_layer(item.stance, layer, layer.four("modulate", WHITE))
    stance = stance._replace(local=Transform(), z=stance.z + layer.integer("z_index"))
    path = (*item.path, layer.text("name") or f"Layer {number}")
    return Item(item.node, path, stance, item.base, item.parent, cells)


def _as_layer(stance: Stance, layer: Properties, tint: Four) -> Stance:
    is_visible = stance.is_visible and layer.flag("enabled", True)
    return stance._replace(tint=mixed(stance.tint, tint), is_visible=is_visible)


def _sorts(item: Item) -> bool:
    node = item.cells.layer if item.cells and item.cells.layer else item.node
    if node.kind == "YSort":
        return node.flag("sort_enabled", True)
    return node.flag("y_sort_enabled") or node.flag("cell_y_sort")


def _whole(item: Item) -> Stroke:
    return Stroke(item, item.stance.z)


def _by_z(item: Item, chosen: Ints) -> list[Stroke]:
    assert item.cells
    depths = {tile.z for tile in item.cells.tiles} or {0}
    if len(depths) == 1:
        return [Stroke(item, item.stance.z + depths.pop(), chosen)]
    own = np.array([tile.z for tile in item.cells.tiles])[item.cells.kinds[chosen]]
    return [Stroke(item, item.stance.z + z, chosen[own == z]) for z in np.unique(own).tolist()]


def _rows(
    item: Item, cells: MapCells, transform: Transform
) -> Iterator[tuple[float, list[Stroke]]]:
    """Yield the cells in rows, each with the y by which it is sorted."""
    x, y = cells.anchors.T
    y = y + np.array([tile.sorting_y for tile in cells.tiles])[cells.kinds]
    y = y + (cells.layer or item.node).number("y_sort_origin")
    keys = np.round(transform.points(np.column_stack([x, y]))[:, 1], 4)
    order = np.argsort(keys, kind="stable")
    for row in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        yield float(keys[row[0]]) if len(row) else 0.0, _by_z(item, row)
