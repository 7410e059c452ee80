"""The errors that people see as a message, without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class ScrollRenderError(Exception):
    """Bad input or a failed output. The message names the file, the place and the remedy."""


class UsageError(ScrollRenderError):
    """A request that is wrong whatever the files hold."""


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
