"""A Tiled map: its projection, and its tree of layers."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from scrollrender.levels.arrangements import Grid, Scatter, image_layer
from scrollrender.levels.images import Images
from scrollrender.levels.model import (
    BLEND_MODES,
    Fault,
    FaultyArt,
    Layer,
    Level,
    Parallax,
    Style,
    Tile,
    TileLayer,
    Tint,
)
from scrollrender.levels.nodes import LARGEST, Node
from scrollrender.levels.projections import Isometric, Oblique, Orthogonal, Projection, Staggered
from scrollrender.levels.tiled.cells import Cells, read_cells
from scrollrender.levels.tiled.collisions import collision_of
from scrollrender.levels.tiled.cropping import with_cropping_notices
from scrollrender.levels.tiled.documents import LAYER_TYPES, open_document
from scrollrender.levels.tiled.objects import ObjectReader
from scrollrender.levels.tiled.picture_files import PictureFiles
from scrollrender.levels.tiled.properties import TiledProject, labels_of
from scrollrender.levels.tiled.tilesets import (
    ID_BITS,
    TilesetFiles,
    TilesetList,
    TileUse,
    missing_tile,
)
from scrollrender.pixels.colours import WHITE, unpack
from scrollrender.pixels.geometry import Rect
from scrollrender.settings.limits import LEVEL_CELLS, LEVEL_SIDE, NESTING

ORIENTATIONS = ("orthogonal", "isometric", "staggered", "hexagonal", "oblique")
RENDER_ORDERS = ("right-down", "right-up", "left-down", "left-up")


def read_map(file: Path, images: Images) -> Level:
    return with_cropping_notices(open_map(file, PictureFiles(images, open_map)))


def open_map(file: Path, pictures: PictureFiles, wanted_by: object = None) -> Level:
    """Read a map without cropping notices. It may be part of a world or of another map."""
    node = open_document(file, pictures.images.sources, wanted_by)
    if node.text("type", "map") != "map" or "tilewidth" not in node:
        raise node.error("this is not a Tiled map", "Give the map's .tmx or .tmj file.")
    return _MapReader(node, pictures).read()


class _MapReader:
    def __init__(self, node: Node, pictures: PictureFiles) -> None:
        self.node, self.pictures = node, pictures
        self.infinite = node.flag("infinite")
        self.columns, self.rows = (
            max(node.integer(key, least=0 if self.infinite else 1), 1)
            for key in ("width", "height")
        )
        self.cell_size = node.integer("tilewidth", least=1), node.integer("tileheight", least=1)
        orientation = node.choice("orientation", ORIENTATIONS, "orthogonal")
        self.hexagonal = orientation == "hexagonal"
        self.projection = self._projection(orientation)
        files = TilesetFiles(pictures)
        self.tilesets = TilesetList(node.children("tilesets"), files)
        project = TiledProject(node.file, files.sources)
        self.objects = ObjectReader(self.tilesets, files, project, self.projection, self.hexagonal)
        self.chunk_areas: list[Rect] = []
        self._layer_names: list[str] = []
        self._tiles: dict[int, Tile] = {}

    def read(self) -> Level:
        cells = Rect(0, 0, self.columns, self.rows)
        if not self.infinite:
            self._bounds(cells)  # Refuse before any layer is decoded.
        layers = list(self._layers(self.node, Style(), ()))
        if self.infinite and self.chunk_areas:
            cells = Rect.union(self.chunk_areas)
        file, background = self.node.file, self.node.colour("backgroundcolor")
        bounds, places = self._bounds(cells), self.objects.places
        return Level(
            file.stem,
            file,
            bounds,
            layers,
            places,
            background,
            tile_size=self.cell_size,
            editor_layer_names=tuple(self._layer_names),
        )

    def _bounds(self, cells: Rect) -> Rect:
        bounds = self.projection.bounds(cells)
        LEVEL_SIDE.check(max(bounds.width, bounds.height), self.node)
        LEVEL_CELLS.check(cells.width * cells.height, self.node)
        if max(map(abs, bounds)) >= LARGEST:
            raise self.node.error("the chunks lie too far from 0,0", "Move them nearer in Tiled.")
        return bounds

    def _projection(self, orientation: str) -> Projection:
        node, (width, height) = self.node, self.cell_size
        if orientation in ("orthogonal", "oblique"):
            order = node.choice("renderorder", RENDER_ORDERS, "right-down")
            directions = order.startswith("left"), order.endswith("up")
            if orientation == "orthogonal":
                return Orthogonal(width, height, *directions)
            skew_x, skew_y = node.integer("skewx", 0), node.integer("skewy", 0)
            return Oblique(width, height, skew_x, skew_y, *directions)
        width, height = node.integer("tilewidth", least=2), node.integer("tileheight", least=2)
        if orientation == "isometric":
            return Isometric(width, height, self.rows)
        side = node.integer("hexsidelength", 0, least=0) if self.hexagonal else 0
        along_x = node.choice("staggeraxis", ("x", "y"), "y") == "x"
        return Staggered(
            _with_equal_slopes(width, side if along_x else 0),
            _with_equal_slopes(height, 0 if along_x else side),
            side,
            along_x,
            shifted_parity=int(node.choice("staggerindex", ("odd", "even"), "odd") == "odd"),
        )

    def _layers(self, parent: Node, outer: Style, groups: tuple[str, ...]) -> Iterator[Layer]:
        NESTING.check(len(groups), parent)
        for node in parent.children("layers"):
            kind = node.choice("type", LAYER_TYPES.values())
            style = self._style(node, kind, outer, groups)
            self._layer_names.append(style.name)
            if kind == "group":
                yield from self._layers(node, style, (*groups, style.name))
            elif kind == "objectgroup":
                yield self.objects.read_layer(node, style)
            elif kind == "tilelayer":
                if cells := read_cells(node, self.columns, self.rows, self.infinite):
                    yield self._tile_layer(node, style, cells)
            elif layer := self._image_layer(node, style):
                yield layer

    def _image_layer(self, node: Node, style: Style) -> TileLayer | None:
        try:
            art = self.pictures.read(node)
        except FaultyArt as error:
            nothing = Scatter(*np.zeros((3, 0), np.int64))
            return TileLayer(style, [], nothing, "image", faults=(error.fault,))
        if not art:
            return None
        layer = image_layer(style, art.picture, node.flag("repeatx"), node.flag("repeaty"))
        return replace(layer, faults=art.faults)

    def _style(self, node: Node, kind: str, outer: Style, groups: tuple[str, ...]) -> Style:
        # Old image layers have a position in place of an offset.
        x, y = (node.number(axis, 0) if kind == "imagelayer" else 0 for axis in "xy")
        tint = node.colour("tintcolor")
        red, green, blue, alpha = (
            inherited * own / 255
            for inherited, own in zip(
                outer.tint, unpack(WHITE if tint is None else tint), strict=True
            )
        )
        factor = (
            outer.parallax.factor[0] * node.number("parallaxx", 1),
            outer.parallax.factor[1] * node.number("parallaxy", 1),
        )
        if max(map(abs, factor)) > LEVEL_SIDE.most:
            raise node.error("the parallax factor is too large", "Lower it in Tiled.")
        origin = self.node.number("parallaxoriginx", 0), self.node.number("parallaxoriginy", 0)
        return Style(
            name=node.text("name", ""),
            groups=groups,
            visible=outer.visible and node.flag("visible", True),
            offset=(
                outer.offset[0] + node.number("offsetx", x),
                outer.offset[1] + node.number("offsety", y),
            ),
            tint=Tint(red, green, blue, alpha * node.fraction("opacity")),
            parallax=Parallax.of(factor, origin),
            blend=node.choice("mode", BLEND_MODES, "normal"),  # A group's has no effect.
            fade=outer.fade * node.fraction("opacity"),
            labels=(*outer.labels, *labels_of(node)),
        )

    def _tile_layer(self, node: Node, style: Style, cells: Cells) -> TileLayer:
        self.chunk_areas.append(cells.area)
        tiles: dict[int, Tile] = {}
        faults: list[Fault] = []
        strays = []
        tilesets = set()
        for gid in cells.used[cells.used & ID_BITS != 0].tolist():
            try:
                use = self.tilesets.find(gid)
            except FaultyArt as error:
                faults.append(error.fault)
                continue
            if not use:
                strays.append(gid)
                continue
            if gid not in self._tiles:
                self._tiles[gid] = self._tile(use, node)
            tiles[gid] = self._tiles[gid]
            faults += use.faults
            tilesets.add(use.tileset)
        faults += _stray_faults(strays, node, cells)
        codes = np.array(list(tiles), np.uint32)
        grid = Grid(cells.gids, codes, self.projection, cells.area.left, cells.area.top)
        return TileLayer(
            style,
            list(tiles.values()),
            grid,
            faults=tuple(dict.fromkeys(faults)),
            tilesets=frozenset(one.identity for one in tilesets),
        )

    def _tile(self, use: TileUse, layer: Node) -> Tile:
        own_size = use.picture.width, use.picture.height
        width, height = self.cell_size if use.tileset.fills_grid else own_size
        quads = [quad.moved(0, -height) for quad in use.quads(width, height, self.hexagonal)]
        stamps = tuple(quad.stamp(layer) for quad in quads)
        return Tile(stamps, use.durations_ms, collision_of(use, quads[0]))


def _with_equal_slopes(length: int, side: int) -> int:
    """Return a hexagon's length, less the pixel that its two slopes cannot share."""
    return side + 2 * int((length - side) / 2)


def _stray_faults(gids: list[int], layer: Node, cells: Cells) -> Iterator[Fault]:
    """Yield a fault for each tile that is outside every tileset, naming its first cell."""
    if not gids:
        return
    rows, columns = np.nonzero(np.isin(cells.gids, gids))
    numbers, firsts = np.unique(cells.gids[rows, columns] & ID_BITS, return_index=True)
    for number, first in zip(numbers.tolist(), firsts, strict=True):
        cell = f"cell {columns[first] + cells.area.left},{rows[first] + cells.area.top}"
        yield missing_tile(number, f"{layer}: {cell} of layer {layer.text('name', '')!r} holds")
