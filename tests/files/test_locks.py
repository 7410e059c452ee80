import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scrollrender.files.locks import passing_lock

from support.commands import batch


def test_holders_take_turns_although_each_removes_the_file():
    count = Path("count")
    count.write_text("0")

    def add_one(_):
        with passing_lock(Path("lock")):
            before = int(count.read_text())
            time.sleep(0.002)
            count.write_text(str(before + 1))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add_one, range(40)))
    assert count.read_text() == "40"


def test_a_failure_removes_the_file_too():
    with pytest.raises(KeyError), passing_lock(Path("lock")):
        raise KeyError
    assert not Path("lock").exists()


def test_recording_a_baseline_leaves_no_lock_in_the_temporary_folder(levels, monkeypatch):
    Path("temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path("temporary").absolute()))
    batch("--baseline looks --update", inputs="levels/a.tmx")
    assert Path("looks/levels").is_dir()
    assert not list(Path("temporary").glob("*.lock"))
