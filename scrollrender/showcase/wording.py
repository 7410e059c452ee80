"""Writing a showcase's moves as plain script commands."""

from fractions import Fraction

import numpy as np

from scrollrender.messages.wording import in_seconds
from scrollrender.pixels.arrays import Floats
from scrollrender.showcase.pacing import RAMP_S
from scrollrender.showcase.route import Room


def number(value: float) -> str:
    return f"{round(value, 4) + 0:.4f}".rstrip("0").rstrip(".")


def centre_target(centre: Floats, room: Room) -> str:
    """Return a target such as `centre 160,128`, in whole pixels if the room allows."""
    least, most = np.ceil(room.least), np.floor(room.most)
    whole = np.clip(np.round(centre), least, most)
    x, y = np.where(least <= most, whole, np.clip(centre, room.least, room.most)).tolist()
    return f"centre {number(x)},{number(y)}"


def leg_lines(start: Floats, end: Floats, room: Room, frames: int, fps: Fraction) -> list[str]:
    """Return the commands for one leg, which starts and ends at rest.

    A long leg cruises in the middle, since a single ease would reach twice its mean speed.
    """
    ramp = round(RAMP_S * fps)
    if not ramp or frames < 3 * ramp:
        return [f"to {centre_target(end, room)} in {in_seconds(frames, fps)} ease in-out"]
    run_up = (end - start) * ramp / (2 * (frames - ramp))
    return [
        f"to {centre_target(start + run_up, room)} in {in_seconds(ramp, fps)} ease in",
        f"to {centre_target(end - run_up, room)} in {in_seconds(frames - 2 * ramp, fps)}",
        f"to {centre_target(end, room)} in {in_seconds(ramp, fps)} ease out",
    ]
