"""Reading a setting's value, as typed or as Python gives it. A ValueError says how to write it."""

import os
import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.messages.wording import decimal_advice
from scrollrender.pixels.colours import CLEAR, parse_colour
from scrollrender.pixels.geometry import Point, Size
from scrollrender.settings.limits import LEAP, LEVEL_SIDE, VIDEO_SIDE, VIEW_SIDE, Limit

NAMED_SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), "4k": (3840, 2160)}


def _parse_sides(value: Any, limit: Limit, example: str) -> Size:
    text = "x".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})\s*", text, re.IGNORECASE)
    if not match or min(size := (int(match[1]), int(match[2]))) < 1:
        raise ValueError(f"{text!r} is not a size. Write width and height as {example}.")
    if max(size) > limit.most:
        raise ValueError(limit.complaint(max(size)))
    return size


def parse_view(value: Any) -> Size:
    return _parse_sides(value, VIEW_SIDE, "320x256")


def parse_size(value: Any) -> Size:
    named = NAMED_SIZES.get(str(value).strip().lower())
    return named or _parse_sides(
        value, VIDEO_SIDE, f"1920x1080, or one of {', '.join(NAMED_SIZES)}"
    )


def parse_fps(value: Any) -> Fraction:
    text = str(value).strip()
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,20}|/[1-9][0-9]{0,8})?", text):
        fps = Fraction(text).limit_denominator(1001)
        if Fraction(1, 10) <= fps <= 1000:
            return fps
    remedy = decimal_advice(text) or "Give a number from 0.1 to 1000, such as 50."
    raise ValueError(f"{text!r} is not a frame rate. {remedy}")


def parse_scale(value: Any) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", str(value).strip()):
        raise ValueError(f"{value!r} is not a scale. Give a whole number from 1 up.")
    if int(value) > VIDEO_SIDE.most:
        raise ValueError(VIDEO_SIDE.complaint(int(value)))
    return int(value)


def parse_reach(value: Any) -> tuple[int, int]:
    text = ",".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    if not (match := re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", text)):
        raise ValueError(f"{text!r} is not a reach. Write the cells up and across, as in 4,6.")
    if (most := max(int(match[1]), int(match[2]))) > LEAP.most:
        raise ValueError(LEAP.complaint(most))
    return int(match[1]), int(match[2])


def parse_switch(value: Any) -> bool:
    if (word := str(value).lower()) not in ("true", "on", "yes", "false", "off", "no"):
        raise ValueError(f"{value!r} is neither on nor off.")
    return word in ("true", "on", "yes")


def parse_path(value: Any) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise ValueError(f"{value!r} is not a file name.")
    return Path(value)


def parse_paths(value: Any) -> tuple[Path, ...]:
    return tuple(map(parse_path, value if isinstance(value, tuple | list) else [value]))


def parse_names(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, tuple | list | set) else (str(value),)


class LayerSpeed(NamedTuple):
    layer: str
    factor: Point


def parse_parallax(value: Any) -> tuple[LayerSpeed, ...]:
    """Read LAYER=X[,Y], or several of them, or a mapping from layers to their factors."""
    if isinstance(value, Mapping):
        value = [
            f"{layer}={','.join(map(str, factor)) if isinstance(factor, tuple | list) else factor}"
            for layer, factor in value.items()
        ]
    return tuple(map(_parse_layer_speed, parse_names(value)))


def _parse_layer_speed(text: str) -> LayerSpeed:
    number = rf"\s*([-+]?{_DECIMAL})\s*"
    if not (match := re.fullmatch(rf"(.+)={number}(?:,{number})?", text)):
        raise ValueError(
            f"{text!r} is not a layer and its speed. Write --parallax Sky=0.5 or Sky=0.5,1, "
            "or in a script, 'set parallax Sky 0.5'."
        )
    x, y = float(match[2]), float(match[4] or match[2])
    if max(abs(x), abs(y)) > LEVEL_SIDE.most:
        raise ValueError(f"{text!r} is too fast. At 1, a layer moves with the level.")
    return LayerSpeed(match[1], (x, y))


def parse_any_colour(value: Any) -> int:
    if isinstance(value, tuple | list) and len(value) == 3:
        if not all(part in range(256) for part in value):
            raise ValueError(f"{value!r} is not a colour. Give whole numbers from 0 to 255.")
        value = "#" + bytes(map(int, value)).hex()
    return parse_colour(str(value).strip())


def parse_background(value: Any) -> int:
    return CLEAR if str(value).strip().lower() == "transparent" else parse_any_colour(value)


def parse_colours(value: Any) -> tuple[int, ...]:
    words = value if isinstance(value, tuple | list) else str(value).replace(",", " ").split()
    return tuple(map(parse_any_colour, words))


_DECIMAL = r"([0-9]{1,15}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
BYTE_UNITS = {
    "b": 1,
    "kb": 10**3,
    "mb": 10**6,
    "gb": 10**9,
    "kib": 2**10,
    "mib": 2**20,
    "gib": 2**30,
}


def parse_byte_size(value: Any) -> int | None:
    """Return a size in bytes, or None for `none`, which lifts a preset's limit."""
    text = f"{value}B" if isinstance(value, int) else str(value).strip()
    if text.lower() == "none":
        return None
    match = re.fullmatch(rf"{_DECIMAL}\s*([kmg]i?b?|b)", text.lower())
    if not match or (size := Fraction(match[1]) * BYTE_UNITS[match[2].removesuffix("b") + "b"]) < 1:
        remedy = decimal_advice(text) or "Write it as 10MB, 2.5MB or 500kB."
        raise ValueError(f"{text!r} is not a file size. {remedy}")
    return int(size)


def parse_seconds(value: Any) -> Fraction:
    """Return a time in seconds. A number from Python needs no unit."""
    text = f"{value:f}s" if isinstance(value, int | float) else str(value).strip()
    if not (match := re.fullmatch(rf"{_DECIMAL}\s*(s|ms)", "0s" if text == "0" else text.lower())):
        remedy = decimal_advice(text) or "Write it as 12s or 350ms."
        raise ValueError(f"{text!r} is not a time. {remedy}")
    return Fraction(match[1]) / (1000 if match[2] == "ms" else 1)
