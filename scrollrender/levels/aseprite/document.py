"""What a frame of a file holds, with its pixels still packed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from scrollrender.levels.aseprite import chunks
from scrollrender.levels.aseprite.blending import MODES, Mix
from scrollrender.levels.aseprite.chunks import AseChunk, AseHeader, ByteCursor, damage
from scrollrender.levels.aseprite.palettes import read_palette
from scrollrender.pixels.geometry import Rect
from scrollrender.settings.limits import NESTING

LAYERS_HAVE_OPACITY, GROUPS_ARE_COMPOSED = 1, 2
VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
RAW_CEL, LINKED_CEL, PACKED_CEL, TILEMAP_CEL = 0, 1, 2, 3
LINKS_TO_FILE, HOLDS_TILES, ZERO_IS_EMPTY = 1, 2, 4


class TileBits(NamedTuple):
    """How wide a cell's code is, and the masks of its parts."""

    bits: int
    number: int
    across: int
    down: int
    diagonal: int


class Cel(NamedTuple):
    x: int
    y: int
    opacity: int
    z_index: int
    kind: int
    width: int = 0  # A tilemap's width and height are in cells.
    height: int = 0
    data: memoryview = memoryview(b"")
    tile_bits: TileBits | None = None
    linked_frame: int = 0


class AseTileset(NamedTuple):
    tile_count: int
    width: int
    height: int
    zero_is_empty: bool
    data: memoryview | None  # None if the tiles are in another file.


class AseLayer(NamedTuple):
    name: str
    kind: int
    depth: int  # The number of groups around it.
    visible: bool
    is_background: bool
    is_reference: bool
    mix: Mix | None  # None for the normal blend mode.
    opacity: int
    tileset: int | None
    cel: Cel | None = None


@dataclass(frozen=True, eq=False)
class AseDocument:
    file: Path
    header: AseHeader
    layers: list[AseLayer]  # Back to front, each group before what it holds.
    tilesets: dict[int, AseTileset]
    palette: list[int]

    @property
    def canvas(self) -> Rect:
        return Rect(0, 0, self.header.width, self.header.height)

    @property
    def composes_groups(self) -> bool:
        return bool(self.header.flags & GROUPS_ARE_COMPOSED)

    def tileset_of(self, layer: AseLayer) -> AseTileset:
        if layer.tileset is None or layer.tileset not in self.tilesets:
            raise damage(self.file, f"the tileset of layer {layer.name!r} is missing")
        return self.tilesets[layer.tileset]


def read_document(data: bytes, file: Path) -> AseDocument:
    """Return the file's first frame."""
    return next(read_frames(data, file))


def read_frames(data: bytes, file: Path) -> Iterator[AseDocument]:
    header, frames = chunks.read_header(data, file), chunks.Frames(data, file)
    first = list(frames.chunks(0))
    layers = [_layer(body, header) for kind, body in first if kind == chunks.LAYER]
    deepest = 0
    for layer in layers:
        NESTING.check(layer.depth, file)
        if layer.depth > deepest:
            raise damage(file, f"layer {layer.name!r} is in a group that is missing")
        deepest = layer.depth + 1 if layer.kind == chunks.GROUP_LAYER else layer.depth

    @cache
    def cels_in(frame: int) -> dict[int, Cel]:
        return _cels(list(frames.chunks(frame)))

    tilesets = dict(_tileset(body) for kind, body in first if kind == chunks.TILESET)
    palette = read_palette(first)
    for frame in range(header.frames):
        filled = list(layers)
        for number, cel in cels_in(frame).items():
            if number >= len(layers):
                raise damage(file, f"a cel is on layer {number + 1}, of {len(layers)}")
            layer = layers[number]
            if cel.kind == LINKED_CEL:
                shared = cels_in(cel.linked_frame).get(number, cel)
                if shared.kind == LINKED_CEL:
                    raise damage(file, f"layer {layer.name!r} links to a cel that is missing")
                cel = shared._replace(x=cel.x, y=cel.y, opacity=cel.opacity, z_index=cel.z_index)
            filled[number] = layer._replace(cel=cel)
        yield AseDocument(file, header, filled, tilesets, palette)


def _layer(body: ByteCursor, header: AseHeader) -> AseLayer:
    flags, kind, depth, mode, opacity = body.fields("3H4xHB3x")
    name = body.text()
    if kind > chunks.TILEMAP_LAYER:
        raise damage(body.file, f"layer {name!r} is of an unknown type, {kind}")
    is_group = kind == chunks.GROUP_LAYER
    if flags & BACKGROUND or (is_group and not header.flags & GROUPS_ARE_COMPOSED):
        mode, opacity = 0, 255
    if mode >= len(MODES):
        raise damage(body.file, f"layer {name!r} has an unknown blend mode, {mode}")
    return AseLayer(
        name=name,
        kind=kind,
        depth=depth,
        visible=bool(flags & VISIBLE),
        is_background=bool(flags & BACKGROUND),
        is_reference=bool(flags & REFERENCE),
        mix=MODES[mode],
        opacity=opacity if is_group or header.flags & LAYERS_HAVE_OPACITY else 255,
        tileset=body.fields("I")[0] if kind == chunks.TILEMAP_LAYER else None,
    )


def _cels(frame: list[AseChunk]) -> dict[int, Cel]:
    """Return a frame's cels by the number of their layer."""
    return dict(_cel(body) for kind, body in frame if kind == chunks.CEL)


def _cel(body: ByteCursor) -> tuple[int, Cel]:
    layer, x, y, opacity, kind, z_index = body.fields("HhhBHh5x")
    if kind > TILEMAP_CEL:
        raise damage(body.file, f"{body.part} is a cel of an unknown type, {kind}")
    if kind == LINKED_CEL:
        return layer, Cel(x, y, opacity, z_index, kind, linked_frame=body.fields("H")[0])
    width, height = body.fields("HH")
    tile_bits = TileBits(*body.fields("H4I10x")) if kind == TILEMAP_CEL else None
    if tile_bits and tile_bits.bits not in (8, 16, 32):
        raise damage(body.file, f"{body.part} has cells of {tile_bits.bits} bits")
    return layer, Cel(x, y, opacity, z_index, kind, width, height, body.rest, tile_bits)


def _tileset(body: ByteCursor) -> tuple[int, AseTileset]:
    number, flags, count, width, height = body.fields("3IHH16x")
    name = body.text()
    if 0 in (width, height):
        raise damage(body.file, f"tileset {name!r} has tiles of {width}×{height}")
    if flags & LINKS_TO_FILE:
        body.take(8)
    data = body.take(*body.fields("I")) if flags & HOLDS_TILES else None
    return number, AseTileset(count, width, height, bool(flags & ZERO_IS_EMPTY), data)
