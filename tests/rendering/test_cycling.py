import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import scrollrender
from scrollrender.amiga.chipsets import PAL
from scrollrender.compare.films import Comparison
from scrollrender.export.disk.content import DISK_SETTINGS, disk_content
from scrollrender.export.disk.game import CYCLE, _cycles
from scrollrender.film.opening import open_film
from scrollrender.output.yuv import YuvConverter
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.planar import to_chunky

from support import ldtk
from support.amiga import ilbm
from support.commands import run
from support.cycling import ACTIVE, RANGES, cycling_map, cycling_sheet, palette_at
from support.pictures import decode_animation, film, largest_error, load, noise, save
from support.tiled import object_layer, points, random_cells, tile_layer, tiled_map, tileset, write

RAW = {"tiles": "blocks.iff", "view": "64x48", "fps": 50}
PATH = "start 0,0; right 12 speed 1"


def expected(indices, palette, ranges=RANGES):
    return np.array(
        [palette_at(palette, 20 * n, ranges)[indices[:48, n : n + 64]] for n in range(13)]
    )


def frozen(level, script, palette, frames, sheet, ranges=RANGES, **settings):
    """Each frame from a sheet with no ranges, which has that frame's palette."""
    indices, masking = sheet
    shown = []
    for n in frames:
        turned = palette_at(palette, 20 * n, ranges)
        Path("blocks.iff").write_bytes(ilbm(indices, turned, 4, masking=masking))
        shown.append(film(level, script, **settings)[n])
    return np.array(shown)


@pytest.mark.parametrize(
    "more", [{}, {"chipset": "ocs"}, {"chipset": "aga"}, {"shading": "palette"}]
)
def test_a_raw_map_cycles(more, caplog):
    indices, palette = cycling_map()
    assert np.array_equal(film("map.raw", PATH, **RAW, **more), expected(indices, palette))
    assert not caplog.text


@pytest.mark.parametrize("ranges", [[(8192, ACTIVE, 0, 31)], [(8192, ACTIVE, 1, 31)]])
def test_all_of_a_chipsets_palette_can_cycle(ranges):
    indices, palette = cycling_map(ranges=ranges, depth=5)
    shown = film("map.raw", PATH, **RAW, chipset="ocs")
    assert np.array_equal(shown, expected(indices, palette, ranges))


def test_a_range_too_long_for_the_chipset_gets_a_notice(caplog):
    cycling_map(ranges=[(8192, ACTIVE, 0, 40)], depth=7)
    shown = film("map.raw", "start 0,0; wait 5f", **RAW, chipset="ocs")
    assert (shown == shown[0]).all()
    assert "41 colours does not cycle" in caplog.text


def test_an_overlapping_range_gets_a_notice(caplog):
    indices, palette = cycling_map(ranges=[*RANGES, (999, ACTIVE, 8, 9)])
    assert np.array_equal(film("map.raw", PATH, **RAW), expected(indices, palette))
    assert "8 to 9 overlaps" in caplog.text


def test_the_fastest_usual_rate_steps_once_a_frame_at_60_fps():
    indices, palette = cycling_map(ranges=RANGES[:1])
    for n, frame in enumerate(film("map.raw", "start 0,0; wait 9f", **RAW | {"fps": 60})):
        turned = np.vstack([palette[:4], np.roll(palette[4:9], n, axis=0), palette[9:]])
        assert np.array_equal(frame, turned[indices[:48, :64]])


def mixed_level(**upper):
    save("plain.png", noise(128, 16, colours=4, holes=0.6) // 17 * 17)
    sets = [tileset("blocks.iff"), tileset("plain.png", firstgid=21)]
    sprite = {"gid": 2, "x": 20, "y": 30, "width": 24, "height": 20, "name": "orb"}
    layers = [
        tile_layer(random_cells(6, 4, 1, most=28)),
        tile_layer(random_cells(6, 4, 2, least=0, most=28), **upper),
        object_layer(sprite),
    ]
    return write("level.tmj", tiled_map((6, 4), sets, *layers))


@pytest.mark.parametrize(
    ("upper", "more"),
    [
        ({}, {}),
        ({}, {"sky": "#024 #f80", "chipset": "ocs"}),
        ({}, {"shading": "palette"}),
        ({}, {"chipset": "aga"}),
        ({"parallaxx": 0.5}, {}),
        ({"parallaxx": 0.5}, {"motion": "smooth", "scale": 2}),
        ({"tintcolor": "#ff8040"}, {}),
        ({"opacity": 0.5}, {}),
        ({"mode": "multiply"}, {}),
    ],
)
@pytest.mark.parametrize("ranges", [RANGES, [(16384, ACTIVE, 2, 6)]])
def test_a_tiled_level_shows_what_each_frames_palette_would(upper, more, ranges):
    indices, palette = cycling_sheet(ranges=ranges, masking=2)
    level, settings = mixed_level(**upper), {"view": "64x48", "fps": 50, **more}
    # A fade picks from the palette, which must then have the same colours in the reference.
    script = "start 0,0; right 6 speed 1" + "; fade out 4f" * (ranges is RANGES)
    frames = [0, 3, 8 if ranges is RANGES else 6]
    shown = film(level, script, **settings)[frames]
    reference = frozen(level, script, palette, frames, (indices, 2), ranges, **settings)
    assert largest_error(shown, reference) <= ("opacity" in upper) * 2


def test_translucency_on_real_hardware_gets_a_notice(caplog):
    cycling_sheet()
    film(mixed_level(opacity=0.5), "start 0,0; wait 2f", view="64x48", chipset="aga")
    assert "do not cycle where a translucent tile" in caplog.text


@pytest.mark.parametrize("name", ["a.gif", "a.apng", "a.webp"])
@pytest.mark.parametrize("script", [PATH, "start 0,0; wait 12f"])
def test_animations_are_exact(name, script):
    cycling_map(ranges=RANGES[:1])  # It comes back to the first palette.
    scrollrender.render("map.raw", name, script=script, scale=1, **RAW)
    shown = film("map.raw", script, **RAW)
    assert np.array_equal(decode_animation(name)[0], shown)


def test_video_follows_a_palette_changed_in_place():
    frame = Frame(np.zeros((2, 2), np.uint8), np.array([0xFF000000], np.uint32))
    converter = YuvConverter((2, 2))
    dark = converter.convert(frame).copy()
    frame.palette[0] = 0xFFFFFFFF
    assert converter.convert(frame)[0] > dark[0]


def test_a_loop_holds_whole_cycles():
    indices, palette = cycling_map(ranges=[(3000, ACTIVE, 4, 8)])
    shown = film("map.raw", "start 0,0; wait 20f", **RAW, loop=True)
    for n, frame in enumerate(shown):
        turned = np.vstack([palette[:4], np.roll(palette[4:9], n // 4, axis=0), palette[9:]])
        assert np.array_equal(frame, turned[indices[:48, :64]])
    assert len(shown) == 20


def test_the_whole_level_lasts_for_a_cycle():
    ranges = [(4096, ACTIVE, 4, 9)]
    indices, palette = cycling_map(ranges=ranges)
    shown = film("map.raw", "", tiles="blocks.iff", whole=True, fps=50)
    assert len(shown) in (20, 21)
    assert np.array_equal(shown[9], palette_at(palette, 180, ranges)[indices])


def test_a_batch_notices_any_change_of_a_range():
    films = []
    for one in [(900, 0, 4, 8), (900, 1, 4, 8), (900, 3, 4, 8), (901, 1, 4, 8), (900, 1, 4, 9)]:
        cycling_map(ranges=[one])
        films.append(open_film(Path("map.raw"), "", {"tiles": Path("blocks.iff")}))
    assert all(Comparison(*pair).differs for pair in combinations(films, 2))


@pytest.mark.parametrize("more", [{}, {"sky": "#024 #f80"}])
def test_the_disks_records_give_the_renderers_colours(more):
    """By the steps of the player's `cycle_colours`."""
    cycling_map((20, 16))
    script, settings = "start 0,0; wait 40f", {"tiles": Path("blocks.iff"), **more}
    shown = film("map.raw", script, chipset="ocs", view="320x256", fps=50, **settings)
    opened = open_film(Path("map.raw"), script, settings | DISK_SETTINGS, standard=PAL)
    content = disk_content(opened.shot())
    playfield = content.playfield
    blocks = to_chunky(playfield.sheet.astype(">u2").view(np.uint8)).reshape(-1, 16, 16)
    block = blocks[playfield.first_blocks[playfield.block_map[1, 1]]]
    order = list(range(len(playfield.palette)))
    records = [list(CYCLE.unpack(one)) for one in _cycles(playfield)]
    for frame in shown:
        words = content.colours[0][order][block]
        assert np.array_equal(np.dstack([words >> 8, words >> 4, words]) % 16 * 17, frame[:16, :16])
        for record in records:
            head, tail, rate, due = record
            steps, record[3] = divmod(due + rate, 40960)
            for _ in range(steps):
                order.insert(tail // 2, order.pop(head // 2))


@pytest.mark.parametrize("where", ["--at 0,0", "--whole"])
def test_a_still_shows_its_moment(where):
    indices, palette = cycling_map()
    run(f"frame map.raw --tiles blocks.iff --time 340ms --scale 1 {where} -o still.png")
    assert np.array_equal(load("still.png"), palette_at(palette, 340)[indices])


def test_cycling_takes_no_blits():
    cycling_map()
    line = "render map.raw --tiles blocks.iff --view 64x48 -e 'start 0,0; wait 9f'"
    run(f"{line} --xray --trace trace.jsonl -o a.gif")
    _, *later = map(json.loads, Path("trace.jsonl").read_text().splitlines())
    assert {one["playfields"][0]["blit_count"] for one in later} == {0}


def test_ldtk_tiles_cycle_flipped_and_faded():
    indices, palette = cycling_sheet()
    tiles = ldtk.tile_layer(ldtk.tile(0, 0, 1, f=1), ldtk.tile(16, 0, 2, a=0.5))
    ldtk.write_project("game.ldtk", ldtk.level("One", (32, 16), tiles), sheet="blocks.iff")
    frame = film("game.ldtk", "wait 7f", view="32x16", fps=50)[7]
    sheet = palette_at(palette, 140)[indices]
    assert np.array_equal(frame[:, :16], sheet[:, 31:15:-1])
    assert largest_error(frame[:, 16:], sheet[:, 32:48] // 2) <= 1


def test_half_brite_colours_follow_their_registers():
    indices, palette = cycling_map(depth=6)
    sheet = Path("blocks.iff").read_bytes()
    Path("blocks.iff").write_bytes(sheet + b"CAMG\0\0\0\4\0\0\0\x80")
    bright = palette_at(palette, 60)[:32]
    colours = np.vstack([bright, bright // 34 * 17])
    assert np.array_equal(film("map.raw", PATH, **RAW)[3], colours[indices[:48, 3:67]])


def test_a_moving_object_cycles_as_a_bob():
    indices, palette = cycling_sheet(masking=2)
    save("plain.png", noise(128, 16))
    sets = [tileset("blocks.iff"), tileset("plain.png", firstgid=21)]
    orb = {"gid": 2, "x": 20, "y": 30, "width": 16, "height": 16, "name": "orb"}
    route = {"x": 20, "y": 30, "name": "way", "polyline": points((0, 0), (20, 0))}
    layers = tile_layer(np.full((4, 6), 21)), object_layer(orb, route)
    level = write("level.tmj", tiled_map((6, 4), sets, *layers))
    script, settings = (
        "start 0,0; move orb along way speed 2; wait 6f",
        {"view": "64x48", "fps": 50},
    )
    shown = film(level, script, **settings)[[0, 3, 6]]
    assert np.array_equal(
        shown, frozen(level, script, palette, [0, 3, 6], (indices, 2), **settings)
    )
