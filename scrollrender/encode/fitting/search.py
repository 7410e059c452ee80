"""Finding the highest rung that fits, with few full encodes."""

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

MOST_TRIES = 2  # The encode that proved too large does not count.
AIM, CAREFUL_AIM = 0.92, 0.8  # These are shares of the room. The last try aims lower.
GOOD_SHARE = 0.7


class Trial(NamedTuple):
    rung: int  # The output as it was is -1.
    bytes: int


def climb_down(
    rungs: int,
    original_bytes: int,
    room: int,
    estimate: Callable[[int], float],
    encode: Callable[[int], int],
) -> list[Trial]:
    """Return the full encodes that were made. Of those that fit, the last is the best."""
    trials = [Trial(-1, original_bytes)]
    low, high = 0, rungs  # The rungs that may yet be an improvement.
    while low < high and len(trials) <= MOST_TRIES:
        has_fit = high < rungs
        aim = room * (AIM if has_fit or len(trials) < MOST_TRIES else CAREFUL_AIM)
        rung = _first_within(aim, low, high, trials, estimate)
        if rung == high:
            if has_fit:
                break
            rung -= 1
        trials.append(Trial(rung, size := encode(rung)))
        if size > room:
            low = rung + 1
        elif size < GOOD_SHARE * room:
            high = rung
        else:
            break
    return trials[1:]


def _first_within(
    aim: float, low: int, high: int, trials: list[Trial], estimate: Callable[[int], float]
) -> int:
    # Samples miss cuts, holds and the like. The latest full encode shows by how much.
    correction = trials[-1].bytes / estimate(trials[-1].rung)
    return bisect_left(range(high), True, low, key=lambda rung: estimate(rung) * correction <= aim)
