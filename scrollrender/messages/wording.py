"""Small pieces of wording that many messages share."""

import re
import signal
from collections.abc import Iterable
from difflib import get_close_matches
from fractions import Fraction
from itertools import count

MOST_LISTED = 16
DECIMAL_ADVICE = "Write decimals with a point, as in 1.5, and no comma."


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that offers the choices nearest to a mistyped word, or the first few."""
    by_folded = {choice.casefold(): choice for choice in choices if choice}
    if near := get_close_matches(word.casefold()[:100], by_folded, n=3):
        return f"Did you mean {' or '.join(repr(by_folded[match]) for match in near)}?"
    if not by_folded:
        return "There are none."
    names = list(by_folded.values())
    end = ", ..." if len(names) > MOST_LISTED else "."
    return f"Choose from {', '.join(names[:MOST_LISTED])}{end}"


def decimal_advice(text: str) -> str | None:
    """Return how to write a number, if the text has a comma between digits."""
    return DECIMAL_ADVICE if re.search(r"[0-9] ?, ?[0-9]", text) else None


def counted(number: int, noun: str) -> str:
    """Return the number with its noun, as in "1 level" or "1,200 levels"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ending(status: int) -> str:
    """Describe how a child process ended, given its exit status."""
    if status < 0:
        return f"was killed ({signal.strsignal(-status)})"
    return f"stopped with status {status}"


def byte_size(size: int) -> str:
    """Return a number of bytes in B, kB or MB."""
    if size < 1000:
        return f"{size} B"
    return f"{size / 1e3:.1f} kB" if size < 1e6 else f"{size / 1e6:,.1f} MB"


def in_seconds(frames: int, fps: Fraction) -> str:
    """Return the shortest time in seconds, such as 1.2s, that comes to this many frames."""
    spellings = (f"{float(frames / fps):.{places}f}" for places in count())
    return next(f"{one}s" for one in spellings if abs(Fraction(one) * fps - frames) < 0.5)
