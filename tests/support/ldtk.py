"""Small LDtk projects. Run with a file's name, it writes one for the tiles.png beside that."""

import json
import sys
from pathlib import Path

TILESET, TILES, VALUES, ENTITIES, THING = range(1, 6)


def tile(x, y, number, **more):
    return {"px": [x, y], "src": [16 * number, 0], "f": 0, **more}


def layer(name, definition, kind, **more):
    return {"__identifier": name, "layerDefUid": definition, "__type": kind} | {
        "__gridSize": 16,
        **more,
    }


def tile_layer(*tiles, name="Ground", key="gridTiles", **more):
    return layer(name, TILES, "Tiles", __tilesetDefUid=TILESET, **{key: list(tiles)}, **more)


def entity(name, x, y, number=None, **more):
    rect = {"tilesetUid": TILESET, "x": 16 * (number or 0), "y": 0, "w": 16, "h": 16}
    return {"__identifier": name, "defUid": THING, "px": [x, y], "__pivot": [0, 0]} | {
        "width": 16,
        "height": 16,
        "__tile": None if number is None else rect,
        **more,
    }


def entity_layer(*entities):
    return layer("Things", ENTITIES, "Entities", entityInstances=list(entities))


def level(name, size, *layers, **more):
    """The first layer is on top."""
    return {"identifier": name, "pxWid": size[0], "pxHei": size[1], "__bgColor": "#000000"} | {
        "layerInstances": list(layers),
        **more,
    }


def write_project(name, *levels, sheet="tiles.png", tiles=(), thing=(), **more):
    """`tiles` and `thing` add to the definitions of the tile layer and the entity."""
    values = [{"value": 1, "color": "#ff0000"}, {"value": 5, "color": "#0000ff"}]
    definitions = {
        "tilesets": [{"uid": TILESET, "relPath": sheet, "tileGridSize": 16}],
        "layers": [
            {"uid": TILES, **dict(tiles)},
            {"uid": VALUES, "intGridValues": values},
            {"uid": ENTITIES},
        ],
        "entities": [{"uid": THING, **dict(thing)}],
    }
    file = Path(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"defs": definitions, "levels": levels, **more}, indent=1))
    return file


if __name__ == "__main__":
    ground = (tile(16 * x, 16 * y, x * y % 5) for x in range(40) for y in range(9 - x % 4, 12))
    write_project(sys.argv[1], level("Hills", (640, 192), tile_layer(*ground)))
