"""Small random Tiled levels, random edits to them, and a brute-force search for a difference."""

import copy
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np

from support.pictures import film, noise, save
from support.tiled import animation, object_layer, packed, tile_layer, tiled_map, tileset, write

COLUMNS, ROWS, TILES = 4, 2, 12
TIMINGS = ([100, 100], [100, 200], [200, 100, 100], [100, 100, 100])  # All repeat within 1.2 s.
SPEEDS = (1, 1, 1, 0.5, 1.5, 2, 0)


class Draft(NamedTuple):
    pictures: dict
    animations: dict
    layers: list


def random_level(rng: random.Random):
    sheet = noise(16 * TILES, 16, rng.randrange(99))
    sheet[:, 16 * 4 : 16 * 8] = noise(64, 16, 1, holes=0.4)
    sheet[:, 16 * 7 : 16 * 8, 3] //= 2
    animations = {
        tile: [(rng.randrange(TILES), ms) for ms in rng.choice(TIMINGS)] for tile in (9, 10, 11)
    }
    pictures = {"tiles.png": sheet, "far.png": noise(23, 9, 2, holes=0.3)}
    return Draft(pictures, animations, [_layer(rng, n) for n in range(rng.randint(1, 4))])


def _layer(rng, number):
    style = {
        "name": f"layer {number}",
        "parallaxx": rng.choice(SPEEDS),
        "parallaxy": rng.choice((1, 1, 1, 0.5, 2)),
        "offsetx": rng.choice((0, 0, 5, -24, 40, 70)),
        "offsety": rng.choice((0, 0, 0, -7, 20)),
        "opacity": rng.choice((1, 1, 1, 0.5)),
    }
    kind = rng.choice(["tiles"] * 4 + ["image", "objects"])
    if kind == "image":
        repeats = {"repeatx": rng.random() < 0.7, "repeaty": rng.random() < 0.3}
        return {"type": "imagelayer", "image": "far.png", **repeats, **style}
    if kind == "objects":
        return object_layer(*(_object(rng) for _ in range(3)), **style)
    cells = [[rng.randint(0, TILES) for _ in range(COLUMNS)] for _ in range(ROWS)]
    return tile_layer(cells, **style)


def _object(rng):
    place = {"x": rng.randint(-30, 90), "y": rng.randint(0, 50), "rotation": rng.choice((0, 0, 30))}
    return {"gid": rng.randint(1, TILES), "width": 16, "height": 16, **place}


def edited(draft, rng):
    draft = copy.deepcopy(draft)
    layer, layers = rng.choice(draft.layers), draft.layers
    match rng.choice(["content"] * 3 + ["pixel"] * 3 + ["frame", "timing", "style", "order"]):
        case "content" if "data" in layer:
            layer["data"][rng.randrange(COLUMNS * ROWS)] = rng.randint(0, TILES)
        case "content" if "objects" in layer:
            key = rng.choice(["x", "y", "gid", "rotation"])
            rng.choice(layer["objects"])[key] = _object(rng)[key]
        case "content":
            layer[rng.choice(["repeatx", "repeaty"])] ^= True
        case "pixel":
            picture = draft.pictures[layer.get("image", "tiles.png")]
            picture[
                rng.randrange(len(picture)), rng.randrange(picture.shape[1]), rng.randrange(4)
            ] ^= 1
        case "frame":
            frames = rng.choice(list(draft.animations.values()))
            frames[-1] = rng.randrange(TILES), frames[-1][1]
        case "timing":
            frames = rng.choice(list(draft.animations.values()))
            frames[0] = frames[0][0], frames[0][1] + 100
        case "style":
            key = rng.choice(["parallaxx", "parallaxy", "offsetx", "offsety", "opacity"])
            layer[key] = _layer(rng, 0)[key]
        case "order":
            rng.shuffle(layers)
    return draft


def save_level(draft, file, *, other_way=False):
    """The other way packs the cells, renumbers the tileset, and renames the layers."""
    shift, layers = 40 if other_way else 0, copy.deepcopy(draft.layers)
    for name, picture in draft.pictures.items():
        save(Path(file).with_name(name), picture)
    for layer in layers if other_way else []:
        layer["name"] += " renamed"
        for one in layer.get("objects", []):
            one["gid"] += shift
        if "data" in layer:
            cells = [cell and cell + shift for cell in layer["data"]]
            layer |= {"data": packed(cells), "encoding": "base64", "compression": "zlib"}
    animations = [animation(tile, *frames) for tile, frames in draft.animations.items()]
    tiles = tileset("tiles.png", tiles=animations) | {"firstgid": 1 + shift}
    return write(file, tiled_map((COLUMNS, ROWS), [tiles], *layers))


def frames_differ(one, other):
    """The plain reference: every fourth camera position across, each for 1.2 s."""
    stops = [f"jump {x},{y}; wait 11f" for x in range(0, 49, 4) for y in (0, 8, 16)]
    films = [film(file, "; ".join(stops), view="16x16", fps=10) for file in (one, other)]
    return not np.array_equal(*films)
