"""Checked access to the properties of a node or a resource, with errors that name the place."""

import binascii
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from scrollrender.levels.godot.text import Call, Entry
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Point

LARGEST = 2.0**32
Four = tuple[float, float, float, float]
WHITE: Four = (1.0, 1.0, 1.0, 1.0)


@dataclass(eq=False)
class Properties:
    """A node or a resource. A property at its default is not in the file."""

    type: Entry  # Godot's name for its class.
    entries: Mapping[str, Entry]

    @property
    def kind(self) -> str:
        return str(self.type.value)

    def __contains__(self, name: str) -> bool:
        return name in self.entries

    def value(self, name: str, default: Any = None) -> Any:
        entry = self.entries.get(name)
        return default if entry is None or entry.value is None else entry.value

    def wrong(self, name: str, expected: str) -> ScrollRenderError:
        return self.entries.get(name, self.type).error(f"{name} is not {expected}")

    def flag(self, name: str, default: bool = False) -> bool:
        return bool(self.value(name, default))

    def text(self, name: str, default: str = "") -> str:
        value = self.value(name, default)
        if isinstance(value, Call) and value.arguments:  # It is a NodePath or a StringName.
            value = value.arguments[0]
        if not isinstance(value, str):
            raise self.wrong(name, "a text")
        return value

    def number(self, name: str, default: float = 0.0) -> float:
        if not is_number(value := self.value(name, default)):
            raise self.wrong(name, "a number in range")
        return float(value)

    def integer(self, name: str, default: int = 0) -> int:
        return int(self.number(name, default))

    def point(self, name: str, default: Point = (0.0, 0.0)) -> Point:
        return cast(Point, self.several(name, default))

    def whole_point(self, name: str, default: Point = (0, 0)) -> tuple[int, int]:
        x, y = self.point(name, default)
        return int(x), int(y)

    def four(self, name: str, default: Four = (0.0, 0.0, 0.0, 0.0)) -> Four:
        """Return a colour, or a rectangle's corner and size."""
        return cast(Four, self.several(name, default))

    def several(self, name: str, default: tuple[float, ...]) -> tuple[float, ...]:
        if (value := self.value(name)) is None:
            return default
        numbers = value.arguments if isinstance(value, Call) else ()
        if len(numbers) != len(default) or not all(map(is_number, numbers)):
            raise self.wrong(name, f"{len(default)} numbers in range")
        return tuple(numbers)

    def rows(self, name: str, width: int) -> Floats:
        """Return a packed array of numbers, in rows of this width."""
        value = self.value(name, [])
        try:
            numbers = np.array(value.arguments if isinstance(value, Call) else value, np.float64)
            if numbers.ndim == 1 and (np.abs(numbers) <= LARGEST).all():
                return numbers.reshape(-1, width)
        except (ValueError, TypeError):
            pass
        raise self.wrong(name, f"a list of numbers, in groups of {width}")

    def data(self, name: str) -> bytes:
        """Return a packed array of bytes, which is written as numbers or as base64."""
        value = self.value(name)
        if not (isinstance(value, Call) and [str] == list(map(type, value.arguments[:2]))):
            return self.rows(name, 1).astype(np.int64).astype(np.uint8).tobytes()
        try:
            return binascii.a2b_base64(value.arguments[0], strict_mode=True)
        except ValueError as error:
            raise self.entries[name].error(f"{name} is cut off, or is not base64") from error

    def parts(self, name: str) -> list["Properties"]:
        """Return a list of dictionaries."""
        if not isinstance(values := self.value(name, []), list):
            raise self.wrong(name, "a list")
        return [self._dictionary(name, value) for value in values]

    def part(self, name: str) -> "Properties":
        """Return a dictionary."""
        return self._dictionary(name, self.value(name, {}))

    def _dictionary(self, name: str, value: Any) -> "Properties":
        if not isinstance(value, dict):
            raise self.wrong(name, "made of dictionaries")
        place = self.entries.get(name, self.type)
        entries = {str(key): place._replace(value=one) for key, one in value.items()}
        return Properties(place._replace(value=""), entries)

    def groups(self, prefix: str = "") -> dict[str, "Properties"]:
        """Return the properties called PREFIXGROUP/NAME, by their groups."""
        grouped: dict[str, dict[str, Entry]] = {}
        for key, entry in self.entries.items():
            group, slash, name = key.removeprefix(prefix).partition("/")
            if key.startswith(prefix):
                grouped.setdefault(group, {})[name if slash else ""] = entry
        return {group: Properties(self.type, entries) for group, entries in grouped.items()}


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) <= LARGEST
