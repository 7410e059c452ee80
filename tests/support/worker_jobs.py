"""Small jobs for workers, in a module that a worker can import."""

import sys
import time
from contextlib import suppress

from scrollrender.workers.process import unwinding_on_stop


def add(pipe, amount):
    pipe.send(pipe.recv() + amount)


def exit_with(_pipe, status):
    sys.exit(status)


def wait_then_clean_up(pipe, mark):
    with unwinding_on_stop():
        try:
            pipe.send("waiting")
            time.sleep(60)
        finally:
            mark.touch()


def miss_the_first_stop(pipe, mark):
    with unwinding_on_stop(), suppress(SystemExit):
        pipe.send("waiting")
        time.sleep(60)
    wait_then_clean_up(pipe, mark)
