"""The commands in a report's `accept` work, in any order, and the batch then passes."""

import json
from pathlib import Path

import pytest

from support import ldtk
from support.commands import batch, run
from support.pictures import noise, save
from support.tiled import tile_layer, tiled_map, tileset, write


def tiled_levels(tiles):
    for file in Path("levels").glob("*.tmx"):
        file.unlink()
    for name, tile in tiles.items():
        document = tiled_map((3, 1), [tileset("tiles.png")], tile_layer([[tile + 1] * 3]))
        write(f"levels/{name}.tmx", document)


def ldtk_levels(tiles):
    levels = (
        ldtk.level(name, (48, 16), ldtk.tile_layer(ldtk.tile(0, 0, tile)))
        for name, tile in tiles.items()
    )
    ldtk.write_project("levels/game.ldtk", *levels)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("make", [tiled_levels, ldtk_levels])
def test_every_accept_command_works(make, order):
    save("levels/tiles.png", noise(64, 16))
    make({"Changed": 0, "Gone": 1, "Old": 2, "Same": 3})
    batch("--baseline looks --update -j 1")
    make({"Changed": 1, "New": 0, "Renamed": 2, "Same": 3})
    batch("--baseline looks -j 1", 1)
    commands = list(json.loads(Path("out/report.json").read_text())["accept"].values())
    assert len(commands) == 5
    for command in commands[::order]:
        run(command.removeprefix("scrollrender "))
        assert Path("out/index.html").exists()
    assert len(batch("--baseline looks -j 1")) == 4
