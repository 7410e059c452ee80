"""Tile, auto and IntGrid layers."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scrollrender.levels.arrangements import Scatter
from scrollrender.levels.ldtk.appearance import LayerAppearance
from scrollrender.levels.ldtk.definitions import Definitions
from scrollrender.levels.model import Fault, FaultyArt, Style, Tile, TileLayer, ValueGrid
from scrollrender.levels.nodes import Node
from scrollrender.levels.pictures import Picture, Quad, Stamp
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.geometry import Rect, round_half_up
from scrollrender.pixels.rgba import channels, from_channels
from scrollrender.settings.limits import IMAGE_PIXELS, LEVEL_CELLS


def read_tiles(
    layer: Node, definition: Node, appearance: LayerAppearance, defs: Definitions
) -> TileLayer:
    notices: tuple[str, ...] = ()
    faults: list[Fault] = []
    if (tileset := defs.tileset_of(layer, definition)) is None:
        stamps = list(_value_colours(layer, definition))
    elif tileset.text("relPath", ""):
        stamps, faults = _tiles(layer, definition, tileset, defs)
    else:
        stamps = []
        file, name = defs.project.file, appearance.style.name  # Alike in all of a world's levels.
        notices = (f"{file}: layer {name!r} is not drawn: its tileset has no file.",)
    style = appearance.style
    if tileset is None:
        values = definition.children("intGridValues")
        style = style._replace(
            labels=tuple(str(one.data.get("identifier") or "") for one in values)
        )
    tilesets = frozenset([] if tileset is None else [tileset.text("relPath", "")])
    offset_x, offset_y = map(round_half_up, style.offset)
    if appearance.mask:
        stamps = list(_clipped(stamps, appearance.mask.moved(-offset_x, -offset_y)))
    full_size = replace(
        _scattered(style, stamps),
        notices=notices,
        faults=tuple(faults),
        tilesets=tilesets,
        shows_values=tileset is None,
        values=_value_grid(layer, definition),
    )
    if appearance.scale == 1:
        return full_size
    # The offset scales too, and may then fall between pixels.
    moved = [Stamp(picture, x + offset_x, y + offset_y) for picture, x, y in stamps]
    scaled = _scattered(
        style._replace(offset=(0, 0)), list(_scaled(moved, appearance.scale, layer))
    )
    return replace(
        full_size,
        style=scaled.style,
        tiles=scaled.tiles,
        arrangement=scaled.arrangement,
        unscaled=full_size,
    )


def _scattered(style: Style, stamps: list[Stamp]) -> TileLayer:
    numbers: dict[Picture, int] = {}
    rows = [(x, y, numbers.setdefault(picture, len(numbers))) for picture, x, y in stamps]
    scatter = Scatter(*np.array(rows, np.int64).reshape(-1, 3).T)
    return TileLayer(style, [Tile((Stamp(picture),)) for picture in numbers], scatter)


def _tiles(
    layer: Node, definition: Node, tileset: Node, defs: Definitions
) -> tuple[list[Stamp], list[Fault]]:
    side, grid = tileset.integer("tileGridSize", least=1), layer.integer("__gridSize", least=1)
    inset_x, inset_y = (definition.fraction(f"tilePivot{axis}", 0) * (grid - side) for axis in "XY")
    pictures: dict[tuple[float, ...], Picture | None] = {}
    stamps = []
    faults: dict[tuple[float, float], Fault] = {}
    for tile in layer.children("gridTiles") + layer.children("autoLayerTiles"):
        (x, y), (source_x, source_y) = tile.numbers("px", 2), tile.numbers("src", 2)
        flips, alpha = tile.integer("f", 0), tile.fraction("a")
        key = (source_x, source_y, flips, alpha)
        if key not in pictures:
            try:
                cut = defs.cut(tileset, tile, int(source_x), int(source_y), side, side)
            except FaultyArt as error:
                cut = None
                faults.setdefault((source_x, source_y), error.fault)
            pictures[key] = _flipped_and_faded(cut, flips, alpha) if cut else None
        if picture := pictures[key]:
            # A flip mirrors the tile about its cell, which moves one of another size.
            x += grid - inset_x - picture.width if flips & 1 else inset_x
            y += grid - inset_y - picture.height if flips & 2 else inset_y
            stamps.append(Stamp(picture, round_half_up(x), round_half_up(y)))
    return stamps, list(dict.fromkeys(faults.values()))


def _flipped_and_faded(picture: Picture, flips: int, alpha: float) -> Picture:
    picture = picture.flipped(bool(flips & 1), bool(flips & 2))
    if alpha == 1:
        return picture
    if picture.ranges and picture.palette is not None:
        palette = from_channels(channels(picture.palette) * (1, 1, 1, alpha) + 0.5)
        return Picture(picture.pixels, palette, picture.ranges)
    return Picture(from_channels(channels(picture.colours()) * (1, 1, 1, alpha) + 0.5))


def _value_colours(layer: Node, definition: Node) -> Iterator[Stamp]:
    side = layer.integer("__gridSize", least=1)
    IMAGE_PIXELS.check(side * side, layer)
    if not (values := _cell_values(layer)):
        return
    columns, rows = layer.integer("__cWid", least=1), layer.integer("__cHei", least=1)
    pictures: dict[float, Picture] = {
        entry.integer("value", number): Picture.solid(entry.colour("color") or 0, side, side)
        for number, entry in enumerate(definition.children("intGridValues"), 1)
    }
    for cell, value in values.items():
        if value > 0 and 0 <= cell < columns * rows:
            x, y = cell % columns, cell // columns
            if value not in pictures:
                raise layer.error(f"cell {x},{y} holds {value:g}, which is not a defined value")
            yield Stamp(pictures[value], x * side, y * side)


def _value_grid(layer: Node, definition: Node) -> ValueGrid | None:
    """Return an IntGrid's values. Damaged ones refuse no level, as its art may not need them."""
    try:
        if (
            not (entries := definition.children("intGridValues"))
            or layer.text("__type") != "IntGrid"
        ):
            return None
        names = {
            entry.integer("value", number): str(entry.data.get("identifier") or "")
            for number, entry in enumerate(entries, 1)
        }
        columns, rows = layer.integer("__cWid", least=1), layer.integer("__cHei", least=1)
        LEVEL_CELLS.check(columns * rows, layer)
        cells = np.zeros(columns * rows, np.int32)
        if "intGridCsv" in layer:
            listed = layer.data["intGridCsv"][: len(cells)]
            cells[: len(listed)] = listed
        else:
            for cell, value in _cell_values(layer).items():
                if 0 <= cell < len(cells):
                    cells[cell] = value
        return ValueGrid(cells.reshape(rows, columns), layer.integer("__gridSize", least=1), names)
    except (ScrollRenderError, ValueError, TypeError, KeyError, OverflowError):
        return None


def _cell_values(layer: Node) -> dict[int, float]:
    """Return the values by cell number. As in the editor, the list may have any length."""
    if "intGridCsv" not in layer:  # The older form lists only filled cells, and counts from 0.
        return {one.integer("coordId"): one.integer("v") + 1 for one in layer.children("intGrid")}
    if not isinstance(values := layer.data["intGridCsv"], list):
        raise layer.error("intGridCsv must be a list of numbers")
    return dict(enumerate(layer.numbers("intGridCsv", len(values))))


def _clipped(stamps: list[Stamp], mask: Rect) -> Iterator[Stamp]:
    parts: dict[tuple[Picture, Rect], Picture] = {}
    for stamp in stamps:
        picture, x, y = stamp
        area = Rect.at(x, y, picture.width, picture.height)
        if (kept := area.within(mask)) == area:
            yield stamp
        elif area.overlaps(mask):
            part = kept.moved(-x, -y)
            cropped = picture.crop(*part.corner, part.width, part.height)
            yield Stamp(parts.setdefault((picture, part), cropped), *kept.corner)


def _scaled(stamps: list[Stamp], scale: float, layer: Node) -> Iterator[Stamp]:
    """Scale the stamps as one picture, about the layer's corner, so tiles leave no seams."""
    by_phase: dict[tuple[Picture, float, float], Stamp] = {}
    for picture, x, y in stamps:
        (left, phase_x) = divmod(round(x * scale, 6), 1)
        (top, phase_y) = divmod(round(y * scale, 6), 1)
        key = (picture, round(phase_x, 6), round(phase_y, 6))
        if key not in by_phase:
            by_phase[key] = Quad(picture, key[1:], (scale, 0), (0, scale)).stamp(layer)
        stamp = by_phase[key]
        yield Stamp(stamp.picture, int(left) + stamp.x, int(top) + stamp.y)
