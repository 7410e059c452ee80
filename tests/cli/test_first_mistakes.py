"""What a newcomer types, and whether the answer leads on."""

from pathlib import Path

import pytest

from support import ldtk
from support.commands import refusal, run
from support.pictures import DUSK, SAMPLES, noise, save
from support.tiled import object_layer, plain_level, tiled_map, tileset, write


@pytest.fixture(autouse=True)
def level():
    plain_level()


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("level.tmx", 2, "as in: scrollrender render level.tmx"),
        ("render level.tmx -e right 40 -o a.gif", 2, "(40). Put double quotes around"),
        ("render level -o a.gif", 1, "Did you mean 'level.tmx'?"),
        ("info levl.tmx", 1, "Did you mean 'level.tmx'?"),
        ("render . -o a.gif", 1, "this is a folder. Name a level in it, such as level.tmx,"),
        ("preview . --no-open", 1, "this is a folder. Name a level in it, such as level.tmx,"),
        ("render level.tmx -o a.adf", 2, "use the export command"),
        ("export level.tmx --out a.adf", 2, "For a disk, use -o."),
        ("export level.tmx -o data", 2, "use --out"),
        ("export level.tmx -o a.adf -e 'zoom 2'", 1, "script:1:6: a real Amiga cannot zoom"),
    ],
)
def test_a_slip_is_answered_with_its_remedy(line, status, words):
    assert words in refusal(line, status)


def test_a_name_like_no_other_gets_no_guess():
    assert "Did you mean" not in refusal("info castle.tmx")


@pytest.mark.parametrize("command", ["export -o a.adf", "export --out data", "budget"])
def test_a_film_is_refused_for_its_shots_and_not_for_what_they_hold(command):
    message = refusal(f"{command} '{SAMPLES / 'trailer.scroll'}'", 2)
    assert "is for one level, and this film has 3 shots" in message


def test_a_film_of_one_shot_makes_the_disk_that_its_level_does():
    Path("dusk.scroll").write_text(f'shot "{DUSK.as_posix()}"\nright 8')
    run("export dusk.scroll -o film.adf")
    run(f"export '{DUSK}' -e 'right 8' -o level.adf")
    assert Path("film.adf").read_bytes() == Path("level.adf").read_bytes()


def test_a_disk_has_no_use_for_the_xray():
    run("export level.tmx -e 'set xray; right 8' -o a.adf")


def test_colours_that_all_remain_are_said_to_be_rounded():
    assert "colours had to be rounded for OCS" in run("export level.tmx -o a.adf").stderr


def test_a_level_of_objects_is_refused_without_notices_about_its_disk():
    thing = {"gid": 1, "x": 20, "y": 40, "width": 16, "height": 16}
    write("things.tmx", tiled_map((30, 20), [tileset("tiles.png")], object_layer(thing)))
    assert refusal("export things.tmx -o a.adf").startswith("Error: things.tmx: no tile or image")


@pytest.mark.parametrize(
    "command",
    ["frame -o a.png", "frame --sheet 1 -o a.png", "budget", "export -o a.adf", "export --out d"],
)
def test_every_command_says_which_of_a_projects_levels_it_took(command):
    save("tiles.png", noise(128, 16))
    ground = ldtk.tile_layer(ldtk.tile(0, 0, 1))
    ldtk.write_project("game.ldtk", *(ldtk.level(name, (320, 256), ground) for name in "AB"))
    assert "this is 'A', the first of 2 levels" in run(f"{command} game.ldtk").stderr
