"""Keeping people's text from being obeyed by a terminal, or by the CI that reads the log."""

import io
import re
from typing import BinaryIO, TextIO

# Control characters, other line breaks, and the marks that reorder a line. GitLab's
# section markers are among what this stops, since they need a lone CR and an ESC.
_CONTROL = re.compile(
    r"\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]",
)
# GitHub's runner compares text by locale, which may pass over characters that have no width.
_UNSEEN = r"[^\w\x00-\x7f]"
# The runner obeys :: after any blanks at the start of a line, and ##[ anywhere in one.
_LEADING_COMMAND = re.compile(rf"^(?:[ \t]|{_UNSEEN})*(?=:{_UNSEEN}*:)", re.MULTILINE)
_INLINE_COMMAND = re.compile(rf"(#{_UNSEEN}*#(?:vso)?{_UNSEEN}*)\[")  # Azure's has "vso".


def inert(text: str) -> str:
    """Return the text with backslash escapes in whatever would be obeyed.

    What `json.dumps` wrote keeps its value, since only the bracket's escape can arise there.
    """
    text = _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
    text = _LEADING_COMMAND.sub(r"\g<0>\\", text)
    return _INLINE_COMMAND.sub(r"\1\\u005b", text)


class InertStream(io.TextIOBase):
    """A stand-in for stdout or stderr, which makes all text inert and lets bytes through.

    It has no file number, or click would write past it to a Windows console.
    """

    encoding = "utf-8"

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    @property
    def buffer(self) -> BinaryIO:
        return self.stream.buffer

    def write(self, text: str) -> int:
        self.stream.write(inert(text))
        return len(text)

    def flush(self) -> None:
        self.stream.flush()

    def close(self) -> None:
        """Leave the real stream to its owner."""

    def isatty(self) -> bool:
        return self.stream.isatty()


def unguarded(stream: TextIO) -> TextIO:
    """Return the real stream, for our own colours and for output that must stay exact."""
    return stream.stream if isinstance(stream, InertStream) else stream
