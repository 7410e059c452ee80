"""Seeded levels to measure with, made of the samples' art."""

import base64
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

import scrollrender
from scrollrender.cli.new import STARTER

SAMPLES = Path(__file__).parent.parent / "samples"
DUSK = SAMPLES / "dusk" / "dusk.tmx"


def tiles_of(level: Path, folder: Path, **settings) -> tuple[str, np.ndarray]:
    """A level's first moment cut into a still tileset: its XML, and the level's cells."""
    loaded = scrollrender.load_level(level)
    picture = next(scrollrender.frames(loaded, "", view=loaded.size, **settings))
    rows, columns = picture.shape[0] // 16, picture.shape[1] // 16
    blocks = picture.reshape(rows, 16, columns, 16, 3).swapaxes(1, 2).reshape(-1, 16, 16, 3)
    tiles, cells = np.unique(blocks, axis=0, return_inverse=True)
    Image.fromarray(np.hstack(list(tiles))).save(folder / f"{level.stem}-tiles.png")
    tileset = (
        '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" '
        f'tilecount="{len(tiles)}" columns="{len(tiles)}">'
        f'<image source="{level.stem}-tiles.png" width="{16 * len(tiles)}" height="16"/></tileset>'
    )
    return tileset, cells.reshape(rows, columns) + 1


def layer(cells: np.ndarray, attributes: str = "") -> str:
    data = base64.b64encode(zlib.compress(cells.astype("<u4").tobytes())).decode()
    return (
        f'<layer name="layer" width="{cells.shape[1]}" height="{cells.shape[0]}" {attributes}>'
        f'<data encoding="base64" compression="zlib">{data}</data></layer>'
    )


def write_map(file: Path, columns: int, rows: int, *parts: str) -> Path:
    file.write_text(
        f'<map version="1.8" orientation="orthogonal" width="{columns}" height="{rows}" '
        f'tilewidth="16" tileheight="16">{"".join(parts)}</map>'
    )
    return file


def long_level(folder: Path, columns: int, rows: int = 16) -> Path:
    """Stretches of the starter level, end to end in a random order."""
    tileset, cells = tiles_of(STARTER / "level.tmx", folder, hide_layer="hills")
    starts = np.random.default_rng(1).integers(0, cells.shape[1] - 10, -(-columns // 10))
    strip = np.hstack([cells[:, start : start + 10] for start in starts])[:, :columns]
    strip = np.pad(strip, ((rows - len(strip), 0), (0, 0)), mode="edge")
    return write_map(folder / f"long-{columns}x{rows}.tmx", columns, rows, tileset, layer(strip))


def _blobs(folder: Path) -> str:
    """A tileset of 64 tiles in 16 colours: 32 solid, then 32 round with clear corners."""
    rng = np.random.default_rng(2)
    colours = np.hstack([rng.integers(0, 256, (16, 3)), np.full((16, 1), 255)]).astype(np.uint8)
    tiles = colours[rng.integers(0, 16, (64, 16, 16))]
    y, x = np.mgrid[:16, :16] - 7.5
    tiles[32:, np.hypot(x, y) > 8] = 0
    Image.fromarray(np.hstack(list(tiles))).save(folder / "blobs.png")
    return (
        '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="blobs.png"/></tileset>'
    )


def four_layers(folder: Path, side: int) -> Path:
    """Random ground under three layers that cover 30%, 10% and 3% of it."""
    rng = np.random.default_rng(3)
    layers = [rng.integers(1, 33, (side, side))]
    layers += [
        rng.integers(33, 65, (side, side)) * (rng.random((side, side)) < share)
        for share in (0.3, 0.1, 0.03)
    ]
    return write_map(folder / "four-layers.tmx", side, side, _blobs(folder), *map(layer, layers))


def four_speeds(folder: Path, columns: int, rows: int) -> Path:
    """Random ground under three sparse layers, each with its own parallax."""
    rng, shape = np.random.default_rng(3), (rows, columns)
    layers = [layer(rng.integers(1, 33, shape))] + [
        layer(
            rng.integers(33, 65, shape) * (rng.random(shape) < 0.2),
            f'parallaxx="{speed}" parallaxy="{speed}"',
        )
        for speed in (1.07, 1.13, 1.21)
    ]
    return write_map(folder / "four-speeds.tmx", columns, rows, _blobs(folder), *layers)


def lit_level(folder: Path, lights: int) -> Path:
    """Random ground of 100×40 cells, under lights of many sizes and colours."""
    rng = np.random.default_rng(5)
    facts = rng.integers((0, 0, 24, 24, 0), (1600, 640, 160, 160, 1 << 24), (lights, 5))
    objects = "".join(
        f'<object type="light" x="{x}" y="{y}" width="{width}" height="{height}"><properties>'
        f'<property name="color" type="color" value="#ff{colour:06x}"/>'
        "</properties><ellipse/></object>"
        for x, y, width, height, colour in facts
    )
    parts = (
        _blobs(folder),
        layer(rng.integers(1, 33, (40, 100))),
        f"<objectgroup>{objects}</objectgroup>",
    )
    return write_map(folder / f"lights-{lights}.tmx", 100, 40, *parts)


def crowd(folder: Path, sprites: int) -> Path:
    """Four playfields, with 32×32 sprites that stay on the screen in front of the third."""
    rng = np.random.default_rng(4)
    layers = [layer(rng.integers(1, 33, (16, 220)), 'parallaxx="0.25"')]
    for speed, tallest in ((0.5, 11), (1, 7), (1.5, 3)):
        heights = rng.integers(tallest // 2, tallest + 1, 220)
        depth = np.arange(16)[:, np.newaxis] - (16 - heights)
        cells = np.where(
            depth == 0,
            rng.integers(33, 65, depth.shape),
            rng.integers(1, 33, depth.shape) * (depth > 0),
        )
        layers.append(layer(cells, f'parallaxx="{speed}"'))
    objects = "".join(
        f'<object gid="{gid}" x="{x - 160}" y="{y}" width="32" height="32"/>'
        for gid, x, y in rng.integers((33, 0, 32), (65, 288, 256), (sprites, 3))
    )
    layers.insert(3, f'<objectgroup parallaxx="0">{objects}</objectgroup>')
    return write_map(folder / "crowd.tmx", 220, 16, _blobs(folder), *layers)


def small_levels(folder: Path, count: int) -> list[Path]:
    """Each is a screen and a bit wide, so that its tour has 25 frames."""
    folder.mkdir()
    tileset, cells = tiles_of(STARTER / "level.tmx", folder)
    return [
        write_map(
            folder / f"level-{number:03}.tmx",
            23,
            16,
            tileset,
            layer(np.roll(cells, number, 1)[:, :23]),
        )
        for number in range(count)
    ]
