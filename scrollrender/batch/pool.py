"""Worker processes. Unlike the standard pools, this knows which level a dead worker had."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection, wait
from typing import Final

from scrollrender.batch.plan import Plan
from scrollrender.batch.worker.task import Outcome, Task
from scrollrender.messages.wording import ending

START_METHOD: Final = "spawn"  # The one that every system has.
IS_COMPILING = "compiling"  # A worker's only message besides an outcome.


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Worker:
    def __init__(self, plan: Plan) -> None:
        context = multiprocessing.get_context(START_METHOD)
        self.pipe, far_end = context.Pipe()
        # Closing this stops the worker. On Windows, terminate() would leave its ffmpeg running.
        held_end, self.lifeline = context.Pipe(duplex=False)
        self.process = context.Process(target=_serve, args=(plan, far_end, held_end), daemon=True)
        # Ctrl-C reaches the whole process group. Workers ignore it, and are stopped in order.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        far_end.close()
        held_end.close()

    def give(self, task: Task) -> None:
        self.task = task
        with suppress(OSError):  # A death shows when its answer is read.
            self.pipe.send(task)

    def obituary(self) -> Outcome:
        self.process.join()
        how = ending(self.process.exitcode or 0)
        file = self.task.batch_level.file
        return Outcome(error=f"{file}: its worker {how}. If memory ran out, try a lower -j.")


def run_tasks(
    plan: Plan, tasks: Sequence[Task], on_compiling: Callable[[], None]
) -> Generator[tuple[Task, Outcome], None, None]:
    """Outcomes as they arrive. Closing the generator stops the workers."""
    waiting, everyone = deque(tasks), []
    if (workers := min(plan.jobs, len(tasks))) > 1:
        # Encoders that each took every core would only get in one another's way.
        plan = replace(plan, encoder_threads=max(usable_cores() // workers, 1))
    busy: dict[object, _Worker] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < plan.jobs:
                everyone.append(worker := _Worker(plan))
                worker.give(waiting.popleft())
                busy[worker.pipe] = worker
            for pipe in wait([worker.pipe for worker in busy.values()]):
                worker = busy[pipe]
                task = worker.task
                try:
                    message = worker.pipe.recv()
                except (EOFError, OSError):
                    yield task, busy.pop(pipe).obituary()
                    continue
                if message == IS_COMPILING:
                    on_compiling()
                    continue
                if waiting:
                    worker.give(waiting.popleft())
                else:
                    del busy[pipe]
                yield task, message
    finally:
        for worker in everyone:
            worker.lifeline.close()
        for worker in everyone:
            worker.process.join(10)
            worker.process.kill()


def _serve(plan: Plan, pipe: Connection, lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand this down.
    threading.Thread(target=_stop_with, args=(lifeline,), daemon=True).start()
    from scrollrender.batch.worker.work import perform
    from scrollrender.kernels.compiling import on_first_compile, take_turns_compiling

    take_turns_compiling()
    on_first_compile(lambda: pipe.send(IS_COMPILING))
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            # While there is an encoder to stop and files to remove, a stop must unwind.
            signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
            outcome = perform(plan, task)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            pipe.send(outcome)


def _stop_with(lifeline: Connection) -> None:
    """It also closes when a batch is killed, whose workers would else race the next one's."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    if os.name == "nt":  # There, os.kill() runs no handler.
        signal.raise_signal(signal.SIGTERM)
    else:
        os.kill(os.getpid(), signal.SIGTERM)
