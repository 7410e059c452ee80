"""The palette, from any of the three kinds of chunk that can hold it."""

from collections.abc import Iterator

from scrollrender.levels.aseprite.chunks import (
    OLD_PALETTE,
    PALETTE,
    SIX_BIT_PALETTE,
    AseChunk,
    ByteCursor,
)
from scrollrender.pixels.colours import BLACK, pack

INDICES = 256  # A pixel is one byte, so it cannot use later entries.
HAS_NAME = 1


def read_palette(frame: list[AseChunk]) -> list[int]:
    """Read the palette. The old chunks have no alpha, and count only if there is no new one."""
    entries = [entry for kind, body in frame if kind == PALETTE for entry in _entries(body)]
    colours = dict(
        entries
        or (
            entry
            for kind, body in frame
            if kind in (OLD_PALETTE, SIX_BIT_PALETTE)
            for entry in _old_entries(body, six_bits=kind == SIX_BIT_PALETTE)
        )
    )
    count = min(max(colours, default=0) + 1, INDICES)
    return [colours.get(index, BLACK) for index in range(count)]


def _entries(body: ByteCursor) -> Iterator[tuple[int, int]]:
    first, last = body.fields("4xII8x")
    for index in range(first, min(last + 1, INDICES)):
        flags, colour = body.fields("HI")
        if flags & HAS_NAME:
            body.text()
        yield index, colour


def _old_entries(body: ByteCursor, six_bits: bool) -> Iterator[tuple[int, int]]:
    index = 0
    for _ in range(*body.fields("H")):
        skipped, count = body.fields("BB")
        index += skipped
        for _ in range(count or INDICES):
            rgb = body.fields("3B")
            yield index, pack(*((v << 2 | v >> 4) & 255 if six_bits else v for v in rgb))
            index += 1
