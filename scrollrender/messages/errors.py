"""How the product tells people that something is wrong."""

import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class ScrollRenderError(Exception):
    """Bad input or a failed output. The message names the file, the place and the remedy."""


class UsageError(ScrollRenderError):
    """A request that is wrong whatever the files hold."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence offering the choices nearest to a mistyped word, or else the first few."""
    by_folded = {choice.casefold(): choice for choice in choices if choice}
    if near := get_close_matches(word.casefold()[:100], by_folded, n=3):
        return f"Did you mean {' or '.join(repr(by_folded[match]) for match in near)}?"
    if not by_folded:
        return "There are none."
    names = list(by_folded.values())
    return f"Choose from {', '.join(names[:16])}{', ...' if len(names) > 16 else '.'}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ending(status: int) -> str:
    """How a child process ended."""
    if status < 0:
        return f"was killed ({signal.strsignal(-status)})"
    return f"stopped with status {status}"


@contextmanager
def writing(target: object) -> Iterator[None]:
    """Turn the operating system's refusal to write into a message about `target`."""
    try:
        yield
    except OSError as error:
        raise ScrollRenderError(
            f"{target}: cannot write: {error.strerror or error}. "
            "Check that the folder exists, is writable and has room."
        ) from error


def byte_size(size: int) -> str:
    if size < 1000:
        return f"{size} B"
    return f"{size / 1e3:.1f} kB" if size < 1e6 else f"{size / 1e6:,.1f} MB"
