"""`export --out`: the files give the level's frames, to our readers and to others."""

import re
import shutil
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

import scrollrender

from support import tiled
from support.amiga import ilbm, raw_level
from support.commands import leftovers, refusal, run
from support.pictures import DUSK, ffmpeg, film, load, noise, save, solid, whole

SHEETS = ["blocks.raw", "blocks.iff", "blocks.bm"]
WALK, VIEW = "right 40 speed 8; down 24 speed 8", (64, 48)
SKY = "#024 #f80"


def level(*layers, colours=16, holes=0.0, count=8, size=(30, 20), name="level.tmj", **tileset):
    save("tiles.png", noise(16 * count, 16, colours=colours, holes=holes))
    layers = layers or [tiled.tile_layer(tiled.random_cells(*size, most=count))]
    tiled.write(name, tiled.tiled_map(size, [tiled.tileset("tiles.png", **tileset)], *layers))


def two_speeds():
    back = tiled.tile_layer(tiled.random_cells(30, 20), name="far", parallaxx=0.5)
    level(back, tiled.tile_layer(tiled.random_cells(30, 20, 1, least=0)), holes=0.3)


def sizes():
    found = re.findall(r"#define (\w+) +\(?(-?\d+)", Path("data/level.h").read_text())
    return {name: int(value) for name, value in found}


def exported(sheet, number=""):
    return scrollrender.load_level(f"data/map{number}.raw", tiles=f"data/{sheet}")


def words(name):
    return np.fromfile(name, ">u2").tolist()


@pytest.mark.parametrize("colours", [1, 2, 7, 16, 32, 60, 300])
@pytest.mark.parametrize(("machine", "chipset"), [("a500", "ocs"), ("a1200", "aga")])
def test_each_sheet_gives_the_frames(machine, chipset, colours):
    level(colours=colours, holes=0.1 * (colours == 7))
    said = run(f"export level.tmj --machine {machine} --background '#246' --out data").stderr
    wanted = film("level.tmj", WALK, view=VIEW, chipset=chipset, background="#246")
    for sheet in SHEETS:
        error = np.abs(film(exported(sheet), WALK, view=VIEW).astype(int) - wanted).max()
        assert error <= (8 if sheet == "blocks.raw" and "to 12 bits" in said else 0)
    assert machine == "a1200" or "to 12 bits" not in said


def test_a_level_of_odd_size_is_padded():
    save("tiles.png", noise(80, 10))
    layer = tiled.tile_layer(tiled.random_cells(35, 27))
    tileset = tiled.tileset("tiles.png", (10, 10))
    tiled.write("level.tmj", tiled.tiled_map((35, 27), [tileset], layer, tile=(10, 10)))
    run("export level.tmj --out data")
    assert (sizes()["LEVEL_WIDTH"], sizes()["LEVEL_MAP_COLUMNS"]) == (350, 22)
    wanted = film("level.tmj", "start 286,222", view=VIEW, chipset="ocs")
    assert (film(exported("blocks.bm"), "start 286,222", view=VIEW) == wanted).all()


@pytest.mark.parametrize("colours", [2, 16, 60, 200])
def test_ffmpeg_reads_the_ilbm(colours):
    level(colours=colours, count=30)
    run("export level.tmj --machine a1200 --out data")
    assert ffmpeg("-i", "data/blocks.iff", "-pix_fmt", "rgb24", "data/sheet.png").returncode == 0
    assert load("data/sheet.png").shape == (32, 320, 3)
    wanted = film("level.tmj", WALK, view=VIEW, chipset="aga")
    assert (film(exported("sheet.png"), WALK, view=VIEW) == wanted).all()


def test_the_headers_are_as_the_loaders_read_them():
    raw_level(rows=16)
    run("export map.raw --tiles blocks.raw --out data")
    assert Path("data/map.raw").read_bytes()[:12] == Path("map.raw").read_bytes()[:12]
    assert Path("data/blocks.raw").stat().st_size == 32 + 40 * 4 * 256
    bitmap = Path("data/blocks.bm").read_bytes()
    assert bitmap[:9] == struct.pack(">HH5B", 16, 16 * 40, 4, 0, 1, 0, 0)
    assert len(bitmap) == 9 + 40 * 128
    palette = Path("data/blocks.raw").read_bytes()[:32]
    assert Path("data/blocks.plt").read_bytes() == b"\0\0\x10" + palette


def test_many_blocks_take_two_bytes_a_cell():
    level(count=400, size=(60, 40))
    said = run("export level.tmj --out data").stderr
    assert "two bytes" in said
    assert "ACE_TILEBUFFER_TILE_TYPE=UWORD" in said
    assert "overflows" not in said
    wanted = film("level.tmj", WALK, view=VIEW, chipset="ocs")
    assert (film(exported("blocks.raw"), WALK, view=VIEW) == wanted).all()


def test_two_playfields_stack_up_to_the_frame():
    two_speeds()
    run("export level.tmj --out data")
    known, x = sizes(), 100
    assert known["LEVEL_DEPTH"] == known["LEVEL2_DEPTH"] == 3
    assert known["LEVEL2_FIRST_REGISTER"] == 8
    at = known["LEVEL_START_X"] + (x * known["LEVEL_SPEED_X"] >> 16)
    back = whole(exported("blocks.iff"))[:256, at : at + 320]
    black, white = (
        whole(exported("blocks-2.iff", "-2"), background=colour)[:256, x : x + 320]
        for colour in ("#000", "#fff")
    )
    wanted = film("level.tmj", f"start {x},0", view=(320, 256), chipset="ocs")[0]
    assert (np.where(black == white, black, back) == wanted).all()


def test_animations_play_as_in_the_level():
    moving = [tiled.animation(0, (1, 40), (2, 60)), tiled.animation(3, (3, 80), (4, 40))]
    cells = [tiled.random_cells(20, 16, seed) for seed in (0, 1)]
    level(*map(tiled.tile_layer, cells), size=(20, 16), holes=0.4, tiles=moving)
    run("export level.tmj --out data")
    known, table, steps = sizes(), words("data/anims.raw"), []
    while table:
        steps.append(np.reshape(table[1 : 1 + 2 * table[0]], (-1, 2)))
        del table[: 1 + 2 * table[0]]
    assert len(steps) == known["LEVEL_ANIMATED"] > 0
    original = Path("data/map.raw").read_bytes()
    for frame, wanted in list(enumerate(film("level.tmj", "wait 1s", chipset="ocs")))[::3]:
        shown = np.arange(256, dtype=np.uint8)
        for number, own in enumerate(steps, known["LEVEL_FIRST_ANIMATED"]):
            blocks = np.repeat(*own.T)
            shown[number] = blocks[20 * frame % len(blocks)]
        Path("data/map.raw").write_bytes(original[:12] + original[12:].translate(bytes(shown)))
        assert (whole(exported("blocks.bm")) == wanted).all()


@pytest.mark.parametrize(("machine", "chipset"), [("a500", "ocs"), ("a1200", "aga")])
def test_the_sky_is_a_copper_list_behind_colour_0(machine, chipset):
    level(holes=0.5)
    run(f"export level.tmj --machine {machine} --sky '{SKY}' --out data")
    settings = {"view": (320, 256), "chipset": chipset, "sky": SKY}
    wanted = film("level.tmj", "start 0,0", **settings)[0]
    assert (film(exported("blocks.iff"), "start 0,0", **settings)[0] == wanted).all()

    *program, last = np.reshape(words("data/sky.raw"), (-1, 2)).tolist()
    assert last == [0xFFFF, 0xFFFE]
    lines, page, is_low = np.zeros((313, 3), int), 0, False
    for first, second in program:
        if first == 0xFFDF:
            page = 256
        elif first & 1:
            line = page + (first >> 8)
        elif first == 0x106:
            is_low = second & 0x200
        else:
            nibbles = np.array([second >> 8, second >> 4 & 15, second & 15])
            lines[line:] = lines[line] & 0xF0 | nibbles if is_low else 17 * nibbles
    assert (wanted == lines[0x29 : 0x29 + 256, np.newaxis]).all(axis=2).any(axis=1).all()


def test_a_sky_takes_one_of_32_colours():
    level()
    picture, numbers = solid(128, 16, 0, 0, 0), np.arange(128) % 32
    picture[..., 0], picture[..., 1] = numbers % 16 * 17, numbers // 16 * 255
    save("tiles.png", picture)
    assert "beside colour 0" in run(f"export level.tmj --sky '{SKY}' --out data").stderr
    assert sizes()["LEVEL_DEPTH"] == 5


@pytest.mark.parametrize("backdrop", [{}, {"sky": SKY}])
def test_cycling_colours_cycle_in_the_ilbm(backdrop):
    indices, palette, _ = raw_level()
    palette[[2, 9]] = 0  # As the background, with which they must not merge.
    ranges = [(8192, 1, 0, 3), (16384, 3, 8, 12)]
    extra = [(b"CRNG", struct.pack(">2xHHBB", *one)) for one in ranges]
    Path("cycling.iff").write_bytes(ilbm(indices, palette, 4, extra=extra))
    run("export map.raw --tiles cycling.iff --out data" + f" --sky '{SKY}'" * len(backdrop))
    assert (sizes()["LEVEL_CYCLES"], sizes()["LEVEL_CYCLE2_REVERSE"]) == (2, 1)
    original = scrollrender.load_level("map.raw", tiles="cycling.iff")
    wanted = film(original, "wait 300ms", view=VIEW, chipset="ocs", **backdrop)
    assert (wanted[0] != wanted[3]).any()
    assert (film(exported("blocks.iff"), "wait 300ms", view=VIEW) == wanted).all()


def test_translucency_is_mentioned():
    level(tiled.tile_layer(tiled.random_cells(30, 20), opacity=0.6))
    assert "mixed with the background" in run("export level.tmj --out data").stderr
    assert "solid or clear" in run(f"export level.tmj --sky '{SKY}' --out data").stderr


@pytest.mark.parametrize(
    ("tool", "options", "name", "source"),
    [
        (
            "cc",
            "-std=c89 -Wall -Werror -c",
            "use.c",
            '#include "data/level.h"\nint a[LEVEL_DEPTH];\n',
        ),
        ("m68k-linux-gnu-as", "--mri", "use.s", " include data/level.i\n dc.w LEVEL_DEPTH\n"),
    ],
)
def test_the_includes_build_whatever_the_names(tool, options, name, source):
    level(tiled.tile_layer(tiled.random_cells(30, 20), name="*/ é /*\n oops\r??/\\", parallaxx=-1))
    run("export level.tmj --out data")
    assert Path("data/level.i").read_bytes().isascii()
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    Path(name).write_text(source)
    subprocess.run([tool, *options.split(), name, "-o", "use.o"], check=True)


def test_what_is_left_out_is_named():
    hidden = "--hide-layer sky --hide-layer mountains"
    said = run(f"export '{DUSK}' {hidden} --out data").stderr
    assert re.search(r"Left out: \d+ objects?, .*fades", said)


def test_what_does_not_fit_says_what_to_cut():
    assert "'mountains' at 0.25" in refusal(f"export '{DUSK}' --out data")
    save("big.png", noise(1024, 1024, colours=32))
    picture = {"type": "imagelayer", "name": "big", "image": "big.png"}
    tiled.write("big.tmj", tiled.tiled_map((64, 64), [], picture))
    message = refusal("export big.tmj --out data")
    assert re.search(r"has 524,288: .* 4,096 blocks.* Cut about [\d,]+ distinct blocks", message)
    assert not Path("data").exists()
    assert "one column" in run("export big.tmj --machine a1200 --out data").stderr
    assert (whole(exported("blocks.bm")) == load("big.png")).all()


def test_a_column_too_tall_for_aces_quick_draw_is_named():
    save("big.png", noise(1024, 528, colours=4))
    picture = {"type": "imagelayer", "name": "big", "image": "big.png"}
    tiled.write("big.tmj", tiled.tiled_map((64, 33), [], picture))
    assert "overflows from block 2,048" in run("export big.tmj --out data").stderr


def test_a_level_without_tiles_is_refused():
    level()
    assert "no map" in refusal("export level.tmj --hide-layer ground --out data")


def test_inputs_are_not_overwritten():
    raw_level()
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert "uses this file" in refusal("export map.raw --tiles blocks.raw --out .", 2)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_failure_keeps_the_earlier_export():
    level()
    run("export level.tmj --out data")
    before = Path("data/blocks.raw").read_bytes()
    Path("data/level.i").unlink()
    Path("data/level.i").mkdir()
    save("tiles.png", solid(128, 16, 1, 2, 3))
    assert "cannot write" in refusal("export level.tmj --out data")
    assert Path("data/blocks.raw").read_bytes() == before
    assert not leftovers()


def test_only_an_earlier_exports_leftovers_are_removed():
    two_speeds()
    run(f"export level.tmj --sky '{SKY}' --out data")
    Path("data/anims.raw").write_text("mine")
    said = run("export level.tmj --hide-layer far --out data").stderr
    assert "anims.raw: this is no part" in said
    kept = {*SHEETS, "map.raw", "blocks.plt", "level.h", "level.i", "anims.raw"}
    assert {file.name for file in Path("data").iterdir()} == kept
