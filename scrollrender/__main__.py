"""The command as a process of its own, which ends as quickly as it can."""

import atexit
import os
import sys
from contextlib import suppress


def run() -> None:
    """Run the command, and end the process without taking its modules apart."""
    statuses: list[int] = []
    atexit.register(_leave, statuses)  # It comes first, so that every other handler runs before it.
    from scrollrender.cli import main  # Workers import this file, and need no commands.

    try:
        main()
    except SystemExit as ending:
        if isinstance(ending.code, int):
            statuses.append(ending.code)
        raise


def _leave(statuses: list[int]) -> None:
    """End the process now. After a crash, or if a stream fails, Python ends it as usual."""
    if statuses:
        with suppress(OSError, ValueError):
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(statuses[0])


if __name__ == "__main__":
    run()
