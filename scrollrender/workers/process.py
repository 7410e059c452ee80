"""A worker process: starting it, trading messages with it, and stopping it."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, Final

from scrollrender.messages.wording import ending

START_METHOD: Final = "spawn"  # Every system has this method.
SECONDS_TO_UNWIND = 3
SECONDS_TO_STOP = 10


class WorkerDied(Exception):
    """A worker ended while a message from it was expected."""

    def __init__(self, how: str) -> None:
        super().__init__(f"the worker {how}")
        self.how = how  # A phrase such as "stopped with status 1".


class Worker:
    """A process that runs `work(pipe, *arguments)`, and that stops if its parent dies.

    Create it in the main thread, since only that thread may set signal handlers.
    """

    def __init__(self, work: Callable[..., None], *arguments: object) -> None:
        context = multiprocessing.get_context(START_METHOD)
        self._pipe, far_end = context.Pipe()
        # Closing the lifeline stops the worker. On Windows, terminate() would orphan its children.
        held_end, self._lifeline = context.Pipe(duplex=False)
        self._process = context.Process(
            target=_run, args=(work, arguments, far_end, held_end), daemon=True
        )
        # Ctrl-C reaches the whole process group. Workers ignore it, and their parent stops them.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        far_end.close()
        held_end.close()

    def send(self, message: object) -> None:
        with suppress(OSError):  # If the worker has died, `receive` says so.
            self._pipe.send(message)

    def receive(self) -> Any:
        """Wait for the worker's next message. Raise `WorkerDied` if it ends without one."""
        try:
            return self._pipe.recv()
        except (EOFError, OSError) as error:
            self._process.join()
            raise WorkerDied(ending(self._process.exitcode or 0)) from error


def ready_workers(workers: Collection[Worker], timeout: float | None = None) -> list[Worker]:
    """Wait until some of the workers have sent a message or have died, and return those."""
    ready = wait([worker._pipe for worker in workers], timeout)
    return [worker for worker in workers if worker._pipe in ready]


def stop_workers(workers: Collection[Worker]) -> None:
    """Ask all the workers to stop, wait for them, and kill any that takes too long."""
    for worker in workers:
        worker._lifeline.close()
    for worker in workers:
        worker._process.join(SECONDS_TO_STOP)
        worker._process.kill()
        worker._pipe.close()


@contextmanager
def unwinding_on_stop() -> Iterator[None]:
    """In a worker, make a stop raise `SystemExit` in this block, so that its clean-up runs.

    Outside such a block, a stop ends the worker at once.
    """
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _run(
    work: Callable[..., None], arguments: tuple[object, ...], pipe: Connection, lifeline: Connection
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows, this is not inherited.
    threading.Thread(target=_stop_when_closed, args=(lifeline,), daemon=True).start()
    with suppress(EOFError, OSError):  # The pipe breaks when the parent is gone.
        work(pipe, *arguments)


def _stop_when_closed(lifeline: Connection) -> None:
    """Stop this process when the parent closes the lifeline, or dies."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    # Python drops an exception that a finaliser meets, so one signal may come to nothing.
    while True:
        if os.name == "nt":  # On Windows, os.kill() runs no handler.
            signal.raise_signal(signal.SIGTERM)
        else:
            os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(SECONDS_TO_UNWIND)
