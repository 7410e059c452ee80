"""Reading a command's words as numbers, durations, positions and names."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from fractions import Fraction
from typing import NamedTuple

from scrollrender.messages.wording import decimal_advice, suggest
from scrollrender.pixels.colours import HEX_COLOUR, parse_colour
from scrollrender.pixels.geometry import Point
from scrollrender.script.tokens import OTHER_QUOTES, Mistake, Token, quote_advice
from scrollrender.settings.limits import ZOOM
from scrollrender.shot.pace import EASES, Duration, Pace

_DIGITS = r"(?:[0-9]{1,15}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_NUMBER = re.compile(rf"[-+]?{_DIGITS}")
_CLOSING_MARKS = (*OTHER_QUOTES, *"\u201c\u2018\u300d\u300f")
_DURATION = re.compile(rf"({_DIGITS})\s*(s|ms|f)", re.IGNORECASE)


def parse_duration(text: str) -> Duration:
    if not (match := _DURATION.fullmatch(text.strip())):
        remedy = decimal_advice(text) or "Write it as 2s, 350ms or 25f."
        raise ValueError(f"{text[:40]!r} is not a duration. {remedy}")
    unit = match[2].lower()
    return Duration(Fraction(match[1]) / (1000 if unit == "ms" else 1), unit == "f")


class ZoomLevel(NamedTuple):
    token: Token
    factor: float | None  # None means the zoom at which the whole level fits.


class Centre(NamedTuple):
    x: float
    y: float


Target = Point | Centre | Token  # The view's corner, its centre, or a name.


class WordCursor:
    """A cursor over one line. It is true while the command that it is in has more words."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.at = tokens, 0
        self._bare_name: Token | None = None
        self._command_at = 0

    def __bool__(self) -> bool:
        return self.at < len(self.tokens) and not self._ahead().startswith((";", "#"))

    def _ahead(self) -> str:
        return self.tokens[self.at].keyword if self.at < len(self.tokens) else ""

    @property
    def last(self) -> Token:
        return self.tokens[self.at - 1]

    @property
    def taken(self) -> list[Token]:
        """The words of the present command so far."""
        return self.tokens[self._command_at : self.at]

    def commands(self) -> Iterator[Token]:
        """Yield each command's first word, and skip any words that the caller leaves."""
        while True:
            if self:
                self._command_at = self.at
                yield self.take("")
                self.rest()
            if self._ahead() != ";":
                return
            self.at += 1

    def take(self, expected: str) -> Token:
        """Take the next word. If there is none, the mistake says what was `expected`."""
        if not self:
            last = self.last
            gap = last._replace(column=last.column + last.width, width=1)
            raise Mistake(gap, f"expected {expected} after {last.text[:40]!r}.")
        self.at += 1
        return self.last

    def sees(self, *keywords: str) -> bool:
        """Return whether the next word is one of these, without taking it."""
        return self._ahead() in keywords

    def skip(self, *keywords: str) -> str:
        """Take the next word if it is one of these, and return it."""
        if self and self.tokens[self.at].keyword in keywords:
            return self.take("").keyword
        return ""

    def rest(self) -> list[Token]:
        rest = []
        while self:
            rest.append(self.take(""))
        return rest

    def colour_word(self, what: str) -> Token:
        """Take a colour's word. Here a # starts a colour, even a mistyped one, unless alone."""
        if not self._ahead().startswith("#") or self._ahead() == "#":
            return self.name(what)
        self.at += 1
        return self.last

    def more_colours(self) -> list[Token]:
        """Take the remaining words. A # starts a comment unless it looks like a colour."""
        found = []
        while self or HEX_COLOUR.fullmatch(self._ahead()) or re.match(r"#\w*\d", self._ahead()):
            self.at += 1
            found.append(self.last)
        return found

    def colour(self) -> int:
        token = self.colour_word("a colour, such as #4060ff,")
        try:
            return parse_colour(token.text)
        except ValueError as error:
            raise Mistake(token, str(error)) from error

    def finish(self) -> None:
        """Raise a Mistake if the command has words left."""
        if self:
            token = self.take("")
            remedy = "Separate commands with ; and put names with spaces in quotes."
            raise Mistake(token, f"unexpected {token.text[:40]!r}. {remedy}")

    def cause_of(self, mistake: Mistake) -> Mistake:
        """Return the mistake, or the false quote earlier in its command that led to it."""
        for token in self.taken:
            is_closed = len(token.text) > 1 and token.text.endswith(_CLOSING_MARKS)
            if (advice := quote_advice(token)) and (token == mistake.token or not is_closed):
                return Mistake(token, advice)
        return mistake

    def keyword(self, what: str, choices: Collection[str]) -> str:
        token = self.take(" or ".join(map(repr, choices)))
        if token.keyword not in choices:
            raise Mistake(
                token, f"{token.text[:40]!r} is not {what}. {suggest(token.text, choices)}"
            )
        return token.keyword

    def number(self, what: str, example: str, *, least: Fraction | int | None = None) -> Fraction:
        token = self.take(f"{what}, such as {example},")
        text = token.keyword.removesuffix("px")
        if not _NUMBER.fullmatch(text):
            raise Mistake(
                token, f"{token.text[:40]!r} is not {what}. Write a number such as {example}."
            )
        if self.skip(","):
            raise Mistake(token, f"{what} is one number. Write decimals with a point, as in 1.5.")
        if least is not None and Fraction(text) < least:
            raise Mistake(token, f"{what} must be at least {float(least):g}.")
        return Fraction(text)

    def duration(self) -> Duration:
        token = self.take("a duration, such as 2s,")
        if _NUMBER.fullmatch(token.keyword) and self.sees(","):
            raise Mistake(
                token, "a duration is one number. Write decimals with a point, as in 1.5s."
            )
        try:
            return parse_duration(token.text + self.skip("s", "ms", "f"))
        except ValueError as error:
            raise Mistake(token, str(error)) from error

    def name(self, what: str) -> Token:
        token = self.take(what)
        if not token.quoted and token.text[0] in "\"'\u201c\u2018":
            raise Mistake(token, "this quote is never closed. Add the closing one.")
        self._bare_name = None if token.quoted else token
        return token

    def target(self) -> Target:
        first = self.name("a position, such as 640,0, or a name")
        if first.keyword in ("centre", "center") and _NUMBER.fullmatch(self._ahead()):
            return Centre(*self._position(self.take("")))
        if not _NUMBER.fullmatch(first.keyword):
            return first
        return self._position(first)

    def _position(self, first: Token) -> Point:
        if not self.skip(","):
            raise Mistake(first, "a position has two numbers and a comma, as in 640,0.")
        return float(first.text), float(self.number("a y position", "0"))

    def zoom(self) -> ZoomLevel:
        if self.skip("fit"):
            return ZoomLevel(self.last, None)
        if _NUMBER.fullmatch(bare := self._ahead().removesuffix("x")):  # As in 2x.
            self.tokens[self.at] = self.tokens[self.at]._replace(text=bare)
        factor = self.number("a zoom", "2, 0.5 or 'fit'")
        if factor <= 0:
            raise Mistake(
                self.last,
                "a zoom must be above 0. 1 is the usual view, and 0.5 shows twice as much.",
            )
        if factor > ZOOM.most:
            raise Mistake(self.last, ZOOM.complaint(float(factor)))
        return ZoomLevel(self.last, float(factor))

    def pace(
        self,
        options: Collection[str] = ("speed", "in", "ease"),
        duration: Duration | None = None,
        *,
        until: str = ";",
    ) -> Pace:
        return self.pace_and_zoom(options, duration, until=until)[0]

    def pace_and_zoom(
        self, options: Collection[str], duration: Duration | None = None, *, until: str = ";"
    ) -> tuple[Pace, ZoomLevel | None]:
        """Read the options that close a move, in any order."""
        pace = Pace(duration=duration)
        zoom = None
        seen = set()
        while self and not self.sees(until):
            token, last = self.tokens[self.at], self.last
            if last is self._bare_name and not get_close_matches(
                token.keyword, options, cutoff=0.8
            ):
                self.finish()  # Most likely the rest of a name with spaces.
            option = self.keyword("an option here", options)
            if option in ("speed", "in") and (pace.speed or pace.duration):
                raise Mistake(token, "give one 'speed' or one 'in', not both or two.")
            if option in seen:
                raise Mistake(token, f"give at most one {option!r}.")
            seen.add(option)
            if option == "speed":
                pace = pace._replace(speed=self.number("a speed", "2", least=Fraction(1, 1000)))
            elif option == "in":
                pace = pace._replace(duration=self.duration())
            elif option == "zoom":
                zoom = self.zoom()
            else:
                pace = pace._replace(ease=self.keyword("an ease", EASES))
        return pace, zoom
