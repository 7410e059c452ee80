"""Starting workers, trading messages with them, and stopping them."""

from pathlib import Path

import pytest

from scrollrender.workers.process import Worker, WorkerDied, ready_workers, stop_workers

from support.worker_jobs import add, exit_with, miss_the_first_stop, wait_then_clean_up


def test_only_a_worker_with_a_message_is_ready():
    workers = [Worker(add, 1), Worker(add, 10)]
    assert ready_workers(workers, timeout=0) == []
    workers[1].send(5)
    assert ready_workers(workers) == [workers[1]]
    assert workers[1].receive() == 15
    stop_workers(workers)


def test_a_dead_worker_says_how_it_ended():
    worker = Worker(exit_with, 3)
    with pytest.raises(WorkerDied) as caught:
        worker.receive()
    assert caught.value.how == "stopped with status 3"
    worker.send("This message goes nowhere, and raises nothing.")
    stop_workers([worker])


@pytest.mark.parametrize("job", [wait_then_clean_up, miss_the_first_stop])
def test_a_stopped_worker_cleans_up(job):
    mark = Path("cleaned").resolve()
    worker = Worker(job, mark)
    assert worker.receive() == "waiting"
    stop_workers([worker])
    assert mark.exists()
