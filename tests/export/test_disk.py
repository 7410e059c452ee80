"""The disk's image, and what `export` says. tests/emulator boots it."""

import re
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from scrollrender.amiga.chipsets import PAL
from scrollrender.export.disk.content import DISK_SETTINGS, disk_content
from scrollrender.export.disk.floppy import player_bytes
from scrollrender.export.disk.game import HEADER
from scrollrender.film.opening import open_film

from support.commands import refusal, run
from support.pictures import DUSK, SAMPLES, noise, save
from support.tiled import (
    animation,
    plain_level,
    random_cells,
    tile_layer,
    tiled_map,
    tileset,
    write,
)


@pytest.mark.skipif(not shutil.which("m68k-linux-gnu-as"), reason="needs the 68000 assembler")
def test_the_players_bytes_are_its_source_assembled():
    made = Path("player.bin").resolve()
    subprocess.run(["make", "-C", SAMPLES.parent, "player", f"PLAYER={made}"], check=True)
    assert made.read_bytes() == player_bytes()


def test_the_boot_block_adds_up():
    plain_level()
    run("export level.tmx -o a.adf")
    disk = Path("a.adf").read_bytes()
    total = 0
    for longword in struct.unpack_from(">256I", disk):
        total = sum(divmod(total + longword, 1 << 32))
    assert (len(disk), disk[:4], total) == (901_120, b"DOS\0", 0xFFFFFFFF)


def test_the_path_and_its_bounds_give_x_before_y():
    plain_level("a.tmx", (24, 18))
    run("export a.tmx -e 'start 10,3; right 8; down 4' -o a.adf")
    game = Path("a.adf").read_bytes()[len(player_bytes()) :]
    header = HEADER.unpack_from(game)  # Its fields are named in player.s.
    least_x, least_y, most_x, most_y = header[3:7]
    path_start, path_end = header[13:15]
    frames = struct.iter_unpack(">3H", game[path_start:path_end])
    path = [(x - least_x, y - least_y) for x, y, _ in frames]
    assert (most_x - least_x, most_y - least_y) == (24 * 16 - 320, 18 * 16 - 256)
    assert path == [(10, 3), (12, 3), (14, 3), (16, 3), (18, 3), (18, 5), (18, 7)]


def test_a_scripts_own_picture_settings_do_not_reach_the_disk():
    plain_level()
    run("export level.tmx -e 'right 99' -o a.adf")
    run("export level.tmx -e 'set preset trailer; set scroller xunlimited; right 99' -o b.adf")
    assert Path("a.adf").read_bytes() == Path("b.adf").read_bytes()


def test_what_is_left_out_is_named():
    script = 'title "Hi" for 1s; right 99'
    said = run(f"export '{DUSK}' --hide-layer scenery -e '{script}' -o a.adf").stderr
    assert "parallax is flattened" in said
    assert re.search(r"Left out: \d+ objects?, .*1 title\.", said)


def test_a_level_too_large_is_refused_with_the_figures():
    plain_level(
        "a.tmx", (200, 30), 0, tile_layer(random_cells(200, 30, 1, least=0), offsetx=5, offsety=3)
    )
    message = refusal("export a.tmx -e 'right 4' -o a.adf")
    assert "bytes of chip RAM (blocks " in message
    assert "An A500 has 458,752" in message
    assert not Path("a.adf").exists()


def test_the_starter_fits_an_a500():
    run("new first")
    assert "It fits the A500." in run("budget first/level.tmx").stdout


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "give either"),
        ("-o a.mp4", "ends in .adf"),
        ("-o a.adf --machine a1200", "for an A500"),
    ],
)
def test_wrong_usage(flags, words):
    plain_level()
    assert words in refusal(f"export level.tmx {flags}", 2)


def test_late_frames_are_foretold():
    plain_level("a.tmx", (200, 16))
    assert "late" not in run("export a.tmx -e 'right 2000 speed 100' -o a.adf").stderr
    said = run("export a.tmx -e 'wait 4f; right 2000 speed 250' -o a.adf").stderr
    assert "late with about 8 frames, from frame 5 on. Keep the speed to " in said


def test_a_slower_speed_is_not_advised_when_animation_makes_frames_late():
    save("tiles.png", noise(128, 16, colours=30))
    flicker = tileset("tiles.png", tiles=[animation(0, (0, 20), (1, 20))])
    write("a.tmx", tiled_map((40, 16), [flicker], tile_layer([[1] * 40] * 16)))
    assert " on. Cut colours or" in run("export a.tmx -e 'right 4' -o a.adf").stderr


def test_a_screen_that_the_disk_cannot_have_gets_a_notice():
    plain_level()
    said = run("export level.tmx -e 'set view 320x200; set fps 60' -o a.adf").stderr
    assert "'set view' is ignored" in said
    assert "'set fps' is ignored" in said
    usual = "set preset trailer; set view 320x256; set fps 50; wait 1f"
    assert "ignored" not in run(f"export level.tmx -e '{usual}' -o a.adf").stderr


def test_a_disk_fades_to_a_colour_and_leaves_sounds_out():
    level = Image.new("RGB", (320, 256), "navy")
    level.paste("white", (0, 0, 8, 8))
    level.save("level.png")
    film = open_film(Path("level.png"), "fade out 2f to white", DISK_SETTINGS, standard=PAL)
    content = disk_content(film.shot())
    assert 0x008 in content.colours[content.tints[0]]
    assert (content.colours[content.tints[-1]] == 0xFFF).all()
    said = run("export level.png -e 'sound hit.wav; wait 1f' -o a.adf").stderr
    assert "sounds are left out" in said
