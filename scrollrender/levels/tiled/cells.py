"""Decoding a tile layer's cells, whole or in chunks."""

import base64
import re
import warnings
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.levels.nodes import Node
from scrollrender.pixels.geometry import Rect
from scrollrender.pixels.palettes import distinct
from scrollrender.settings.limits import LEVEL_CELLS

Gids = NDArray[np.uint32]

ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_NOT_CSV = re.compile(r"[^0-9,\s]|,\s*,|\A\s*,", re.ASCII)


class Cells(NamedTuple):
    area: Rect
    gids: Gids
    used: Gids  # Ascending, without the empty cell.


def read_cells(layer: Node, columns: int, rows: int, infinite: bool) -> Cells | None:
    """Read a layer's cells. Return None for an infinite map's layer that has no chunks."""
    left, top = layer.integer("x", 0), layer.integer("y", 0)
    parts = [
        (chunk, Rect.at(chunk.integer("x"), chunk.integer("y"), *_size(chunk, None, None)))
        for chunk in layer.children("chunks")
    ]
    if not parts:
        if infinite and not layer.data.get("data"):
            return None
        parts = [(layer, Rect.at(0, 0, *_size(layer, columns, rows)))]
    area = Rect.union(rect for _, rect in parts)
    LEVEL_CELLS.check(area.width * area.height, layer)
    LEVEL_CELLS.check(sum(rect.width * rect.height for _, rect in parts), layer)

    gids, used = np.zeros((area.height, area.width), np.uint32), []
    for node, rect in parts:
        found = _decode(node, layer, rect.width * rect.height)
        if len(found) != rect.width * rect.height:
            raise node.error(
                f"layer {layer.text('name', '')!r} has {len(found):,} cells, "
                f"but {rect.width}×{rect.height} needs {rect.width * rect.height:,}"
            )
        x, y, right, bottom = rect.moved(-area.left, -area.top)
        gids[y:bottom, x:right] = found.reshape(rect.height, rect.width)
        used.append(distinct(found))
    all_used = distinct(np.concatenate(used))
    return Cells(area.moved(left, top), gids, all_used[all_used != 0])


def _size(node: Node, width: int | None, height: int | None) -> tuple[int, int]:
    return node.integer("width", width, least=1), node.integer("height", height, least=1)


def _decode(node: Node, layer: Node, count: int) -> Gids:
    data = node.data.get("data", [])
    encoding = layer.choice("encoding", ("csv", "base64"), "csv")
    try:
        if isinstance(data, str) and encoding == "base64":
            return np.frombuffer(_inflate(base64.b64decode(data), node, layer, 4 * count), "<u4")
        numbers = _parse_csv(data) if isinstance(data, str) else np.array(data, np.int64)
        if numbers.ndim != 1 or ((numbers < 0) | (numbers >= 1 << 32)).any():
            raise ValueError("a tile number is out of range")
        return numbers.astype(np.uint32)
    except (ValueError, TypeError, OverflowError, DeprecationWarning, zlib.error) as error:
        name = layer.text("name", "")
        raise node.error(f"the cells of layer {name!r} are damaged ({str(error)[:80]})") from error


def _parse_csv(text: str) -> NDArray[np.int64]:
    if stray := _NOT_CSV.search(text):
        raise ValueError(f"{stray[0]!r} at cell {text.count(',', 0, stray.start()) + 1:,}")
    with warnings.catch_warnings(action="error"):  # Older NumPy only warns of a missing comma.
        return np.fromstring(text.strip().rstrip(","), np.int64, sep=",")


def _inflate(data: bytes, node: Node, layer: Node, size: int) -> bytes:
    """Decompress the cells, reading at most one byte past their declared size."""
    compression = layer.choice("compression", ("none", "zlib", "gzip", "zstd"), "none")
    if compression == "none":
        return data
    if compression == "zstd":
        import zstandard

        try:
            inflated = zstandard.ZstdDecompressor().stream_reader(data).read(size + 1)
        except zstandard.ZstdError as error:
            raise ValueError(error) from error
    else:
        stream = zlib.decompressobj(ZLIB_OR_GZIP)
        inflated = stream.decompress(data, size + 1)
        if len(inflated) <= size and not stream.eof:
            raise ValueError("the compressed data is cut short")
    if len(inflated) > size:
        name = layer.text("name", "")
        raise node.error(f"layer {name!r} inflates past its declared size of {size // 4:,} cells")
    return inflated
