"""Moves as plain commands."""

import numpy as np

from scrollrender.pixels.arrays import Floats
from scrollrender.showcase.route import Room


def number(value: float) -> str:
    return f"{round(value, 4) + 0:.4f}".rstrip("0").rstrip(".")


def place(centre: Floats, room: Room) -> str:
    """In whole pixels, wherever the room holds one."""
    least, most = np.ceil(room.least), np.floor(room.most)
    whole = np.clip(np.round(centre), least, most)
    x, y = np.where(least <= most, whole, np.clip(centre, room.least, room.most)).tolist()
    return f"centre {number(x)},{number(y)}"


def leg_lines(start: Floats, end: Floats, room: Room, frames: int, ramp: int) -> list[str]:
    """From rest to rest. A long leg cruises, as one ease would reach twice its mean speed."""
    if not ramp or frames < 3 * ramp:
        return [f"to {place(end, room)} in {frames}f ease in-out"]
    run_up = (end - start) * ramp / (2 * (frames - ramp))
    return [
        f"to {place(start + run_up, room)} in {ramp}f ease in",
        f"to {place(end - run_up, room)} in {frames - 2 * ramp}f",
        f"to {place(end, room)} in {ramp}f ease out",
    ]
