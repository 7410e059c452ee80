"""Splitting a line into runs of one script and one direction, in the order that they are seen."""

import re
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

_LEVEL = re.compile(r"Level\(\s*(\d+)")
COMMON_SCRIPT = "Zyyy"


class Run(NamedTuple):
    start: int
    length: int
    script: str  # Its ISO 15924 code.
    level: int  # How deeply it is embedded in text of the other direction.

    @property
    def is_right_to_left(self) -> bool:
        return self.level % 2 == 1


@lru_cache(4096)
def script_of(character: str) -> str | None:
    """Return the ISO 15924 code of the character's script, or None for digits and the like."""
    import uharfbuzz

    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script


def starts_right_to_left(text: str) -> bool:
    import bidi

    return bool(text) and bidi.get_base_level(text) == 1


def visual_runs(line: str, *, right_to_left: bool) -> list[Run]:
    """List the line's runs from left to right. The direction given is that of its paragraph."""
    runs, start = [], 0
    kinds = zip(_scripts(line), _levels(line, right_to_left), strict=True)
    for (script, level), characters in groupby(kinds):
        runs.append(Run(start, len(list(characters)), script, level))
        start += runs[-1].length
    # This is rule L2 of Unicode's bidirectional algorithm.
    for depth in range(max((run.level for run in runs), default=0), 0, -1):
        stretches = groupby(runs, key=lambda run: run.level >= depth)
        runs = []
        for is_deep, stretch in stretches:
            runs += reversed(list(stretch)) if is_deep else stretch
    return runs


def _scripts(line: str) -> list[str]:
    """Return each character's script. A shared character takes that of the letter before it."""
    own = [script_of(character) for character in line]
    first = next(filter(None, own), COMMON_SCRIPT)
    return list(accumulate(own, lambda before, script: script or before, initial=first))[1:]


def _levels(line: str, right_to_left: bool) -> list[int]:
    import bidi

    # The library gives levels only in this report, where each byte of UTF-8 has one.
    report = str(bidi.get_display(line, base_dir="R" if right_to_left else "L", debug=True))
    by_byte = _LEVEL.findall(report.rpartition("levels:")[2])
    ends = accumulate(len(character.encode()) for character in line)
    return [int(by_byte[end - 1]) for end in ends]
