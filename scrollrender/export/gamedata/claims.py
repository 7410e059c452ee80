"""Telling an export's own files from the user's, by the marks in its two include files."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from scrollrender.export.gamedata.includes import (
    IncludeSection,
    assembler_include,
    c_header,
    listed_files,
)
from scrollrender.files.marks import Mark, content_of, is_blank, mark_of
from scrollrender.files.ownership import Claims

C_HEADER = "level.h"
INCLUDES = {C_HEADER: c_header, "level.i": assembler_include}
HEADING = "By these marks, the next export tells its own files from yours."


def include_files(
    sections: Sequence[IncludeSection], files: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Return both include files, ending in the marks of the other files and of their own text."""
    lines = [HEADING, *(f"{name} {mark_of(name, data)}" for name, data in files.items())]
    return _rendered([*sections, IncludeSection(lines, {}), _seal(sections, lines)])


def read_claims(files: Mapping[str, bytes], folder: Path) -> Claims:
    """Return the claims to the folder's files that an earlier export left in its include files.

    `files` are about to be written. One that is already there, byte for byte, is claimed too.
    """
    texts = {name: _text(folder / name) for name in INCLUDES}
    versions = {name: [data] for name, data in files.items()}
    marks: dict[str, list[Mark]] = {}
    unmarked: list[str] = []
    for name, text in texts.items():
        sections = _parsed(text.decode("latin-1"))
        twins = _rendered(sections)
        for comment in (comment for section in sections for comment in section.comments):
            file, _, rest = comment.partition(" ")
            if mark := Mark.parse(rest):
                marks.setdefault(file, []).append(mark)
        if HEADING.encode() in text:
            is_sound = len(sections) > 2 and sections[-1] == _seal(
                sections[:-2], sections[-2].comments
            )
        else:  # With no seal, an edit shows as a difference between the two.
            listed = listed_files(twins[C_HEADER].decode())
            unmarked += listed
            is_sound = bool(listed) and all(_is_left_of([twins[one]], texts[one]) for one in texts)
        if is_sound and twins[name] == text:
            for one, twin in twins.items():
                versions[one].append(twin)

    tests: dict[str, Callable[[bytes], bool]] = {
        name: partial(_is_left_of if marks or unmarked else list.__contains__, known)
        for name, known in versions.items()
    }
    tests |= {name: lambda _: True for name in unmarked if name not in (*marks, *INCLUDES)}
    return Claims(marks, tests)


def _is_left_of(versions: Sequence[bytes], data: bytes) -> bool:
    """Return whether the data is blank, or is one of the versions, perhaps cut short."""
    return is_blank(data) or any(one.startswith(data.rstrip(b"\0")) for one in versions)


def _seal(sections: Sequence[IncludeSection], lines: Sequence[str]) -> IncludeSection:
    """Return the last section of an include file, which holds a digest of the text before it."""
    text = assembler_include([*sections, IncludeSection(lines, {})])
    return IncludeSection([f"This text: {mark_of(C_HEADER, text).digest}"], {})


def _rendered(sections: Sequence[IncludeSection]) -> dict[str, bytes]:
    return {name: render(sections) for name, render in INCLUDES.items()}


def _text(file: Path) -> bytes:
    with suppress(OSError):
        if file.is_file():
            return content_of(file.name, file.read_bytes())
    return b""


def _parsed(text: str) -> list[IncludeSection]:
    """Read either include file back into its sections."""
    sections = []
    for paragraph in text.split("\n\n"):
        comments = re.findall(r"^/?\* (.*?)(?: \*/)?$", paragraph, re.MULTILINE)
        values = re.findall(r"(?m)^(?:#define )?(LEVEL\w+) +(?:EQU )?\(?(-?\d{1,20})", paragraph)
        if comments:
            sections.append(IncludeSection(comments, {name: int(one) for name, one in values}))
    return sections
