"""Turning a script file's bytes into text, with no guessing and nothing replaced."""

import codecs
from pathlib import Path

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.script.tokens import split_lines

# Windows PowerShell writes UTF-16, with a byte order mark.
_MARKED_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


def script_encoding(data: bytes) -> str:
    return _MARKED_ENCODINGS.get(data[:2], "utf-8")


def decode_script(data: bytes, file: Path) -> str:
    """Return the script's text. A byte order mark stays in it, as its first character."""
    encoding = script_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _not_text(file, data[: error.start].decode(encoding)) from error
    if "\0" in text:  # UTF-32, and UTF-16 without its mark, decode without an error.
        raise _not_text(file, text.partition("\0")[0])
    return text


def _not_text(file: Path, readable_start: str) -> ScrollRenderError:
    line = len(split_lines(readable_start))
    return ScrollRenderError(f"{file}:{line}: this is not UTF-8 or UTF-16 text. Save it as UTF-8.")
