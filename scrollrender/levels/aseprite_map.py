"""Reading an Aseprite file that has tilemap layers as a level the size of its canvas."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from scrollrender.levels.arrangements import Grid, image_layer
from scrollrender.levels.aseprite.blending import premixed
from scrollrender.levels.aseprite.cels import CelReader
from scrollrender.levels.aseprite.chunks import TILEMAP_LAYER
from scrollrender.levels.aseprite.document import AseDocument, read_document
from scrollrender.levels.aseprite.flatten import blank_canvas, draw, row_batches, stamp_of
from scrollrender.levels.aseprite.order import DrawStep, drawing_order
from scrollrender.levels.images import Images
from scrollrender.levels.model import Layer, Level, Style, Tile, TileLayer, Tint
from scrollrender.levels.nodes import require_content
from scrollrender.levels.picture_level import read_picture_level
from scrollrender.levels.pictures import Picture, Stamp
from scrollrender.levels.projections import Orthogonal
from scrollrender.settings.limits import IMAGE_PIXELS, LEVEL_CELLS


def read_aseprite_level(file: Path, images: Images) -> Level:
    data = images.sources.read(file)
    require_content(data, file)
    document = read_document(data, file)
    tilemaps = [layer for layer in document.layers if layer.kind == TILEMAP_LAYER]
    if not tilemaps:
        return read_picture_level(file, images)
    notices = list(_left_out(document))
    steps = list(_separate(drawing_order(document)))
    _check_sizes(steps, document)
    layers = list(_layers(steps, CelReader(document, notices)))
    grid = document.tileset_of(tilemaps[0])
    return Level(
        file.stem,
        file,
        document.canvas,
        layers,
        notices=tuple(dict.fromkeys(notices)),
        tile_size=(grid.width, grid.height),
    )


def _left_out(document: AseDocument) -> Iterator[str]:
    header = document.header
    if header.frames > 1:
        yield f"{document.file}: only the first of {header.frames} frames is shown."
    if header.pixel_width != header.pixel_height and header.pixel_width and header.pixel_height:
        ratio = f"{header.pixel_width}:{header.pixel_height}"
        yield f"{document.file}: its {ratio} pixels are drawn square."


def _separate(steps: Sequence[DrawStep]) -> Iterator[DrawStep]:
    """Replace each group by its layers, if it looks the same when they are drawn one by one."""
    for step in steps:
        if step.members and step.opacity == 255 and not _has_blend_mode(step):
            yield from _separate(step.members)
        else:
            yield step


def _has_blend_mode(step: DrawStep) -> bool:
    return bool(step.layer.mix) or any(map(_has_blend_mode, step.members))


def _check_sizes(steps: list[DrawStep], document: AseDocument) -> None:
    """Check the limits on all the layers together, as a level keeps them all in memory."""
    pixels = sum(
        tileset.tile_count * tileset.width * tileset.height
        for tileset in document.tilesets.values()
    )
    cells = 0
    for step in steps:
        cel = step.layer.cel
        if not cel or step.layer.mix:
            pixels += document.header.width * document.header.height
        elif cel.tile_bits:
            cells += cel.width * cel.height
        else:
            pixels += cel.width * cel.height
    LEVEL_CELLS.check(cells, document.file)
    IMAGE_PIXELS.check(pixels, document.file)


def _layers(steps: list[DrawStep], cels: CelReader) -> Iterator[Layer]:
    # Aseprite mixes only with its own pixels, and has modes that a level lacks. So a blended layer
    # is mixed here, with a canvas that is kept up as far as the last such layer.
    last_mixed = max((number for number, step in enumerate(steps) if step.layer.mix), default=0)
    needs_canvas = any(step.layer.mix for step in steps)
    canvas = cels.picture(blank_canvas(cels)).colours() if needs_canvas else None
    for number, step in enumerate(steps):
        layer, tint = step.layer, Tint(opacity=step.opacity / 255)
        style = Style(layer.name, step.groups, step.visible, tint=tint)
        is_grid = bool(layer.cel and layer.cel.tile_bits and not layer.mix)
        is_behind_mixed = step.visible and number < last_mixed
        if is_grid:
            yield from _tile_layer(step, style, cels)
        if (is_grid and not is_behind_mixed) or not (stamp := stamp_of(step, cels)):
            continue
        if not is_grid:
            picture = stamp.picture
            if canvas is not None and layer.mix:
                rows = [
                    premixed(back, front, step.opacity, layer.mix)
                    for back, front in row_batches(canvas, stamp)
                ]
                picture = Picture(np.concatenate(rows))
            image = image_layer(style._replace(offset=(stamp.x, stamp.y)), picture)
            yield replace(image, notices=tuple(_fixed_parts(step, cels.document.file)))
        if canvas is not None and is_behind_mixed:
            draw(canvas, stamp, step)


def _fixed_parts(step: DrawStep, file: Path) -> Iterator[str]:
    if step.members:
        yield f"{file}: group {step.layer.name!r} is one picture, so its layers hide together."
    if step.layer.mix:
        yield f"{file}: layer {step.layer.name!r} is blended once, with the layers the file shows."


def _tile_layer(step: DrawStep, style: Style, cels: CelReader) -> Iterator[TileLayer]:
    cel = step.layer.cel
    if cel and cel.tile_bits and (tilemap := cels.tilemap(step.layer, cel, cel.tile_bits)):
        width, height = tilemap.tile_size
        pictures = (cels.picture(pixels, step.layer.is_background) for pixels in tilemap.tiles)
        tiles = [Tile((Stamp(picture, 0, -height),)) for picture in pictures]
        grid = Grid(tilemap.cells, tilemap.codes, Orthogonal(width, height))
        yield TileLayer(style._replace(offset=(tilemap.x, tilemap.y)), tiles, grid)
