import gc
import logging
import os
import signal
import sys
import tempfile
from multiprocessing import forkserver
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from scrollrender.messages.notices import log
from scrollrender.workers import process
from scrollrender.workers.stopping import STOPS

from support.pictures import noise, save
from support.tiled import tile_layer, tiled_map, tileset, write

IN_MEMORY = "/dev/shm"

# Seeded and quick. There is no deadline, since the first example may compile a kernel.
settings.register_profile(
    "project",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("project")

# A shell's background job ignores Ctrl-C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads slow every process's start.


def pytest_configure():
    """Keep the tests' thousands of small files in memory, where Linux has room for them."""
    if sys.platform == "linux" and "TMPDIR" not in os.environ and Path(IN_MEMORY).is_dir():
        facts = os.statvfs(IN_MEMORY)
        if facts.f_bavail * facts.f_frsize > 4e9 and not facts.f_flag & os.ST_NOEXEC:
            os.environ["TMPDIR"] = tempfile.tempdir = IN_MEMORY


def pytest_collection_finish():
    """Searching numba's many objects for garbage, over and over, would slow every test."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def _quick_workers():
    """Fork this process's workers and commands from a warm server. Commands spawn as usual."""
    if sys.platform == "linux":
        forkserver.set_forkserver_preload(["support.warm_worker"])
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=":")
            forkserver.ensure_running()
        process.START_METHOD = "forkserver"


@pytest.fixture
def tmp_path(tmp_path):
    """Return a folder with no neighbours, since replacing a picture searches those for levels."""
    folder = tmp_path / "work"
    folder.mkdir()
    return folder


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """Each test works in an empty folder, and what a command sets up is undone."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path.with_name("state")))
    handlers = {number: signal.getsignal(number) for number in STOPS}
    yield
    log.handlers, log.propagate = [], True
    log.setLevel(logging.NOTSET)
    for number, handler in handlers.items():
        signal.signal(number, handler)


@pytest.fixture
def levels():
    """Four levels of four tiles in a row. Three share a tileset, and two of those show tile 3."""
    for sheet, seed in (("art/shared.png", 1), ("art/own.png", 2)):
        save(sheet, noise(64, 16, seed))
    write("art/shared.tsx", tileset("shared.png"), "tileset")
    for name, cells in (("a", [1, 2, 1, 3]), ("b", [1, 2, 4, 4]), ("deep/a", [3, 3, 1, 1])):
        source = "../" * (name.count("/") + 1) + "art/shared.tsx"
        document = tiled_map((4, 1), [{"firstgid": 1, "source": source}], tile_layer([cells]))
        write(f"levels/{name}.tmx", document)
    write("levels/c.tmj", tiled_map((4, 1), [tileset("../art/own.png")], tile_layer([[3] * 4])))
