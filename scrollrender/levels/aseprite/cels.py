"""Unpacking cels and tilesets. Every size is checked before its data is inflated."""

import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.levels.aseprite.chunks import damage
from scrollrender.levels.aseprite.document import RAW_CEL, AseDocument, AseLayer, Cel, TileBits
from scrollrender.levels.pictures import Picture, Stamp
from scrollrender.pixels.colours import BLACK, RGB_BITS
from scrollrender.pixels.geometry import Rect, Size
from scrollrender.pixels.rgba import from_channels
from scrollrender.settings.limits import BLOCKS, IMAGE_PIXELS, LEVEL_CELLS

OLD_EMPTY_CELL = 0xFFFFFFFF


class CelTilemap(NamedTuple):
    """The cells that touch the canvas. `tiles[n]` holds the pixels for `codes[n]`."""

    cells: NDArray[Any]
    codes: NDArray[Any]
    tiles: list[NDArray[Any]]
    x: int
    y: int
    tile_size: Size


class CelReader:
    """A reader of layers' pixels, cut to the canvas. An indexed file's pixels stay indices."""

    def __init__(self, document: AseDocument, notices: list[str]) -> None:
        self.document, self._notices = document, notices
        self._strips: dict[int | None, NDArray[Any]] = {}
        self.is_indexed = document.header.depth == 8
        self.blank = document.header.transparent if self.is_indexed else 0
        self.pixel_type = np.uint8 if self.is_indexed else np.uint32

    def picture(self, pixels: NDArray[Any], is_background: bool = False) -> Picture:
        if not self.is_indexed:
            return Picture(pixels)
        entries = self.document.palette
        palette = np.array(entries + [BLACK] * (self.blank + 1 - len(entries)), np.uint32)
        if not is_background:
            palette[self.blank] &= RGB_BITS
        return Picture.indexed(pixels, palette)

    def stamp(self, layer: AseLayer) -> Stamp | None:
        if not (cel := layer.cel):
            return None
        if cel.tile_bits:
            if not (tilemap := self.tilemap(layer, cel, cel.tile_bits)):
                return None
            pixels, x, y = self._laid_out(tilemap, layer), tilemap.x, tilemap.y
        else:
            shape, x, y = (cel.height, cel.width), cel.x, cel.y
            pixels = self._pixels(cel.data, shape, f"layer {layer.name!r}", cel.kind != RAW_CEL)
        width, height = self.document.canvas.far_corner
        pixels = pixels[max(-y, 0) : max(height - y, 0), max(-x, 0) : max(width - x, 0)]
        picture = self.picture(pixels, layer.is_background)
        return Stamp(picture, max(x, 0), max(y, 0)) if pixels.size else None

    def tilemap(self, layer: AseLayer, cel: Cel, bits: TileBits) -> CelTilemap | None:
        tileset, part = self.document.tileset_of(layer), f"layer {layer.name!r}"
        subject, width, height = f"{self.document.file}: {part}", tileset.width, tileset.height
        if tileset.data is None:
            self._notices.append(f"{subject} is not drawn, as its tiles are in another file.")
            return None
        LEVEL_CELLS.check(cel.width * cel.height, subject)
        if layer.tileset not in self._strips:
            shape = (tileset.tile_count * height, width)
            pixels = self._pixels(tileset.data, shape, f"the tileset of {part}")
            self._strips[layer.tileset] = pixels.reshape(tileset.tile_count, height, width)
        data = self._inflated(cel.data, cel.width * cel.height * bits.bits // 8, part)
        cells = np.frombuffer(data, f"<u{bits.bits // 8}").reshape(cel.height, cel.width)
        canvas = self.document.canvas.moved(-cel.x, -cel.y)
        ends = canvas.left // width, canvas.top // height
        ends_after = -(-canvas.right // width), -(-canvas.bottom // height)
        shown = Rect(*(max(end, 0) for end in (*ends, *ends_after)))
        cells = cells[shown.top : shown.bottom, shown.left : shown.right]

        codes = np.unique(cells).astype(np.int64)
        codes = codes[codes != (0 if tileset.zero_is_empty else OLD_EMPTY_CELL)]
        is_known = codes & bits.number < tileset.tile_count
        if not is_known.all():
            self._notices.append(f"{subject}: tiles that its tileset lacks are not drawn.")
        if not len(codes := codes[is_known]):
            return None
        BLOCKS.check(len(codes), subject)
        IMAGE_PIXELS.check(len(codes) * width * height, subject)
        strip = self._strips[layer.tileset]
        tiles = [self._tile(strip[code & bits.number], code, bits) for code in codes.tolist()]
        x, y = cel.x + shown.left * width, cel.y + shown.top * height
        return CelTilemap(cells, codes, tiles, x, y, (width, height))

    def _tile(self, pixels: NDArray[Any], code: int, bits: TileBits) -> NDArray[Any]:
        if code & bits.diagonal:  # A tile keeps its cell, so one that is not square loses its end.
            side = min(pixels.shape)
            square, pixels = pixels[:side, :side].T, np.full_like(pixels, self.blank)
            pixels[:side, :side] = square
        return Picture(pixels).flipped(bool(code & bits.across), bool(code & bits.down)).pixels

    def _laid_out(self, tilemap: CelTilemap, layer: AseLayer) -> NDArray[Any]:
        (rows, columns), (width, height) = tilemap.cells.shape, tilemap.tile_size
        subject = f"{self.document.file}: layer {layer.name!r}"
        IMAGE_PIXELS.check(rows * height * columns * width, subject)
        empty = np.full((height, width), self.blank, self.pixel_type)
        tiles = np.stack([*tilemap.tiles, empty])
        numbers = np.searchsorted(tilemap.codes, tilemap.cells)
        numbers[tilemap.codes.take(numbers, mode="clip") != tilemap.cells] = -1
        return tiles[numbers].swapaxes(1, 2).reshape(rows * height, columns * width)

    def _pixels(
        self, data: memoryview, shape: tuple[int, int], part: str, is_packed: bool = True
    ) -> NDArray[Any]:
        IMAGE_PIXELS.check(shape[0] * shape[1], f"{self.document.file}: {part}")
        pixel_bytes = self.document.header.depth // 8
        size = shape[0] * shape[1] * pixel_bytes
        if not is_packed and len(data) < size:
            raise damage(self.document.file, f"{part} is cut short")
        raw = self._inflated(data, size, part) if is_packed else bytes(data[:size])
        if pixel_bytes == 2:
            grey_and_alpha = np.frombuffer(raw, np.uint8).reshape(*shape, 2)
            return from_channels(grey_and_alpha[..., [0, 0, 0, 1]])
        return np.frombuffer(raw, self.pixel_type).reshape(shape)

    def _inflated(self, data: memoryview, size: int, part: str) -> bytes:
        try:
            raw = zlib.decompressobj().decompress(data, size + 1) if size else b""
        except zlib.error as error:
            raise damage(self.document.file, f"{part} is damaged ({error})") from error
        if len(raw) != size:
            problem = "is cut short" if len(raw) < size else "inflates past its declared size"
            raise damage(self.document.file, f"{part} {problem}")
        return raw
