"""Each level of a project, and its world, has a script of its own."""

import json
from pathlib import Path

import pytest

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.preview.desks import Desks
from scrollrender.preview.picking import picks, preview_job

from support import ldtk
from support.commands import run
from support.pictures import noise, save

GAME = Path("game.ldtk")


@pytest.fixture(autouse=True)
def _project():
    save("tiles.png", noise(64, 16))
    tiles = ldtk.tile_layer(ldtk.tile(0, 0, 1))
    ldtk.write_project(GAME, *(ldtk.level(name, (64, 64), tiles) for name in ("Low", "Top")))


def desks(**flags):
    return Desks(preview_job(GAME, None, {"view": "32x32"} | flags))


def test_render_finds_each_script_that_the_page_saves():
    Path("game.scroll").write_text("wait 9f")
    opened = desks()
    assert picks(opened.first) == ["Low", "Top", "whole-world"]
    for frames, pick in enumerate(picks(opened.first), 1):
        script = opened.desk(pick).script
        assert script.current().text == "wait 9f"
        script.save(f"wait {frames}f", "")
    for frames, flag in enumerate(["", "--level top", "--world"], 2):
        assert json.loads(run(f"info {GAME} {flag} --json").stdout)["path"]["frames"] == frames
    assert Path("game.scroll").read_text() == "wait 9f"
    run(f"batch {GAME} --world --out out --format gif")
    assert json.loads(Path("out/report.json").read_text())["levels"][0]["frames"] == 4
    with pytest.raises(ScrollRenderError, match="no level"):
        opened.desk("../other")


@pytest.mark.parametrize(
    ("flags", "pick"), [({"level": "top"}, "Top"), ({"world": True}, "whole-world")]
)
def test_flags_choose_the_first_level_and_the_list_the_others(flags, pick):
    opened = desks(**flags)
    assert opened.first.script_file == Path(f"game.{pick}.scroll")
    assert opened.desk("Low").session.show("wait 1f")["film"]["shots"][0]["name"] == "Low"


@pytest.mark.parametrize("name", ["game.scroll", "game.Low.scroll"])
def test_a_stored_script_that_names_its_level_opens_as_that_level_s(name):
    Path(name).write_text("set level Top\nwait 1f")
    job, script, session = desks().desk("")
    assert (job.pick, job.script_file) == ("Top", Path(name))
    assert session.show(script.current().text)["film"]["shots"][0]["name"] == "Top"


@pytest.mark.parametrize("line", ["set level Top", "set world"])
def test_a_level_s_own_script_cannot_ask_for_another(line):
    (mistake,) = desks().desk("").session.show(f"wait 1f\n{line}")["mistakes"]
    assert (mistake["line"], "pick from the list" in mistake["message"]) == (2, True)


def test_a_film_that_has_no_file_yet_starts_with_a_level_near_it():
    _, script, session = Desks(preview_job(Path("new.scroll"), None, {})).desk("")
    text, _, standing, _ = script.current()
    assert (text.splitlines()[-1], standing) == ("shot game.ldtk", "absent")
    assert session.show(text)["error"] is None
    with pytest.raises(ScrollRenderError, match="cannot read"):
        preview_job(Path("nowhere/new.scroll"), None, {})
