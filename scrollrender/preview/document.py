"""The script's file, which another editor may change at any time."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from scrollrender.files.staging import write_file
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.script.encoding import decode_script, script_encoding
from scrollrender.script.tokens import split_lines

BYTE_ORDER_MARK = "\ufeff"


class Saved(NamedTuple):
    text: str | None  # Its line ends are \n. It is None if there is no file.
    digest: str  # The hash of the file's bytes, or empty if there is no file.


class ChangedElsewhere(ScrollRenderError):
    """The script's file is no longer the version that the page's edits began from."""


def read_saved(file: Path) -> Saved:
    """Return the script as it is on disk. A file that is there but unreadable is an error."""
    return _as_saved(_bytes_of(file), file)


def save_script(file: Path, text: str, based_on: str) -> Saved:
    """Write over the version with the digest `based_on`, in its encoding and with its line ends."""
    old = _bytes_of(file)
    if _as_saved(old, file).digest != based_on:
        raise ChangedElsewhere(f"{file} was changed elsewhere.")
    if old is not None and not os.access(file, os.W_OK):  # A rename ignores the file's mode.
        raise ScrollRenderError(f"{file} is read-only. Make it writable, then save again.")
    old_text = decode_script(old or b"", file)
    mark = BYTE_ORDER_MARK if old_text.startswith(BYTE_ORDER_MARK) else ""
    ending = "\r\n" if "\r" in old_text else "\n"
    data = (mark + ending.join(split_lines(text))).encode(
        script_encoding(old or b""), errors="surrogatepass"
    )
    saved = _as_saved(data, file)  # Text that could not be read again is refused here.
    write_file(file, data)
    return saved


def _bytes_of(file: Path) -> bytes | None:
    try:
        return Sources().fetch(file)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise ScrollRenderError(
            f"{file}: cannot read: {error.strerror or error}. Check the path and its permissions."
        ) from error


def _as_saved(data: bytes | None, file: Path) -> Saved:
    if data is None:
        return Saved(None, "")
    text = "\n".join(split_lines(decode_script(data, file)))
    return Saved(text, hashlib.sha256(data).hexdigest())
