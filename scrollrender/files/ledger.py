"""The list that an output folder keeps of the files that we wrote there.

While a ledger is open, every process that moves a file into its folder enters that file first.
So a run that is killed at any moment leaves no file of ours that the ledger lacks.
"""

import json
import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from scrollrender.files.marks import Mark, mark_of

STATE_FOLDER = ".scrollrender"
LEDGER, OPEN_SIGN = f"{STATE_FOLDER}/written", f"{STATE_FOLDER}/writing"


def read_ledger(folder: Path) -> dict[str, list[Mark]]:
    """Return each name's marks, oldest first. Lines that are damaged are passed over."""
    marks = defaultdict(list)
    with suppress(OSError):
        for line in (folder / LEDGER).read_bytes().splitlines():
            with suppress(ValueError, TypeError, RecursionError):
                name, text = json.loads(line)
                if mark := Mark.parse(text):
                    marks[str(name)].append(mark)
    return dict(marks)


def ledger_lines(entries: Iterable[tuple[str, Mark]]) -> bytes:
    return "".join(f"{json.dumps([name, str(mark)])}\n" for name, mark in entries).encode()


def enter_in_ledger(content: Path, target: Path) -> None:
    """Note that `content` is about to become `target`, if a ledger is open above that."""
    folder = next((one for one in target.parents if os.path.lexists(one / OPEN_SIGN)), None)
    if folder is None or target.is_relative_to(folder / STATE_FOLDER):
        return
    if (folder / STATE_FOLDER).is_symlink() or (folder / LEDGER).is_symlink():
        return
    name = target.relative_to(folder).as_posix()
    mark = mark_of(name, content.read_bytes())
    with (folder / LEDGER).open("ab", buffering=0) as stream:  # Workers' lines must not mix.
        stream.write(ledger_lines([(name, mark)]))
