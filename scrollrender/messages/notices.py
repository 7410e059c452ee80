"""Telling people what was left out or approximated.

Notices go to the `scrollrender` logger, unless the thread or task that gives them is listened to.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache

log = logging.getLogger("scrollrender")

_listener: ContextVar[Callable[[str], object]] = ContextVar("listener", default=log.warning)


def notice(message: str) -> None:
    _listener.get()(message)


@contextmanager
def listening(listener: Callable[[str], object]) -> Iterator[None]:
    """Send this thread's or task's notices to the listener, instead of to the logger."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def collected_notices() -> Iterator[list[str]]:
    """Gather each notice once in a list, instead of showing it."""
    texts: list[str] = []

    def keep(text: str) -> None:
        if text not in texts:
            texts.append(text)

    with listening(keep):
        yield texts


def without_repeats() -> AbstractContextManager[None]:
    """Pass each notice on only the first time that it is given."""
    return listening(cache(_listener.get()))


def muted() -> AbstractContextManager[None]:
    """Drop notices, for work that is repeated and has given them already."""
    return listening(lambda _: None)
