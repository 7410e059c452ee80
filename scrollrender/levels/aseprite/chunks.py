"""The container: a header, then frames made of chunks. Nothing here loads NumPy."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError

ASEPRITE_SUFFIXES = (".aseprite", ".ase")
FILE_MAGIC, FRAME_MAGIC = b"\xe0\xa5", 0xF1FA
HEADER_BYTES, FRAME_HEADER_BYTES, CHUNK_HEADER_BYTES = 128, 16, 6
OLD_PALETTE, SIX_BIT_PALETTE, PALETTE = 0x0004, 0x0011, 0x2019
LAYER, CEL, TAGS, TILESET = 0x2004, 0x2005, 0x2018, 0x2023
IMAGE_LAYER, GROUP_LAYER, TILEMAP_LAYER = 0, 1, 2


def damage(file: Path, problem: str) -> ScrollRenderError:
    return ScrollRenderError(f"{file}: {problem}. Save it again in Aseprite, or export it as PNG.")


class ByteCursor:
    """A reader of little-endian fields, which never reads past its part of the file."""

    def __init__(self, data: memoryview, file: Path, part: str) -> None:
        self.rest, self.file, self.part = data, file, part

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= len(self.rest):
            raise damage(self.file, f"{self.part} is cut short")
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def fields(self, codes: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{codes}", self.take(struct.calcsize(f"<{codes}")))

    def text(self) -> str:
        return str(self.take(*self.fields("H")), "utf-8", "replace")


class AseHeader(NamedTuple):
    frames: int
    width: int
    height: int
    depth: int  # Bits a pixel: 32 for RGBA, 16 for grey, 8 for indexed.
    flags: int
    frame_ms: int  # The duration of a frame that gives none of its own.
    transparent: int  # The index that indexed layers leave undrawn.
    pixel_width: int
    pixel_height: int


class AseChunk(NamedTuple):
    kind: int
    body: ByteCursor


def is_aseprite(data: bytes) -> bool:
    return data[4:6] == FILE_MAGIC and data[HEADER_BYTES + 4 : HEADER_BYTES + 6] == b"\xfa\xf1"


def read_header(data: bytes, file: Path) -> AseHeader:
    if data[4:6] != FILE_MAGIC:
        raise damage(file, "not an Aseprite file")
    cursor = ByteCursor(memoryview(data), file, "the header")
    header = AseHeader(*cursor.fields("6x4HIH8xB5xBB92x"))
    if header.depth not in (8, 16, 32) or 0 in (header.frames, header.width, header.height):
        raise damage(
            file,
            f"the header says {header.frames} frames of {header.width}×{header.height} "
            f"at {header.depth} bits a pixel",
        )
    return header


class Frames:
    """A file's frames. Each is looked for once, and only when it or a later one is needed."""

    def __init__(self, data: bytes, file: Path) -> None:
        self._file = file
        self._starts = [memoryview(data)[HEADER_BYTES:]]

    def duration_ms(self, frame: int) -> int:
        self._find(frame)
        return int(*ByteCursor(self._starts[frame], self._file, f"frame {frame + 1}").fields("8xH"))

    def chunks(self, frame: int) -> Iterator[AseChunk]:
        self._find(frame)
        cursor, _, count = self._open(frame)
        for number in range(count):
            size, kind = cursor.fields("IH")
            body = cursor.take(size - CHUNK_HEADER_BYTES)
            part = f"chunk {number + 1} of frame {frame + 1}"
            yield AseChunk(kind, ByteCursor(body, self._file, part))

    def _find(self, frame: int) -> None:
        while len(self._starts) <= frame:
            cursor, size, _ = self._open(len(self._starts) - 1)
            cursor.take(size - FRAME_HEADER_BYTES)
            self._starts.append(cursor.rest)

    def _open(self, frame: int) -> tuple[ByteCursor, int, int]:
        """Return a cursor at the frame's first chunk, the frame's size and its number of chunks."""
        cursor = ByteCursor(self._starts[frame], self._file, f"frame {frame + 1}")
        size, magic, short_count, count = cursor.fields("IHH4xI")
        if magic != FRAME_MAGIC:
            raise damage(self._file, f"frame {frame + 1} is not where it should be")
        return cursor, size, count or short_count


def has_tilemap_layers(file: Path, sources: Sources) -> bool:
    return any(
        kind == LAYER and body.fields("2xH") == (TILEMAP_LAYER,)
        for kind, body in Frames(sources.read(file), file).chunks(0)
    )
