import os
import signal
from pathlib import Path

import pytest

from support.commands import full_disk, leftovers, members, outcome, run, spawn, statuses, wait_for
from support.pictures import decode_video
from support.tiled import plain_level

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")

# A video has just one encoder. An animation first runs short ones, to estimate its size.
BATCH = "batch levels --out out --format mp4 --scale 1 -j 1"


@pytest.fixture(autouse=True)
def _levels():
    for name in "abc":
        plain_level(f"levels/{name}.tmx")
        Path(f"levels/{name}.scroll").write_text("right 8")


@pytest.fixture
def busy():
    """A batch that has done a, and is deep in an endless b."""
    Path("levels/b.scroll").write_text("repeat 500; right 160; left 160; end")
    process = spawn(BATCH)
    wait_for(lambda: Path("out/a.mp4").exists())
    wait_for(lambda: any("-f mp4" in line for line in members(process).values()))
    yield process
    process.terminate()  # A test that fails must not leave it running.


def assert_resumes():
    assert not Path("out/b.mp4").exists()
    Path("levels/b.scroll").write_text("right 8")
    run(BATCH)
    assert statuses() == {"a.tmx": "cached", "b.tmx": "rendered", "c.tmx": "rendered"}
    assert not leftovers()


@pytest.mark.parametrize("victim", ["spawn_main", "-f mp4"], ids=["worker", "encoder"])
def test_a_death_fails_one_level(busy, victim):
    os.kill(next(pid for pid, line in members(busy).items() if victim in line), signal.SIGKILL)
    status, log = outcome(busy)
    assert (status, "was killed" in log) == (1, True)
    assert statuses() == {"a.tmx": "rendered", "b.tmx": "failed", "c.tmx": "rendered"}
    assert not Path("out/b.mp4").exists()
    assert not leftovers()


@pytest.mark.parametrize(("send", "name"), [("kill", "SIGTERM"), ("killpg", "SIGINT")])
def test_a_stopped_batch_cleans_up_and_resumes(busy, send, name):
    getattr(os, send)(busy.pid, getattr(signal, name))
    status, log = outcome(busy)
    assert (status, "interrupted" in log) == (1, True)
    assert not leftovers()
    wait_for(lambda: not members(busy))
    assert_resumes()


@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_a_killed_batch_resumes(busy, send):
    getattr(os, send)(busy.pid, signal.SIGKILL)
    outcome(busy)
    wait_for(lambda: not members(busy))
    assert_resumes()


def test_two_batches_at_once_take_turns():
    results = [outcome(process) for process in [spawn(BATCH), spawn(BATCH)]]
    assert [status for status, _ in results] == [0, 0]
    assert sorted(log.count("rendered ") for _, log in results) == [0, 3]
    assert [len(decode_video(f"out/{name}.mp4", 320, 128)) for name in "abc"] == [5] * 3


def test_nothing_counts_as_done_on_a_full_disk():
    run(f"{BATCH} --out warm")  # The kernels need room too.
    status, log = outcome(spawn(BATCH, preexec_fn=full_disk))
    assert (status, "room" in log) == (1, True)
    assert not [*Path("out").glob("*.mp4"), *leftovers()]
    run(BATCH)
    assert set(statuses().values()) == {"rendered"}


@pytest.mark.recompiles
def test_workers_compile_each_kernel_once():
    env = {"NUMBA_CACHE_DIR": "cache", "NUMBA_DEBUG_CACHE": "1"}
    with Path("numba.log").open("w") as log:
        status, errors = outcome(spawn(f"{BATCH} -j 3", env, stdout=log))
    saved = [line for line in Path("numba.log").read_text().splitlines() if "data saved" in line]
    assert (status, errors.count("compiling")) == (0, 1)
    assert 0 < len(saved) == len(list(Path("cache").rglob("*.nbc")))
