"""Turning the strokes of a scene into the layers of a level."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.levels.arrangements import Repeated, Scatter, Tiling
from scrollrender.levels.godot.animations import Tracks
from scrollrender.levels.godot.appearances import DRAWN, appearance_of, lineage_tracks
from scrollrender.levels.godot.import_options import PREMULTIPLIED
from scrollrender.levels.godot.ordering import Item, Stroke
from scrollrender.levels.godot.passes import Batch, passes_for
from scrollrender.levels.godot.placing import PlacedCells, has_collisions_on, placed
from scrollrender.levels.godot.properties import WHITE, Four
from scrollrender.levels.godot.scenes import SceneNode
from scrollrender.levels.godot.stances import CanvasPlane, mixed
from scrollrender.levels.godot.textures import Textures
from scrollrender.levels.model import (
    Arrangement,
    FaultyArt,
    Layer,
    ObjectLayer,
    Sprite,
    Style,
    Tile,
    TileLayer,
    Tint,
)
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import Rect

PREMULTIPLYING = 4
BLENDS = {0: "normal", 1: "add", 3: "multiply", PREMULTIPLYING: "normal"}
EVERYWHERE = np.array([[-(1 << 40), -(1 << 40), 1 << 40, 1 << 40]])
SMALLEST_REPEAT = 4  # Closer copies would cost much, and show nothing.


class _Sheet(NamedTuple):
    """The cells of an item that have one depth and one blend mode."""

    item: Item
    z: int
    blend: str


class _Row(NamedTuple):
    sheet: _Sheet
    cells: Ints


_Step = _Row | Layer


class Layering:
    def __init__(self, items: Sequence[Item], tracks: Tracks, textures: Textures) -> None:
        self._tracks, self._textures, self._project = tracks, textures, textures.project
        self._placed: dict[Item, PlacedCells] = {}
        self._blends: dict[Item, list[str]] = {}
        self.sprites: dict[Item, Sprite] = {}
        self.drawn: set[SceneNode] = set()  # Those with visible art at or below them.
        self._canvas_tints: dict[CanvasPlane, Four] = {
            one.stance.canvas: one.node.four("color", WHITE)
            for one in items
            if one.node.kind == "CanvasModulate" and one.stance.is_visible
        }

    def layers(self, strokes: Sequence[Stroke]) -> list[Layer]:
        steps: list[_Step] = []
        shown = set()
        for stroke in strokes:
            with self._project.omitting_from(stroke.item.node):
                own = list(self._steps(stroke))
            self._excuse_premultiplying(stroke.item)
            # An animation can show what starts hidden.
            is_drawn = any(one.visible for one in own if not isinstance(one, _Row))
            if is_drawn or stroke.item.stance.is_visible:
                shown.add(stroke.item.node)
            if is_drawn or (own and stroke.cells is not None and stroke.item.stance.is_visible):
                self._note_drawn(stroke.item)
            steps += own
        self._project.omitted.update(sorted(noun for node in shown for noun in node.omitted))
        last = {one.sheet: number for number, one in enumerate(steps) if isinstance(one, _Row)}
        layers: list[Layer] = []
        start = end = 0
        for number, step in enumerate(steps):
            # A tangle lasts until every sheet that began in it has ended.
            end = max(end, last[step.sheet] if isinstance(step, _Row) else number)
            if number == end:
                layers += self._untangled(steps[start : end + 1])
                start = end + 1
        return layers

    def _excuse_premultiplying(self, item: Item) -> None:
        """A premultiplied picture looks like its own file, under a material that expects one."""
        if PREMULTIPLIED in item.node.omitted:
            with self._project.omitting_from(item.node):
                material = self._project.optional_resource(item.stance.material)
            if material and material.integer("blend_mode") == PREMULTIPLYING:
                item.node.omitted -= {PREMULTIPLIED}

    def _note_drawn(self, item: Item) -> None:
        node: SceneNode | None = item.node
        while node and node not in self.drawn:
            self.drawn.add(node)
            node = node.parent

    def _steps(self, stroke: Stroke) -> Iterator[_Step]:
        item = stroke.item
        if stroke.cells is None:
            if item.node.kind in DRAWN and (layer := self._figure_layer(item)):
                yield layer
            return
        if item not in self._placed:
            self._place(item)
            if not any(self._blends[item]):  # An empty layer keeps its name, and its faults.
                yield self._tile_layer(_Sheet(item, stroke.z, "normal"), stroke.cells[:0])
        cells, blends = self._placed[item], self._blends[item]
        for blend in (one for one in ("normal", "multiply", "add") if one in blends):
            has_blend = np.array([one == blend for one in blends])
            if len(chosen := stroke.cells[has_blend[cells.numbers[stroke.cells]]]):
                yield _Row(_Sheet(item, stroke.z, blend), chosen)

    def _place(self, item: Item) -> None:
        assert item.cells
        subject = f"{item.node.type.file}:{item.node.type.line}"
        collides = has_collisions_on(item.cells.layer or item.node)
        cells = self._placed[item] = placed(
            item.cells, item.stance.transform, self._project, subject, collides=collides
        )
        usual = self._blend(item.stance.material)
        materials = {tile.material for tile in item.cells.tiles if tile.material}
        own = {material: self._blend(material) for material in materials}
        arts = (item.cells.tiles[kind] for kind in cells.kinds)
        self._blends[item] = [
            (own[art.material] if art.material else usual) if tile else ""
            for tile, art in zip(cells.tiles, arts, strict=True)
        ]
        tracks = (one for own in lineage_tracks(item, self._tracks).values() for one in own)
        if any(len(one.times_ms) > 1 for one in tracks):
            self._project.omitted["animation of a tile map"] += 1

    def _untangled(self, steps: Sequence[_Step]) -> Iterator[Layer]:
        sheets = list(dict.fromkeys(one.sheet for one in steps if isinstance(one, _Row)))
        ranks = {sheet: rank for rank, sheet in enumerate(sheets)}
        passes = [np.zeros(len(one.cells) if isinstance(one, _Row) else 1, int) for one in steps]
        if len(sheets) > 1 or (sheets and not all(isinstance(one, _Row) for one in steps)):
            passes = passes_for([self._batch(one, ranks) for one in steps])
        cells: dict[tuple[int, int], list[Ints]] = defaultdict(list)
        figures: dict[tuple[int, int], list[Layer]] = defaultdict(list)
        for step, own in zip(steps, passes, strict=True):
            if isinstance(step, _Row):
                for number in set(own.tolist()):
                    cells[number, ranks[step.sheet]].append(step.cells[own == number])
            else:
                figures[int(own[0]), len(sheets)].append(step)
        for key in sorted({*cells, *figures}):
            if key in cells:
                yield self._tile_layer(sheets[key[1]], np.concatenate(cells[key]))
            yield from figures.get(key, ())

    def _batch(self, step: _Step, ranks: dict[_Sheet, int]) -> Batch:
        """What slides or repeats may come to overlap anything."""
        if isinstance(step, _Row):
            stance = step.sheet.item.stance
            boxes = self._placed[step.sheet.item].boxes[step.cells]
            if stance.parallax.factor != (1, 1) or any(stance.repeat):
                boxes = np.repeat(EVERYWHERE, len(boxes), axis=0)
            return Batch(ranks[step.sheet], boxes)
        if isinstance(step, TileLayer) and not step.tiles:
            return Batch(len(ranks), np.zeros((1, 4), np.int64))
        if isinstance(step, TileLayer) or step.style.parallax.factor != (1, 1):
            return Batch(len(ranks), EVERYWHERE)
        corners = [
            one for sprite in step.sprites() for quad in sprite.frames for one in quad.corners()
        ]
        return Batch(len(ranks), np.array([Rect.around(corners or [(0, 0)])]))

    def _tile_layer(self, sheet: _Sheet, chosen: Ints) -> TileLayer:
        item, cells = sheet.item, self._placed[sheet.item]
        assert item.cells
        used, numbers = np.unique(cells.numbers[chosen], return_inverse=True)
        x, y = cells.anchors[chosen].T
        arrangement: Arrangement = Scatter(x, y, numbers)
        if any(steps := _repeat_steps(item)) and len(chosen):
            arrangement = Repeated(arrangement, *steps)
        return TileLayer(
            self._style(item, item.stance.tint, item.stance.is_visible, sheet.blend),
            [tile for number in used.tolist() if (tile := cells.tiles[number])],
            arrangement,
            faults=item.cells.faults,
            tilesets=frozenset({item.cells.tileset}),
        )

    def _figure_layer(self, item: Item) -> Layer | None:
        try:
            sprite, tint, is_visible = appearance_of(item, self._tracks, self._textures)
        except FaultyArt as error:
            style = self._style(item, WHITE, item.stance.is_visible, "normal")
            return ObjectLayer(style, [], faults=(error.fault,))
        if not sprite:
            return None
        style = self._style(item, tint, is_visible, self._blend(item.stance.material))
        if not any(steps := _repeat_steps(item)):
            self.sprites[item] = sprite
            return ObjectLayer(style, [sprite])
        stamps = tuple(quad.stamp(item.node.type.file) for quad in sprite.frames)
        if not all(one.picture.pixels.size for one in stamps):
            return None
        return TileLayer(style, [Tile(stamps, sprite.durations_ms)], Tiling(*steps), "image")

    def _style(self, item: Item, tint: Four, is_visible: bool, blend: str) -> Style:
        *groups, name = item.path or (item.node.name,)
        red, green, blue, alpha = mixed(tint, self._canvas_tints.get(item.stance.canvas, WHITE))
        return Style(
            name,
            tuple(groups),
            is_visible,
            tint=Tint(red, green, blue, min(alpha, 1.0)),
            parallax=item.stance.parallax,
            blend=blend,
        )

    def _blend(self, value: object) -> str:
        if not (material := self._project.optional_resource(value)):
            return "normal"
        mode = material.integer("blend_mode") if material.kind == "CanvasItemMaterial" else None
        if mode not in BLENDS:
            self._project.omitted["shader" if mode is None else "subtracting material"] += 1
        return BLENDS.get(mode or 0, "normal")


def _repeat_steps(item: Item) -> tuple[int, int]:
    x, y = (round(abs(one)) for one in item.stance.repeat)
    return x if x >= SMALLEST_REPEAT else 0, y if y >= SMALLEST_REPEAT else 0
