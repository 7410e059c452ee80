"""Tiled documents, built in the shape of the JSON format and saved as that or as XML."""

import base64
import json
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from support.pictures import noise, paint, save

ACROSS, DOWN, DIAGONAL, TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
XML_TAGS = {"tilelayer": "layer"}
XML_LISTS = {"tilesets": "tileset", "tiles": "tile", "objects": "object"}


def sheet_tileset(name="tiles.png", tile=(16, 16), count=8, seed=0, holes=0.0, **more):
    """Saves a row of noise tiles."""
    save(name, noise(tile[0] * count, tile[1], seed, holes=holes))
    return tileset(name, tile, **more)


def tileset(image, tile=(16, 16), **more):
    return {"firstgid": 1, "name": "set", "tilewidth": tile[0], "tileheight": tile[1]} | (
        {"image": image, **more} if image else more
    )


def animation(tile, *frames):
    return {"id": tile, "animation": [{"tileid": n, "duration": ms} for n, ms in frames]}


def random_cells(columns, rows, seed=0, *, least=1, most=8, flags=0):
    rng = np.random.default_rng(seed)
    cells = rng.integers(least, most + 1, (rows, columns))
    return cells | rng.integers(0, 1 << 32, cells.shape) & flags * (cells != 0)


def tile_layer(cells, **more):
    rows, columns = np.shape(cells)
    data = np.ravel(cells).tolist()
    return {"type": "tilelayer", "name": "ground", "width": columns, "height": rows} | {
        "data": data,
        **more,
    }


def packed(cells, compress=zlib.compress):
    return base64.b64encode(compress(np.array(cells, "<u4").tobytes())).decode()


def chunk(x, y, cells):
    rows, columns = np.shape(cells)
    return {"x": x, "y": y, "width": columns, "height": rows, "data": np.ravel(cells).tolist()}


def object_layer(*objects, **more):
    numbered = [{"id": number, **one} for number, one in enumerate(objects, 1)]
    return {"type": "objectgroup", "name": "objects", "objects": numbered, **more}


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def properties(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def tiled_map(size, tilesets, *layers, tile=(16, 16), **more):
    return {
        "type": "map",
        "orientation": "orthogonal",
        "width": size[0],
        "height": size[1],
        "tilewidth": tile[0],
        "tileheight": tile[1],
        "tilesets": tilesets,
        "layers": list(layers),
        **more,
    }


def write(name, document, root="map"):
    file = Path(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    if file.suffix.lower() in (".tmx", ".tsx", ".tx"):
        tree = _element(root, document)
        ElementTree.indent(tree)
        file.write_bytes(ElementTree.tostring(tree, "UTF-8", xml_declaration=True))
    else:
        file.write_text(json.dumps(document, indent=1))
    return file


def plain_level(name="level.tmx", size=(30, 8), seed=0, *extra_layers, **more):
    """One layer of noise, with its sheet beside it. Returns the picture that it must show."""
    sheet = save(Path(name).with_name("tiles.png"), noise(128, 16))
    cells = random_cells(*size, seed)
    write(name, tiled_map(size, [tileset("tiles.png")], tile_layer(cells), *extra_layers, **more))
    tiles = np.array(np.hsplit(sheet[..., :3], 8))  # They are opaque, so they need no painting.
    return tiles[cells - 1].swapaxes(1, 2).reshape(16 * size[1], 16 * size[0], 3)


def paint_cells(canvas, sheet, cells, tile=(16, 16), grid=None, at=(0, 0), opacity=1.0):
    """The plain reference for an orthogonal layer whose sheet is one row of tiles."""
    grid = grid or tile
    for (row, column), gid in np.ndenumerate(cells):
        if number := gid & TURN_120 - 1:
            picture = sheet[:, (number - 1) * tile[0] : number * tile[0]]
            picture = picture.swapaxes(0, 1) if gid & DIAGONAL else picture
            picture = picture[:: -1 if gid & DOWN else 1, :: -1 if gid & ACROSS else 1]
            x, y = at[0] + column * grid[0], at[1] + (row + 1) * grid[1] - len(picture)
            paint(canvas, picture, x, y, opacity)
    return canvas


def _text(value):
    return str(int(value) if isinstance(value, bool) else value)


def _element(tag, source):
    element, source = ElementTree.Element(tag), dict(source)
    if tag != "object":
        source.pop("type", None)
    if "data" in source or "chunks" in source:
        element.append(_data(source))
    if "image" in source:
        image = ElementTree.SubElement(element, "image", source=source.pop("image"))
        if key := source.pop("transparentcolor", None):
            image.set("trans", key.removeprefix("#"))
    for key, value in source.items():
        if key == "layers":
            element.extend(_element(XML_TAGS.get(one["type"], one["type"]), one) for one in value)
        elif key in XML_LISTS:
            element.extend(_element(XML_LISTS[key], one) for one in value)
        elif key in ("animation", "properties"):
            inner = "frame" if key == "animation" else "property"
            ElementTree.SubElement(element, key).extend(_element(inner, one) for one in value)
        elif key in ("polygon", "polyline"):
            ElementTree.SubElement(
                element, key, points=" ".join(f"{p['x']},{p['y']}" for p in value)
            )
        elif key in ("ellipse", "point"):
            ElementTree.SubElement(element, key)
        elif isinstance(value, dict):
            element.append(_element(key, value))
        else:
            element.set(key, _text(value))
    return element


def _data(layer):
    data = ElementTree.Element("data", encoding=layer.pop("encoding", "csv"))
    if "compression" in layer:
        data.set("compression", layer.pop("compression"))

    def fill(element, cells):
        element.text = cells if isinstance(cells, str) else ",".join(map(str, cells))

    for part in layer.pop("chunks", []):
        place = {key: str(value) for key, value in part.items() if key != "data"}
        fill(ElementTree.SubElement(data, "chunk", place), part["data"])
    if "data" in layer:
        fill(data, layer.pop("data"))
    return data
