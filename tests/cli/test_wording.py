"""Messages speak of what was typed, and name the cause."""

from pathlib import Path

import pytest

from scrollrender.levels.sources import Sources
from scrollrender.script.parser import read_script

from support import ldtk, tiled
from support.commands import refusal, run


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("-p 'right 40'", 2, "use -e"),
        ("-p 'right here.scroll'", 1, "cannot read"),
        ("-e 'my path.scroll'", 1, "with -p"),
        ("-e path.txt", 2, "Use -p"),
        ("-e 'right 9 speed 0,5'", 1, "with a point"),
        ("-e 'right 9 in 1,5s'", 1, "with a point"),
        ("-e 'set fps 29,97'", 1, "with a point"),
        ("-e 'set max-size 2,5MB'", 1, "with a point"),
        ("--fps 29,97", 2, "with a point"),
        ("--max-size 2,5MB", 2, "with a point"),
        ("-e 'to \u201eHallo\u201c'", 1, "straight quotes"),
        ("-e 'title \u201eHallo Welt\u201c'", 1, "straight quotes"),
        ("-e 'title \u00ab Salut \u00bb'", 1, "straight quotes"),
        ("-e 'to \u201ax y\u2018'", 1, "straight quotes"),
        ("-e 'title \u201dhej du\u201d'", 1, "straight quotes"),
    ],
)
def test_a_slip_names_its_cause(options, status, cause):
    tiled.plain_level()
    Path("path.txt").write_text("right 4")
    assert cause in refusal(f"render level.tmx -o a.gif {options}", status)


def test_other_marks_stay_part_of_a_word():
    (command,) = read_script("to \u00abSalut\u00bb", Sources()).commands
    assert [token.text for token, _ in command.names()] == ["\u00abSalut\u00bb"]


def test_a_notice_quotes_what_was_typed():
    tiled.plain_level()
    assert "--at '9000,0': a view" in run("frame level.tmx -o a.png --at 9000,0").stderr
    assert "'left 5': a view" in run("info level.tmx -e 'wait 1f; left 5; wait 1f'").stderr
    late = run("info level.tmx -e 'wait 1f; title Hi for 9s'").stderr
    assert "'title Hi for 9s': the film ends" in late


def test_a_worlds_alike_notices_are_one():
    things = ldtk.entity_layer(ldtk.entity("Exit", 0, 0), ldtk.entity("Key", 0, 0))
    ldtk.write_project("a.ldtk", *(ldtk.level(name, (16, 16), things) for name in "ABC"))
    said = run("info a.ldtk --world -e 'wait 1f'").stderr
    assert said.count("not drawn") == 1
    assert "a.ldtk: 6 markers in 3 layers ('Things') not drawn" in said
