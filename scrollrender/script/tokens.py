"""Splitting a script into lines and words."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]*"|'[^']*'|\u201c[^\u201d]*\u201d|\u2018[^\u2019]*\u2019)"""
    r"""|[;,]|\#[^\s;,]*|[^\s;,\#]+"""
)


class Token(NamedTuple):
    text: str  # The word without its quotes.
    line: int
    column: int
    width: int
    quoted: bool = False

    @property
    def keyword(self) -> str:
        return "" if self.quoted else self.text.lower()


class Mistake(Exception):
    def __init__(self, token: Token, message: str) -> None:
        self.token, self.message = token, message


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))


def tokenise(line: str, number: int) -> list[Token]:
    """Split a line into tokens. Comments stay, as only a command knows if # starts a colour."""
    tokens = []
    for match in _TOKEN.finditer(line):
        quoted = bool(match["quoted"])
        text = match[0][1:-1] if quoted else match[0]
        tokens.append(Token(text, number, match.start() + 1, len(match[0]), quoted))
    return tokens
