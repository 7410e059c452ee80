"""The preview's server, asked as its page asks."""

import os
import signal
import socket
from io import BytesIO
from itertools import cycle
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image

from support.commands import WINDOWS, members, outcome, python, refusal, run, wait_for
from support.pictures import load, save, solid
from support.preview import previewing, write_tone
from support.tiled import plain_level


@pytest.fixture
def picture():
    return plain_level("my levels/level.tmx")


LEVEL = "'my levels/level.tmx' --view 40x30"
SCRIPT = Path("my levels/level.scroll")


def test_frames_are_the_renderer_s_and_mistakes_leave_the_last_good_ones(picture):
    with previewing(LEVEL) as preview:
        assert preview.api("pulse")["script"]["text"].startswith("start centre ")
        film = preview.type("wait 2f\nrepeat 2; right 4; end")["film"]
        spans = [(one["keyword"], one["first"], one["frames"]) for one in film["rows"]["camera"]]
        assert spans == [("wait", 1, 2), ("repeat", 3, 4), ("right", 3, 2), ("right", 5, 2)]
        assert np.array_equal(preview.frame(6), picture[:30, 8:48])
        state = preview.type("wait 2f\n  lfet 3\nto nowhere")
        assert [(one["line"], one["column"]) for one in state["mistakes"]] == [(2, 3), (3, 4)]
        assert state["film"] == film
        assert np.array_equal(preview.frame(4), picture[:30, 4:44])
        assert np.array_equal(load(BytesIO(preview.ask("/api/map?shot=0")[2])), picture)
    assert not SCRIPT.exists()


def test_a_saved_level_shows_and_a_broken_one_recovers(picture):
    SCRIPT.write_text("right 8")
    with previewing(LEVEL) as preview:
        Path("my levels/level.tmx").write_text("<map")
        assert "broken XML" in wait_for(lambda: preview.api("state")["error"])
        assert np.array_equal(preview.frame(2), picture[:30, 4:44])
        edited = plain_level("my levels/level.tmx", seed=3)
        wait_for(lambda: np.array_equal(preview.frame(2), edited[:30, 4:44]))
        Path("my levels/tiles.png").unlink()
        assert "tiles.png" in wait_for(lambda: preview.api("state")["error"])
        save("my levels/new.png", solid(128, 16, 1, 2, 3))
        Path("my levels/new.png").rename("my levels/tiles.png")
        wait_for(lambda: (preview.frame(2) == (1, 2, 3)).all())


def test_saving_keeps_the_file_s_habits_and_spares_an_edit_made_elsewhere(picture):
    SCRIPT.write_bytes("\ufeff# Café\r\nright 8\r\n".encode())
    with previewing(LEVEL) as preview:
        start = preview.api("pulse")["script"]
        saved = preview.api("save", text=start["text"] + "wait 1s\n", digest=start["digest"])
        assert SCRIPT.read_bytes() == "\ufeff# Café\r\nright 8\r\nwait 1s\r\n".encode()
        SCRIPT.write_text("left 1")
        assert (
            preview.ask("/api/save", {"text": "mine", "digest": saved["script"]["digest"]})[0]
            == 409
        )
        assert SCRIPT.read_text() == "left 1"


def test_strangers_are_refused(picture):
    edit = {"text": "wait 1s", "digest": ""}
    with previewing(LEVEL) as preview:
        for headers in (
            {"X_Token": ""},
            {"X_Token": "guess"},
            {"Host": "other.invalid"},
            {"Origin": "http://other.invalid"},
            {"Origin": "null"},
        ):
            assert preview.ask("/api/save", edit, **headers)[0] == 403
            assert preview.ask("/api/start", **headers)[0] == 403
        assert preview.ask("/", Host="other.invalid")[0] == 403
        assert preview.ask("/../routes.py")[0] == 404
        assert preview.ask("/api/frame?n=x")[0] == 400
        assert preview.ask("/api/export", {"text": "", "preset": "", "format": "/../x"})[0] == 400
        listening = psutil.Process(preview.process.pid).net_connections()
        assert {one.laddr.ip for one in listening if one.status == "LISTEN"} == {"127.0.0.1"}
    assert not SCRIPT.exists()


def test_an_export_equals_its_command_for_as_long_as_it_has_one(picture):
    write_tone("my levels/it's.wav", 0.1)
    save("my levels/man.png", solid(8, 8, 1, 2, 3))
    text = """set music "it's.wav" # Mine.\nimage man.png always; sound "it's.wav"
        actor man man.png at 9,9; right 8"""
    with previewing(LEVEL) as preview:
        preview.type(text)
        status = preview.exported(format="mp4")
        assert (status["state"], status["frames"], status["is_current"]) == ("done", 5, True)
        run(status["command"].removeprefix("scrollrender "))
        assert preview.ask("/api/download")[2] == Path("level.mp4").read_bytes()
        assert "-p 'my levels/" in preview.api("save", text=text, digest="")["export"]["command"]
        preview.type("right 9")
        assert preview.api("pulse")["export"] == status | {"is_current": False, "command": None}
        preview.type(text)
        assert preview.api("pulse")["export"]["is_current"]
        plain_level("my levels/level.tmx", seed=3)
        wait_for(lambda: not preview.api("pulse")["export"]["is_current"])


def test_a_thinned_gif_tells_the_frames_that_it_has(picture):
    with previewing(f"{LEVEL} --fps 100 --scale 1") as preview:
        status = preview.exported(text="right 20 speed 1", format="gif")
        with Image.open(BytesIO(preview.ask("/api/download")[2])) as gif:
            assert status["frames"] == gif.n_frames < 21


def test_a_restart_keeps_the_draft_and_the_address(picture):
    SCRIPT.write_text("right 8")
    with previewing(LEVEL) as first:
        first.type("right 8\nwait 1s")
        with previewing(LEVEL) as beside:
            assert beside.address != first.address
        first.process.kill()
        outcome(first.process)
    with previewing(LEVEL) as again:
        assert again.address == beside.address
        script = again.api("pulse")["script"]
        assert (script["text"], script["standing"]) == ("right 8\nwait 1s", "unsaved")
        assert again.api("state")["film"]["frames"] == 55
    assert SCRIPT.read_text() == "right 8"


@pytest.mark.skipif(WINDOWS, reason="Windows cannot send these signals")
def test_any_number_of_stops_ends_it_cleanly(picture):
    with previewing(LEVEL) as preview:
        preview.api("export", text="wait 900s", preset="", format="mp4")
        stops = cycle([signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
        wait_for(
            lambda: preview.process.send_signal(next(stops)) or preview.process.poll() is not None
        )
        assert outcome(preview.process)[1].endswith("Ctrl-C ends it.\n")
        wait_for(lambda: not members(preview.process))


def test_cancelling_and_ctrl_c_leave_nothing_running(picture):
    def encoders():
        return [line for line in members(preview.process).values() if "ffmpeg" in line]

    with previewing(LEVEL) as preview:
        for cancels in (True, False):
            assert not encoders()
            preview.api("export", text="wait 900s", preset="trailer", format="mp4")
            wait_for(encoders)
            if cancels:
                assert preview.api("cancel", now=True)["export"]["state"] == "cancelled"
        os.killpg(preview.process.pid, signal.SIGINT)
        assert outcome(preview.process)[0] == 0
        wait_for(lambda: not members(preview.process))


def test_a_busy_port(picture):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is busy" in refusal(f"preview {LEVEL} --port {port} --no-open")


def test_no_other_command_loads_the_server(picture):
    code = "import sys, scrollrender.cli, scrollrender.api; "
    code += "print({'uvicorn', 'starlette', 'watchfiles'} & set(sys.modules))"
    assert python(code) == "set()\n"
