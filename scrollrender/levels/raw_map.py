"""ScrollingTricks' raw maps: a header, then a block number for each cell."""

from pathlib import Path

import numpy as np

from scrollrender.levels.arrangements import Grid
from scrollrender.levels.images import Images
from scrollrender.levels.model import Level, Style, Tile, TileLayer
from scrollrender.levels.pictures import Stamp
from scrollrender.levels.projections import Orthogonal
from scrollrender.levels.readers import RAW_HEADER
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.geometry import Rect
from scrollrender.settings.limits import LEVEL_CELLS


def read_raw_map(file: Path, images: Images, tiles: Path | None) -> Level:
    data = images.sources.read(file)
    if len(data) < RAW_HEADER.size:
        problem = f"{len(data)} bytes are" if data else "the file is empty, which is"
        raise ScrollRenderError(f"{file}: {problem} too short for a raw map. Export it again.")
    columns, rows, layers, width, height, cell_bytes = RAW_HEADER.unpack_from(data)
    if layers != 1 or cell_bytes not in (1, 2) or 0 in (columns, rows, width, height):
        raise ScrollRenderError(
            f"{file}: not a raw map of one layer: its header says {columns}×{rows} cells of "
            f"{cell_bytes} bytes in {layers} layers. A block sheet goes after --tiles."
        )
    LEVEL_CELLS.check(columns * rows, file)
    if (found := (len(data) - RAW_HEADER.size) // cell_bytes) < columns * rows:
        raise ScrollRenderError(
            f"{file}: {found:,} cells, but the header says {columns}×{rows}. Is it cut short?"
        )
    if found > columns * rows:
        images.sources.notices.append(f"{file}: data after the {columns}×{rows} cells is ignored.")
    if tiles is None:
        raise ScrollRenderError(f"{file}: a raw map has no pictures. Name its sheet with --tiles.")

    cells = np.ndarray((rows, columns), f">u{cell_bytes}", data, RAW_HEADER.size)
    sheet = images.read(tiles, file)
    across = sheet.width // width
    count = across * (sheet.height // height)
    codes = np.unique(cells)
    if codes[-1] >= count:
        row, column = np.argwhere(cells == codes[-1])[0]
        raise ScrollRenderError(
            f"{file}: cell {column},{row} is block {codes[-1]}, but {tiles} holds only {count} "
            f"blocks of {width}×{height}. Is it the right sheet?"
        )
    corners = ((n % across * width, n // across * height) for n in codes.tolist())
    blocks = [Tile((Stamp(sheet.crop(x, y, width, height), 0, -height),)) for x, y in corners]
    projection = Orthogonal(width, height)
    layer = TileLayer(Style("map"), blocks, Grid(cells, codes, projection))
    bounds = projection.bounds(Rect(0, 0, columns, rows))
    return Level(file.stem, file, bounds, [layer], tile_size=(width, height))
