"""Whatever stops a render, the old file stays, and no temporary file or process is left."""

import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from support.commands import (
    WINDOWS,
    WINE,
    full_disk,
    leftovers,
    members,
    outcome,
    press_ctrl_c,
    run,
    spawn,
    unread,
    wait_for,
)
from support.tiled import plain_level

FOR_EVER = "repeat 500; right 160; left 160; end"
ENDLESS = f"render level.tmx -e '{FOR_EVER}' -o old.mp4 -o old.gif"
BRIEF = "render level.tmx -e 'right 16'"  # Its frames still overfill a pipe, and a full disk.


@pytest.fixture(autouse=True)
def _old_outputs():
    plain_level()
    for name in ("old.mp4", "old.gif", "old.png"):
        Path(name).write_text("old")


def assert_fails_cleanly(process, words):
    status, message = outcome(process)
    assert status == 1
    assert words in message
    assert len(message.splitlines()) <= 24
    assert {file.read_bytes() for file in Path().glob("old.*")} == {b"old"}
    assert not leftovers()
    assert not members(process)


def encoding(fresh=False):
    process = spawn(ENDLESS, fresh=fresh)
    wait_for(lambda: any(file.stat().st_size for file in leftovers()))
    return process


def test_ctrl_c():
    process = encoding(fresh=True)
    press_ctrl_c(process)
    assert_fails_cleanly(process, "interrupted")


def busy_batch():
    for name in "ab":
        plain_level(f"levels/{name}.tmx")
    process = spawn(f"batch levels --out out --format mp4 -j 2 -e '{FOR_EVER}'", fresh=True)
    wait_for(lambda: sum("-f mp4" in line for line in members(process).values()) == 2)
    return process


def test_ctrl_c_ends_a_batch_s_workers_and_encoders():
    process = busy_batch()
    press_ctrl_c(process)
    status, message = outcome(process)
    assert (status, "interrupted" in message) == (1, True)
    assert not [
        line for line in members(process).values() if "spawn_main" in line or "-f mp4" in line
    ]
    assert not leftovers()


def test_workers_and_encoders_follow_a_killed_batch():
    process = busy_batch()
    process.kill()
    outcome(process)
    wait_for(lambda: not members(process))
    assert not [*Path("out").glob("*.mp4"), *leftovers()]


@pytest.mark.skipif(WINDOWS, reason="Windows cannot send these signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_termination(name):
    process = encoding()
    process.send_signal(getattr(signal, name))
    assert_fails_cleanly(process, "interrupted")


@pytest.mark.skipif(WINE, reason="Wine 8 lacks a library that the file watcher needs")
def test_ctrl_c_ends_a_preview():
    process = spawn("preview level.tmx --no-open", fresh=True, stdout=subprocess.PIPE)
    assert process.stdout.readline().startswith("http://127.0.0.1:")
    press_ctrl_c(process)
    assert outcome(process)[0] == 0
    wait_for(lambda: not members(process))


def test_a_killed_encoder():
    process = encoding()
    psutil.Process(next(pid for pid, line in members(process).items() if "x264" in line)).kill()
    how = "stopped with status" if WINDOWS else "was killed"
    assert_fails_cleanly(process, f"old.mp4: the encoder, ffmpeg, {how}")


@pytest.mark.skipif(WINDOWS, reason="Windows cannot run a shell script as a program")
@pytest.mark.parametrize("reading", ["", "cat >/dev/null"], ids=["at once", "at the end"])
def test_a_failing_encoder_is_quoted(reading, monkeypatch):
    ffmpeg = Path("ffmpeg").absolute()
    ffmpeg.write_text(f"#!/bin/sh\n{reading}\necho no such codec >&2\nexit 3\n")
    ffmpeg.chmod(0o755)
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(ffmpeg))
    process = spawn(f"{BRIEF} -o old.mp4")
    assert_fails_cleanly(process, "    no such codec")


def test_a_missing_encoder():
    process = spawn(f"{BRIEF} -o old.mp4", {"IMAGEIO_FFMPEG_EXE": "./none"})
    assert_fails_cleanly(process, "cannot start ffmpeg")


@pytest.mark.skipif(WINDOWS, reason="Windows has no limit on a process's file sizes")
@pytest.mark.parametrize(
    "line",
    [f"{BRIEF} -o old.mp4", f"{BRIEF} -o old.gif", "frame level.tmx -o old.png"],
)
def test_a_full_disk(line):
    run(line.replace("old.", "warm."))  # The kernels need room too.
    assert_fails_cleanly(spawn(line, preexec_fn=full_disk), "room")


def test_a_reader_that_leaves():
    process = unread("render level.tmx -o - -o old.gif")
    assert_fails_cleanly(process, "standard output: cannot write")


@pytest.mark.skipif(WINDOWS or not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["render level.tmx -o -", "info level.tmx"])
def test_full_standard_output(line):
    with Path("/dev/full").open("wb") as full:
        assert_fails_cleanly(spawn(line, stdout=full), "No space left")
