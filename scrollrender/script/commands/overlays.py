"""The commands that lay a title or an image over the picture."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from scrollrender.pixels.colours import WHITE
from scrollrender.script.command import Command
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.overlay_request import POSITIONS, ImageFile, OverlayRequest, TitleText
from scrollrender.script.text import ScriptText
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import WordCursor
from scrollrender.settings.limits import VIDEO_SIDE
from scrollrender.shot.pace import Duration

NO_FADE = Duration(Fraction(0))


@dataclass(frozen=True)
class ShowOverlay(Command):
    subject: Token  # The text, or the file's name.
    duration: Duration | None  # None is the whole film.
    position: str
    fade: Duration | None
    size: int | None

    is_path = False

    @abstractmethod
    def content(self, script: ScriptText) -> TitleText | ImageFile: ...

    def request(self, script: ScriptText, frames: range) -> OverlayRequest:
        content, always = self.content(script), self.duration is None
        return OverlayRequest(self.subject, content, frames, self.position, self.fade, always)

    @property
    def takes_time(self) -> bool:
        return False

    def perform(self, director: Director) -> None:
        frames = range(director.count, director.count + director.frames_in(self.duration))
        appears_at_once = self.fade is not None and self.fade.frames(director.fps) == 0
        if appears_at_once and frames and frames.start == 1:
            frames = range(frames.stop)  # No command adds a shot's first frame, which is its cover.
        director.add_overlay(self.request(director.script, frames))


def _options(words: WordCursor, readers: Mapping[str, Callable[[], Any]]) -> dict[str, Any]:
    """Read an overlay's options, in any order. Only `for` or `always` is required."""

    def position() -> str:
        return "centre" if words.skip("center") else words.keyword("a place", POSITIONS)

    def fade() -> Duration:
        if not words.skip("0"):
            return words.duration()
        if words.sees(","):
            raise Mistake(words.last, "write decimals with a point, as in 0.5s.")
        words.skip("s", "ms", "f")  # Zero needs no unit.
        return NO_FADE

    def size() -> int:
        number = words.number("a size", "4", least=1)
        if number.denominator != 1 or number > VIDEO_SIDE.most:
            raise Mistake(words.last, "a size is a small whole number, such as 4.")
        return int(number)

    times = {"for": words.duration, "always": lambda: None}
    readers = {**times, "at": position, "fade": fade, "size": size, **readers}
    found: dict[str, Any] = {}
    if words and not (words.last.quoted or words.sees(*readers, "color")):
        words.finish()  # Most likely the rest of a text with spaces.
    while words or found.keys().isdisjoint(times):
        spelt_color = "colour" in readers and words.skip("color")
        choices = readers if words else times
        option = "colour" if spelt_color else words.keyword("an option here", choices)
        if option in found:
            raise Mistake(words.last, f"give at most one {option!r}.")
        if option in times and not found.keys().isdisjoint(times):
            raise Mistake(words.last, "give 'for' or 'always', not both.")
        found[option] = readers[option]()
    # An overlay that is always on must not blink where the film loops.
    usual_fade = NO_FADE if "always" in found else None
    return {"for": None, "at": "centre", "fade": usual_fade, "size": None} | found


@command("title")
@dataclass(frozen=True)
class ShowTitle(ShowOverlay):
    colour: int

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        text = words.name("a text in quotes")
        given = _options(words, {"colour": words.colour})
        colour = given.get("colour", WHITE)
        return cls(word, text, given["for"], given["at"], given["fade"], given["size"], colour)

    def content(self, script: ScriptText) -> TitleText:
        return TitleText(self.subject.text, self.colour, self.size)


@command("image")
class ShowImage(ShowOverlay):
    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        name, given = words.name("a picture's file"), _options(words, {})
        return cls(word, name, given["for"], given["at"], given["fade"], given["size"])

    def files(self) -> Iterable[Token]:
        return [self.subject]

    def content(self, script: ScriptText) -> ImageFile:
        return ImageFile(script.file_named(self.subject), self.size)


def lacks_path(commands: Sequence[Command]) -> bool:
    """Return whether the commands only bring in overlays and actors, and so make no frames."""
    return not any(one.is_path for one in commands)
