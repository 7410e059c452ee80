"""The signals that ask a command to stop: Ctrl-C, a kill, and a closed terminal."""

import signal
from collections.abc import Callable

STOPS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def on_stop(react: Callable[[], object]) -> None:
    """Call `react` for each of these signals, except those that the process was told to ignore."""
    for number in STOPS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: react())
