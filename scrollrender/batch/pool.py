"""Sharing a batch's levels among workers, so that a worker's death fails only its own level."""

import gc
from collections import deque
from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import cache
from multiprocessing.connection import Connection

from scrollrender.batch.plan import Plan
from scrollrender.batch.worker.task import Outcome, Task
from scrollrender.kernels.cores import usable_cores
from scrollrender.workers.process import (
    Worker,
    WorkerDied,
    ready_workers,
    stop_workers,
    unwinding_on_stop,
)

IS_COMPILING = "compiling"  # A worker's only message besides an outcome.


def run_tasks(
    plan: Plan,
    tasks: Sequence[Task],
    on_compiling: Callable[[], None],
    meanwhile: Callable[[], None] = lambda: None,
) -> Generator[tuple[Task, Outcome], None, None]:
    """Yield each task with its outcome as it finishes. Closing the generator stops the workers.

    `meanwhile` is called once, while the first workers are starting.
    """
    meanwhile = cache(meanwhile)
    waiting = deque(tasks)
    if (workers := min(plan.jobs, len(tasks))) > 1:
        # Encoders that each took every core would only get in one another's way.
        plan = replace(plan, encoder_threads=max(usable_cores() // workers, 1))
    started: list[Worker] = []
    busy: dict[Worker, Task] = {}

    def give_next_task(worker: Worker) -> None:
        busy[worker] = waiting.popleft()
        worker.send(busy[worker])

    try:
        while waiting or busy:
            while waiting and len(busy) < plan.jobs:
                started.append(Worker(_serve, plan))
                give_next_task(started[-1])
            meanwhile()
            for worker in ready_workers(busy):
                try:
                    message = worker.receive()
                except WorkerDied as death:
                    task = busy.pop(worker)
                    yield task, _failure(task, death)
                    continue
                if message == IS_COMPILING:
                    on_compiling()
                    continue
                task = busy.pop(worker)
                if waiting:
                    give_next_task(worker)
                yield task, message
    finally:
        stop_workers(started)


def _failure(task: Task, death: WorkerDied) -> Outcome:
    file = task.batch_level.file
    return Outcome(error=f"{file}: its worker {death.how}. If memory ran out, try a lower -j.")


def _serve(pipe: Connection, plan: Plan) -> None:
    """In a worker, perform each task that arrives, and send back its outcome."""
    gc.disable()  # Searching numba's many objects for garbage would slow the start by a fifth.
    from scrollrender.batch.worker.work import perform
    from scrollrender.kernels.compiling import on_first_compile, take_turns_compiling

    gc.freeze()
    gc.enable()
    take_turns_compiling()
    on_first_compile(lambda: pipe.send(IS_COMPILING))
    while True:
        task = pipe.recv()
        with unwinding_on_stop():  # A task has an encoder to stop and files to remove.
            outcome = perform(plan, task)
        pipe.send(outcome)
