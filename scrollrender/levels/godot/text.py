"""Godot's text format: a run of `[tag key=value]` headers, each with `key = value` lines."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.settings.limits import NESTING

RESAVE = "Save it again in Godot."
BINARY_MARKS = (b"RSRC", b"RSCC")


class Call(NamedTuple):
    """A value such as `Vector2(1, 2)`."""

    name: str
    arguments: list[Any]


class Entry(NamedTuple):
    """A value, and the place where it is written."""

    value: Any
    file: Path
    line: int

    def error(self, problem: str, remedy: str = RESAVE) -> ScrollRenderError:
        return ScrollRenderError(f"{self.file}:{self.line}: {problem}. {remedy}")


class Section(NamedTuple):
    tag: Entry
    fields: dict[str, Entry]  # Those in the header.
    entries: dict[str, Entry]  # Those in the lines below it.


_BLANK = re.compile(r"(?:\s+|;[^\n]*)*")
_STRING = r'"((?:[^"\\]++|\\.)*+)"'
_TOKEN = re.compile(
    rf"[&^@]?{_STRING}|(-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|(-?[A-Za-z_]\w*)",
    re.DOTALL,
)
_KEY = re.compile(rf"{_STRING}\s*=|([^\s=\[\]\"][^=\n\[\]]*)=", re.DOTALL)
_TAG = re.compile(r"\[\s*([^\s\]]+)")
_ELEMENT_TYPES = re.compile(r"\[[^\]]*\]")  # As in `Array[int]([1])`.
_PLAIN_NUMBERS = re.compile(r"\(([-+0-9.eE,\s]*+)\)")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f"}
_WORDS = {"true": True, "false": False, "null": None, "nil": None} | {
    word: float(word.replace("inf_neg", "-inf")) for word in ("inf", "-inf", "inf_neg", "nan")
}


def parse_sections(data: bytes, file: Path) -> list[Section]:
    """Return the file's sections. The first has no tag, and holds the lines before any header."""
    if data.startswith(BINARY_MARKS):
        raise ScrollRenderError(
            f"{file}: this is in Godot's binary format. In Godot, save it as a .tscn file."
        )
    return _Parser(data.decode("utf-8-sig", "replace"), file).sections()


class _Parser:
    def __init__(self, text: str, file: Path) -> None:
        self._text, self._file = text, file
        self._at = 0
        self._line, self._counted = 1, 0  # The line of the position up to which lines are counted.

    def sections(self) -> list[Section]:
        sections = [Section(self._entry(""), {}, {})]
        while self._next():
            if tag := _TAG.match(self._text, self._at):
                sections.append(Section(self._entry(tag[1]), {}, {}))
                self._at = tag.end()
                while not self._skip("]"):
                    self._assignment(sections[-1].fields)
            else:
                self._assignment(sections[-1].entries)
        return sections

    def _assignment(self, entries: dict[str, Entry]) -> None:
        if not (key := _KEY.match(self._text, self._at)):
            raise self._expected("a name and '='")
        _, file, line = self._entry(None)
        self._at = key.end()
        name = key[2].rstrip() if key[1] is None else _unescaped(key[1])
        entries[name] = Entry(self._value(0), file, line)

    def _value(self, depth: int) -> Any:
        if depth > NESTING.most:
            NESTING.check(depth, f"{self._file}:{self._entry(None).line}")
        if self._skip("["):
            return self._items("]", depth)
        if self._skip("{"):
            items = self._items("}", depth)
            keys = (key if isinstance(key, str | int) else repr(key) for key in items[::2])
            return dict(zip(keys, items[1::2], strict=False))
        if not (token := _TOKEN.match(self._text, self._at)):
            raise self._expected("a value")
        self._at, (string, number, word) = token.end(), token.groups()
        if string is not None:
            return _unescaped(string)
        if number:
            return float(number)
        return _WORDS[word] if word in _WORDS else self._call(word, depth)

    def _call(self, name: str, depth: int) -> Any:
        if types := _ELEMENT_TYPES.match(self._text, self._at):
            self._at = types.end()
        self._next()
        # Long arrays of cells are most of a level, and need no token each.
        if numbers := _PLAIN_NUMBERS.match(self._text, self._at):
            try:
                arguments = list(map(float, numbers[1].split(","))) if numbers[1].strip() else []
            except ValueError:
                pass  # The slow way names the place.
            else:
                self._at = numbers.end()
                return Call(name, arguments)
        if not self._skip("("):
            raise self._expected(f"'(' after {name[:40]!r}")
        arguments = self._items(")", depth, has_bare_word=name == "Object")
        return arguments[0] if types and arguments else Call(name, arguments)

    def _items(self, closer: str, depth: int, *, has_bare_word: bool = False) -> list[Any]:
        """Read values up to `closer`. A colon between two of them counts as a comma."""
        if has_bare_word and self._next() and (word := _TOKEN.match(self._text, self._at)):
            self._at = word.end()  # An `Object` starts with the name of its class.
            self._skip(",")
        items = []
        while not self._skip(closer):
            items.append(self._value(depth + 1))
            if not (self._skip(",") or self._skip(":") or self._next() == closer):
                raise self._expected(f"',' or {closer!r}")
        return items

    def _next(self) -> str:
        """Pass any blanks and comments, and return the next character, or "" at the end."""
        blank = _BLANK.match(self._text, self._at)
        assert blank  # It also matches nothing.
        self._at = blank.end()
        return self._text[self._at : self._at + 1]

    def _skip(self, mark: str) -> bool:
        if self._next() != mark:
            return False
        self._at += 1
        return True

    def _entry(self, value: Any) -> Entry:
        self._line += self._text.count("\n", self._counted, self._at)
        self._counted = self._at
        return Entry(value, self._file, self._line)

    def _expected(self, what: str) -> ScrollRenderError:
        rest = self._text[self._at : self._at + 20].partition("\n")[0].strip()
        if rest.startswith(("<<<<<<<", "=======", ">>>>>>>")):
            return self._entry(None).error("this is a merge conflict", "Resolve it.")
        found = repr(rest) if rest else "the end of the file"
        if rest.startswith('"') and not _TOKEN.match(self._text, self._at):
            found = "a text that is cut off"
        return self._entry(None).error(f"expected {what}, but found {found}")


def _unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)

    return _ESCAPE.sub(character, text) if "\\" in text else text
