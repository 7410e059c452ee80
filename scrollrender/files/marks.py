"""Telling a file that we wrote, whole or damaged, from one that somebody put in its place."""

import hashlib
import io
import re
from pathlib import PurePath
from typing import NamedTuple, Self

TEXT = (".html", ".xml", ".md", ".json", ".h", ".i")
PICTURES = (".png", ".apng", ".gif", ".webp")
VIDEOS = (".mp4", ".webm", ".mov")
SHORTEST_START, END_BYTES, SHORT_DIGITS = 64, 8, 6
# Enough bytes to get past what all files of a kind begin with.
OPENING_BYTES, TEXT_OPENING_BYTES = 32, 160

_MEDIA_SIGNATURE = re.compile(rb"\x89PNG|GIF8|RIFF|....ftyp|\x1a\x45\xdf\xa3", re.DOTALL)


class Mark(NamedTuple):
    """A summary of a file's content, by which the file is known again."""

    size: int
    digest: str
    end: str  # A short digest of its last bytes.
    opening: str  # Its first bytes, in hexadecimal.
    starts: str  # Short digests of its first 64, 128, 256 and more bytes, in a row.

    def __str__(self) -> str:
        return ":".join(map(str, self))

    @classmethod
    def parse(cls, text: object) -> Self | None:
        match = re.fullmatch(r"(\d{1,18}):(\w+):(\w+):(\w*):(\w*)", str(text))
        return cls(int(match[1]), *match.groups()[1:]) if match else None


def content_of(name: str, data: bytes) -> bytes:
    """Undo git's change of line endings, which is nobody's edit."""
    return data.replace(b"\r\n", b"\n") if PurePath(name).suffix in TEXT else data


def mark_of(name: str, data: bytes) -> Mark:
    data = content_of(name, data)
    running = hashlib.sha256()
    starts = ""
    view = memoryview(data)
    done = 0
    length = SHORTEST_START
    while length <= len(data):
        running.update(view[done:length])
        starts += running.hexdigest()[:SHORT_DIGITS]
        done, length = length, 2 * length
    running.update(view[done:])
    end = hashlib.sha256(data[-END_BYTES:]).hexdigest()[:SHORT_DIGITS]
    opening = data[: TEXT_OPENING_BYTES if PurePath(name).suffix in TEXT else OPENING_BYTES]
    return Mark(len(data), running.hexdigest()[:16], end, opening.hex(), starts)


def fits_mark(name: str, data: bytes, mark: Mark) -> bool:
    """Return whether this is the marked file, or what a crash or a bad copy left of it."""
    if mark_of(name, data) == mark or is_blank(data):
        return True
    # No other video has the very same size, but a picture with a new palette may.
    if len(data) == mark.size and (PurePath(name).suffix in VIDEOS or _is_spoilt(name, data)):
        return True
    # A file that was edited, or a whole other picture, still ends as the marked one did.
    left = mark_of(name, data.rstrip(b"\0"))
    starts_alike = mark.opening.startswith(left.opening) and mark.starts.startswith(left.starts)
    return left.size < mark.size and starts_alike and left.end != mark.end


def fits_size(name: str, data: bytes, size: int | None) -> bool:
    """Judge a picture or video of which no more is known than its name, and perhaps its size."""
    if is_blank(data) or len(data) == size:
        return True
    if not _MEDIA_SIGNATURE.match(data):
        return False
    return size is None or (len(data) < size and _is_spoilt(name, data))


def is_blank(data: bytes) -> bool:
    return not data.strip(b"\0")


def _is_spoilt(name: str, data: bytes) -> bool:
    """Say whether the data is a picture that does not decode, or a video that is cut short."""
    suffix = PurePath(name).suffix
    if suffix in (".mp4", ".mov"):
        end = 0
        while size := int.from_bytes(data[end : end + 4], "big"):
            end += size
        return end != len(data)
    if suffix not in PICTURES:
        return False
    from PIL import Image, ImageSequence  # Slow to import, and few runs come this way.

    try:
        Image.open(io.BytesIO(data)).verify()
        for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data))):
            frame.load()
    except Image.DecompressionBombError:
        return False
    except (OSError, SyntaxError, ValueError, EOFError, IndexError):
        return True
    return False
