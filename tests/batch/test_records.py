"""No record is lost, and no change passes."""

import gzip
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from support import ldtk
from support.commands import batch, refusal, run, statuses
from support.pictures import colours_in, load, noise, save, solid
from support.tiled import animation, plain_level, tile_layer, tiled_map, tileset, write

CHECK, UPDATE = "--baseline looks", "--baseline looks --update"


def bad(found):
    return {key: status for key, status in found.items() if status not in ("rendered", "cached")}


def records():
    return {file: file.read_bytes() for file in Path("looks/levels").rglob("*.json")}


def report():
    return json.loads(Path("out/report.json").read_text())


def as_the_release_wrote_them():
    for file in records():
        record = json.loads(file.read_text())
        del record["id"], record["path"]
        file.write_text(json.dumps(record))


@pytest.mark.parametrize("is_old", [False, True])
def test_folders_share_a_baseline(is_old):
    for seed, name in enumerate(["world1/level", "world1/cave", "world2/level", "world2/sea"]):
        plain_level(f"{name}.tmx", (4, 1), seed)
    batch(UPDATE, inputs="world1")
    if is_old:
        as_the_release_wrote_them()
    first = records()
    batch(UPDATE, inputs="world2")
    assert first.items() <= records().items()
    assert len(records()) == 4
    for inputs in ("world1", "world2", "world2/level.tmx") + ("world1 world2", ".") * (not is_old):
        assert not bad(batch(CHECK, inputs=inputs))
    plain_level("world2/level.tmx", (4, 1), 9)
    assert bad(batch(CHECK, 1, "world2")) == {"level.tmx": "changed"}


def test_a_deletion_concerns_only_the_inputs_that_held_the_level(levels):
    batch(UPDATE)
    Path("levels/b.tmx").unlink()
    for inputs in ("levels/a.tmx", "levels/deep", "'levels/*.tmj'", "levels --exclude b.tmx"):
        assert not bad(batch(CHECK, inputs=inputs))
        assert "b.tmx" in report()["unchecked"]
        batch(UPDATE, inputs=inputs)
    for inputs in ("levels/b.tmx", "'levels/*.tmx'", "levels"):
        assert bad(batch(CHECK, 1, inputs)) == {"b.tmx": "removed"}
    assert not Path("out/b.gif").exists()


def test_each_card_s_command_accepts_just_its_level(levels):
    batch(UPDATE)
    Path("levels/b.tmx").rename("levels/new one.tmx")
    Path("levels/c.tmj").unlink()
    save("art/shared.png", noise(64, 16, 5))
    pending = bad(batch(CHECK, 1))
    commands = report()["accept"]
    assert commands.keys() == pending.keys()
    assert len(commands) == 5
    for key, command in commands.items():
        run(command.removeprefix("scrollrender "))
        del pending[key]
        assert bad(batch(CHECK, int(bool(pending)))) == pending


def test_the_last_level_can_be_forgotten():
    plain_level("levels/a.tmx", (4, 1))
    batch(UPDATE)
    shutil.rmtree("levels")
    assert batch(CHECK, 1) == {"a.tmx": "removed"}
    batch(UPDATE)
    assert not records()


@pytest.mark.parametrize("is_old", [False, True])
def test_accents_in_either_form(is_old):
    decomposed, composed = "levels/cafe\u0301.tmx", "levels/caf\u00e9.tmx"
    for name in (decomposed, "levels/a.tmx"):
        plain_level(name, (4, 1))
    batch(UPDATE)
    if is_old:
        as_the_release_wrote_them()
    for name in (decomposed, composed):
        Path(decomposed).rename(name)
        assert not bad(batch(CHECK, inputs="levels/a.tmx"))
        batch(UPDATE, inputs="levels/a.tmx")
        assert len(records()) == 2
        assert not bad(batch(CHECK))


def scene(cells=((1, 2) * 20,), far=((3,) * 40,), speed=0.5, frames=((0, 100), (3, 100))):
    save("levels/tiles.png", noise(128, 16))
    tiles = tileset("tiles.png", tiles=[animation(7, *frames)])
    ground = np.vstack([cells, [[1] * 39 + [8]]])
    layers = tile_layer(np.vstack([far, far]), parallaxx=speed), tile_layer(ground)
    write("levels/a.tmx", tiled_map((40, 2), [tiles], *layers))


STILL_PATH = "batch levels --out out --view 16x16 -e 'wait 1f' --baseline looks"


@pytest.mark.parametrize(
    ("edit", "regions"),
    [
        (
            {"cells": [(1, 2) * 10 + (5, 2) + (1, 2) * 7 + (5, 5, 1, 2)]},
            [(576, 0, 32), (320, 0, 16)],
        ),
        ({"frames": ((0, 100), (4, 100))}, [(624, 16, 16)]),
        ({"frames": ((0, 100), (3, 150))}, []),
        ({"far": [(3,) * 30 + (4,) + (3,) * 9]}, [(480, 0, 16)]),
    ],
)
def test_a_change_off_the_path_fails_whatever_the_formats(edit, regions):
    scene()
    run(f"{STILL_PATH} --format png --update")
    run(f"{STILL_PATH} --format gif --update")
    scene(**edit)
    run(f"{STILL_PATH} --format gif", 1)
    difference = report()["levels"][0]["difference"]
    assert (difference["frame"], difference["frames"]) == (None, 0)
    assert [(one["x"], one["y"], one["width"]) for one in difference["regions"]] == regions
    for region in difference["regions"]:
        before, after = (load(Path("out", region[side])) for side in ("before", "after"))
        assert (before != after).any(axis=2).sum() == region["pixels"]
    run(f"{STILL_PATH} --format gif --update")
    assert not list(Path("out").glob("*.diff*"))


def test_a_level_past_the_limit_of_a_poster_is_checked():
    save("levels/tiles.png", noise(256, 128))
    cells = np.zeros((8, 800), int)
    for corner, more, status in ((1, "--update", 0), (2, "", 1)):
        cells[-1, -1] = corner
        tiles = tileset("tiles.png", (128, 128))
        write("levels/a.tmx", tiled_map((800, 8), [tiles], tile_layer(cells), tile=(128, 128)))
        run(f"{STILL_PATH} --format gif {more}", status)
    assert report()["levels"][0]["difference"]["x"] == 799 * 128


def test_an_update_mends_the_store_and_sweeps_it(levels):
    batch(UPDATE)
    stored = {file: file.read_bytes() for file in Path("looks/sources").iterdir()}
    for file, damage in zip(stored, [b"", b"junk", gzip.compress(b"other")], strict=False):
        file.write_bytes(damage)
    Path("looks/sources/.scrollrender-0123456789abcdef.part").write_text("left")
    batch(UPDATE)
    assert {file: file.read_bytes() for file in Path("looks/sources").iterdir()} == stored


def test_a_project_s_levels_are_cached_and_stored_apart():
    def project(*edited):
        tiles = [
            ldtk.tile_layer(*(ldtk.tile(x, 0, n + (n in edited)) for x in range(900)))
            for n in range(4)
        ]
        ldtk.write_project(
            "levels/game.ldtk", *(ldtk.level(f"L{n}", (48, 16), one) for n, one in enumerate(tiles))
        )

    save("levels/tiles.png", noise(128, 16))
    project()
    batch(UPDATE)
    for edited in ([1], [1, 2]):
        project(*edited)
        assert list(batch(UPDATE).values()).count("rendered") == 1
    stored = [gzip.decompress(file.read_bytes()) for file in Path("looks/sources").iterdir()]
    assert sum(data.count(b"gridTiles") for data in stored) == 4


def test_rule_maps_and_excluded_files_are_left_out(levels):
    rules = tiled_map((1, 1), [{"firstgid": 1, "source": ":/automap-tiles.tsx"}], tile_layer([[1]]))
    write("levels/rules.tmx", rules)
    said = run(
        "batch levels --out out --format png --exclude deep "
        "--exclude '*.tmj' --exclude levels/b.tmx"
    ).stderr
    assert list(statuses()) == ["a.tmx"]
    assert "rules.tmx: skipped, as it is an automapping rule map" in said


def test_a_batch_that_stops_early_leaves_no_report(levels):
    batch()
    run("batch levels --out out --against nothing", 2)
    assert not Path("out/report.json").exists()


def test_diff():
    plain_level("a/level.tmx")
    picture = plain_level("b/level.tmx")
    assert run("diff a/level.tmx b/level.tmx -o d.png").stdout == ""
    save("b/dot.png", solid(3, 2, 0, 0, 0))
    plain_level(
        "b/level.tmx",
        (30, 8),
        0,
        {"type": "imagelayer", "image": "dot.png", "offsetx": 400, "offsety": 9},
    )
    assert (
        run("diff a/level.tmx b/level.tmx -o d.png", 1).stdout == "6 pixels, within 3x2 at 400,9\n"
    )
    assert colours_in(picture) | {(255, 0, 255)} <= colours_in(load("d.png"))
    assert "cannot read" in refusal("diff a/level.tmx gone.tmx", 2)
    assert "uses this file" in refusal("diff a/level.tmx b/level.tmx -o b/dot.png", 2)
