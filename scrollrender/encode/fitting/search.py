"""Finding the highest rung that fits, with few full encodes."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

UNCHANGED = -1  # The rung at which nothing is given up.
USUAL_ENCODES = 3  # More are made only while none fits.
AIM = 0.96  # The share of the room that a try aims to fill.
CAUTION = 0.88  # From the last usual try on, each aims this much lower until one fits.
GOOD_SHARE = 0.82
DOUBT = 1.15  # An output that is thought to miss by less than this factor may well fit.


class Trial(NamedTuple):
    rung: int
    bytes: int


def climb_down(
    rungs: int,
    original_bytes: int | None,
    room: int,
    estimate: Callable[[int], float],
    encode: Callable[[int], int],
) -> list[Trial]:
    """Return the full encodes that were made. Of those that fit, the last is the best.

    `original_bytes` is None if the output has not been encoded as it is.
    """
    known = [] if original_bytes is None else [Trial(UNCHANGED, original_bytes)]
    trials = list(known)
    low, high = 0 if known else UNCHANGED, rungs  # The rungs that may yet be an improvement.
    while low < high:
        has_fit = high < rungs
        # Samples miss cuts, holds and the like. The latest full encode shows by how much.
        correction = trials[-1].bytes / estimate(trials[-1].rung) if trials else 1
        if low == UNCHANGED and estimate(UNCHANGED) * correction <= DOUBT * room:
            rung = UNCHANGED
        elif has_fit and (len(trials) >= USUAL_ENCODES or _fills(trials, room)):
            break
        else:
            late_tries = 0 if has_fit else max(len(trials) + 2 - USUAL_ENCODES, 0)
            aim = room * AIM * CAUTION**late_tries
            rung = _first_within(aim / correction, range(max(low, 0), high), estimate)
        if rung == high:
            if has_fit:
                break
            rung -= 1
        trials.append(Trial(rung, size := encode(rung)))
        if size > room:
            low = rung + 1
        else:
            high = rung
    return trials[len(known) :]


def _fills(trials: list[Trial], room: int) -> bool:
    return any(GOOD_SHARE * room <= trial.bytes <= room for trial in trials)


def _first_within(aim: float, rungs: range, estimate: Callable[[int], float]) -> int:
    return rungs.start + bisect_left(rungs, True, key=lambda rung: estimate(rung) <= aim)
