"""Splitting a script into lines and words."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]*"|'[^']*'|\u201c[^\u201d]*\u201d|\u2018[^\u2019]*\u2019)"""
    r"""|[;,]|\#[^\s;,]*|[^\s;,\#]+"""
)


# A bare name or text may hold these marks, so they do not quote.
OTHER_QUOTES = tuple("\u201e\u201a\u201d\u2019\u00ab\u00bb\u2039\u203a\u300c\u300e`\u00b4")


class Token(NamedTuple):
    text: str  # The word without its quotes.
    line: int
    column: int
    width: int
    quoted: bool = False
    option: str = ""  # The option that gave the word, if it is not from the script.

    @property
    def keyword(self) -> str:
        return "" if self.quoted else self.text.lower()


class Mistake(Exception):
    def __init__(self, token: Token, message: str) -> None:
        self.token, self.message = token, message


def quote_advice(token: Token) -> str | None:
    """Return how to quote the word, if it starts with a mark that only looks like a quote."""
    if token.quoted or not token.text.startswith(OTHER_QUOTES):
        return None
    if token.option:
        return f"Leave out the quotation marks, such as {token.text[0]}."
    return f'{token.text[0]} does not quote in a script. Use straight quotes, as in "two words".'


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
