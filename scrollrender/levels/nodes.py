"""Checked access to a parsed document, with errors that name the file and the position."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scrollrender.levels.sources import beside
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.wording import suggest
from scrollrender.pixels.colours import pack
from scrollrender.settings.limits import NESTING

LINE = "@line"  # The key under which an XML element's line number is kept.
LARGEST = 1 << 32  # Of any number in a level; keeps later arithmetic within 64 bits.
RESAVE = "Open the file in its editor and save it again."

_COLOUR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)


@dataclass(frozen=True)
class Node:
    """A JSON object or an XML element. Getters without a default require their key."""

    data: dict[str, Any]
    file: Path
    path: str = ""

    def __str__(self) -> str:
        if isinstance(self.data.get(LINE), int):
            return f"{self.file}:{self.data[LINE]}"
        return f"{self.file}: {self.path}" if self.path else str(self.file)

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def error(self, problem: str, remedy: str = RESAVE) -> ScrollRenderError:
        return ScrollRenderError(f"{self}: {problem}. {remedy}")

    def _wrong(self, key: str, expected: str) -> ScrollRenderError:
        return self.error(f"{key} is {str(self.data[key])[:40]!r}, but must be {expected}")

    def _value(self, key: str, default: object) -> Any:
        if key in self:
            return self.data[key]
        if default is None:
            raise self.error(f"{key} is missing")
        return default

    def _as_number(self, key: str, value: Any) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            raise self._wrong(key, "a number") from None
        if not abs(number) < LARGEST:
            raise self._wrong(key, f"a number below {LARGEST:,}")
        return number

    def number(self, key: str, default: float | None = None) -> float:
        return self._as_number(key, self._value(key, default))

    def fraction(self, key: str, default: float = 1.0) -> float:
        return min(max(self.number(key, default), 0.0), 1.0)

    def integer(self, key: str, default: int | None = None, *, least: int = -LARGEST) -> int:
        number = self.number(key, default)
        if not number.is_integer():
            raise self._wrong(key, "a whole number")
        if number < least:
            raise self._wrong(key, f"at least {least}")
        return int(number)

    def numbers(self, key: str, count: int) -> list[float]:
        values = self._value(key, None)
        if not isinstance(values, list) or len(values) != count:
            raise self._wrong(key, f"a list of {count} numbers")
        return [self._as_number(key, value) for value in values]

    def flag(self, key: str, default: bool = False) -> bool:
        word = str(self._value(key, default)).strip().lower()
        if word not in ("0", "1", "false", "true"):
            raise self._wrong(key, "true or false")
        return word in ("1", "true")

    def text(self, key: str, default: str | None = None) -> str:
        value = self._value(key, default)
        if isinstance(value, dict | list):
            raise self._wrong(key, "text")
        return str(value)

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        word = self.text(key, default).strip() or default or ""
        for choice in choices:
            if choice.lower() == word.lower():
                return choice
        raise self.error(f"{key} {word[:40]!r} is not supported", suggest(word, choices))

    def colour(self, key: str) -> int | None:
        """Read a colour written as #RRGGBB or #AARRGGBB, with or without the hash."""
        if not (word := self.text(key, "").strip()):
            return None
        if not (match := _COLOUR.fullmatch(word)):
            raise self._wrong(key, "a colour such as #4060ff")
        return pack(*bytes.fromhex(match[2] + (match[1] or "ff")))

    def reference(self, key: str) -> Path:
        return beside(self.file, self.text(key))

    def child(self, key: str) -> "Node":
        """Return the object under `key`, or an empty one if there is none."""
        value = self._value(key, {})
        if not isinstance(value, dict):
            raise self._wrong(key, "an object")
        return Node(value, self.file, f"{self.path}.{key}".lstrip("."))

    def children(self, key: str) -> list["Node"]:
        values = self._value(key, [])
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self._wrong(key, "a list of objects")
        path = f"{self.path}.{key}".lstrip(".")
        return [Node(value, self.file, f"{path}[{n}]") for n, value in enumerate(values)]


def require_content(data: bytes, file: Path) -> None:
    if not data or data.isspace():
        raise ScrollRenderError(f"{file}: the file is empty. Save or check it out again.")
    if data.startswith(b"version https://git-lfs"):
        raise ScrollRenderError(f"{file}: this is a Git LFS pointer. Run git lfs pull.")


def parse_json(data: bytes, file: Path) -> Node:
    require_content(data, file)
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        problem = f"{error.lineno}:{error.colno}: broken JSON ({error.msg})"
        raise ScrollRenderError(f"{file}:{problem}. Is it cut short? {RESAVE}") from error
    except ValueError as error:
        raise ScrollRenderError(f"{file}: not JSON in UTF-8 ({error}). {RESAVE}") from error
    except RecursionError as error:
        problem = f"past the limit of {NESTING.most} {NESTING.unit}"
        raise ScrollRenderError(f"{file}: {problem}. {RESAVE}") from error
    if not isinstance(document, dict):
        raise ScrollRenderError(f"{file}: the JSON is not an object, so not a level. {RESAVE}")
    return Node(document, file)
