"""`diff` looks at every level of a project."""

from pathlib import Path

import pytest

from support import ldtk
from support.commands import refusal, run
from support.pictures import noise, save
from support.repositories import commit
from support.tiled import plain_level

OLD = {"A": (0, 0), "B": (1, 1), "C": (2, 2)}


def project(name, levels):
    save("tiles.png", noise(128, 16))
    rows = {
        key: [ldtk.tile(16 * x, 0, n) for x, n in enumerate(row)] for key, row in levels.items()
    }
    ldtk.write_project(
        name, *(ldtk.level(key, (32, 16), ldtk.tile_layer(*row)) for key, row in rows.items())
    )


def said(levels, more="", status=1):
    project("old.ldtk", OLD)
    project("new.ldtk", levels)
    return run(f"diff old.ldtk new.ldtk {more}", status).stdout.splitlines()


def test_each_changed_level_is_named_and_the_largest_change_is_drawn():
    lines = said(OLD | {"B": (1, 5), "C": (6, 7)}, "-o all.png")
    assert [line.partition(": ")[0] for line in lines] == ["B", "C"]
    assert lines[1].endswith("within 32x16 at 0,0")
    run("diff old.ldtk new.ldtk --level C -o one.png", 1)
    assert Path("all.png").read_bytes() == Path("one.png").read_bytes()
    run("diff old.ldtk new.ldtk --level A")


@pytest.mark.parametrize(
    ("levels", "lines"),
    [
        (dict(reversed(OLD.items())), []),
        ({"A": (0, 0), "Renamed": (1, 1), "C": (2, 2)}, []),
        ({"A": (0, 0)}, ["The level 'B' is gone.", "The level 'C' is gone."]),
        (OLD | {"D": (3, 3)}, ["The level 'D' is new."]),
    ],
)
def test_levels_are_paired_by_name_and_then_by_order(levels, lines):
    assert said(levels, status=int(bool(lines))) == lines


def test_a_commit_s_later_levels_are_compared():
    project("game.ldtk", OLD)
    commit({})
    run("diff game.ldtk --against HEAD")
    project("game.ldtk", OLD | {"C": (2, 5)})
    assert run("diff game.ldtk --against HEAD", 1).stdout.startswith("C: ")


def test_a_layer_s_name_must_be_in_some_level():
    said(OLD, status=0)
    assert "no level has a layer" in refusal("diff old.ldtk new.ldtk --hide-layer Grund", 2)


def test_a_project_beside_a_single_level_gets_a_notice():
    plain_level()
    project("game.ldtk", OLD)
    assert "only its first level, 'A'" in run("diff level.tmx game.ldtk", 1).stderr
