"""What killed writers leave is swept, and what live ones hold is not."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from scrollrender.files.staging import Staging, sweep, write_file
from scrollrender.messages.errors import ScrollRenderError

from support.commands import leftovers, python

WRITER = """
from pathlib import Path
from scrollrender.files.staging import Staging, scratch_file
with Staging() as staging:
    file = staging.file(Path("out/a.txt"))
    file.write_text("a")
    (staging.folder(Path("out")) / "b.txt").write_text("b")
    with scratch_file(file) as scratch, scratch_file(file):
        scratch.touch()
        print(flush=True)
        input()
"""
NEXT_RUN = """
from pathlib import Path
from scrollrender.files.staging import write_file
write_file(Path("out/next.txt"), b"")
"""


def names():
    return sorted(file.name for file in Path("out").iterdir())


@pytest.fixture
def writer():
    Path("out").mkdir()
    command = [sys.executable, "-c", WRITER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert len(leftovers()) == 3
        yield process


def test_the_next_run_sweeps_what_a_killed_one_left(writer):
    writer.kill()
    writer.wait()
    Path("out/download.part").touch()
    python(NEXT_RUN)
    assert names() == ["download.part", "next.txt"]


def test_a_sweep_reaches_into_subfolders(writer):
    writer.kill()
    writer.wait()
    Path("out/.scrollrender-0123456789abcdef.part").touch()  # As earlier versions named them.
    sweep(Path())
    assert names() == []


def test_a_live_writer_keeps_its_files(writer):
    python(NEXT_RUN)
    sweep(Path())
    assert len(leftovers()) == 3
    writer.communicate(b"\n")
    assert names() == ["a.txt", "b.txt", "next.txt"]


def test_a_process_does_not_sweep_its_own_files():
    with Staging() as staging:
        staging.file(Path("a.txt")).write_text("a")
        sweep(Path())
    assert Path("a.txt").read_text() == "a"


def test_a_lock_with_no_files_goes_only_once_it_is_old():
    lock = Path(".scrollrender-0123.lock")
    lock.touch()
    sweep(Path())
    assert lock.exists()
    os.utime(lock, (1e9, 1e9))
    sweep(Path())
    assert not lock.exists()


def test_many_files_do_not_each_list_the_folder(monkeypatch):
    listed, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda folder: listed.append(folder) or listdir(folder))
    for number in range(200):
        write_file(Path(f"{number}.txt"), b"")
    assert len(listed) < 10
    assert len(listdir()) == 200


def test_a_missing_folder_is_not_made():
    with pytest.raises(ScrollRenderError, match="cannot write"):
        write_file(Path("missing/a.txt"), b"")
    assert not Path("missing").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions.")
def test_a_private_file_stays_private_when_it_is_replaced():
    file = Path("a.gif")
    file.write_bytes(b"old")
    file.chmod(0o600)
    with Staging() as staging:
        staging.file(file).write_bytes(b"new")
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)
