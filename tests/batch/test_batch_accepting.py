"""The commands in a report's `accept` work, in any order, and the batch then passes."""

import json
import re
from pathlib import Path

import pytest

from support import ldtk
from support.commands import batch, run, statuses
from support.pictures import noise, save
from support.tiled import tile_layer, tiled_map, tileset, write


def report(out="out"):
    return json.loads(Path(out, "report.json").read_text())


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
    assert len(report()["accept"]) == 5
    waiting = dict(list(report()["accept"].items())[::order])
    for level_id, command in list(waiting.items()):
        run(command.removeprefix("scrollrender "))
        del waiting[level_id]
        assert report()["accept"] == waiting
        open_ids = {one for one, status in statuses().items() if status in ("changed", "removed")}
        assert open_ids == waiting.keys()
        assert sorted(report()["removed_pictures"]) == report()["removed"]
        pictures = re.findall(r'src="\./([^"]+)"', Path("out/index.html").read_text())
        assert pictures
        assert all(Path("out", name).is_file() for name in pictures)
    assert len(statuses()) == 4
    assert not Path("out/removed.diff").exists()
    assert len(batch("--baseline looks -j 1")) == 4


def test_accepting_from_a_merged_gallery_keeps_the_shards_whole():
    save("levels/tiles.png", noise(64, 16))
    tiled_levels(dict.fromkeys("abcd", 0))
    batch("--baseline looks --update -j 1")
    tiled_levels(dict.fromkeys("abcd", 1))
    batch("--baseline looks -j 1 --shard 1/2", 1)
    Path("out").rename("first")
    batch("--baseline looks -j 1 --shard 2/2", 1)
    run("report first out --out merged", 1)
    for level_id in ("a.tmx", "b.tmx"):
        run(report("merged")["accept"][level_id].removeprefix("scrollrender "))
    assert statuses() == {"b.tmx": "cached", "d.tmx": "changed"}
    run("report first out --out merged", 1)
    assert not report("merged")["missing"]
    assert len(statuses("merged")) == 4
