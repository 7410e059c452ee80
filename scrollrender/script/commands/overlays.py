"""The commands that lay a title or an image over the picture."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from scrollrender.pixels.colours import WHITE
from scrollrender.script.command import Command
from scrollrender.script.director import Director
from scrollrender.script.grammar import command
from scrollrender.script.overlay_request import POSITIONS, OverlayRequest, TitleText
from scrollrender.script.text import ScriptText
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import WordCursor
from scrollrender.settings.limits import VIDEO_SIDE
from scrollrender.shot.pace import Duration


@dataclass(frozen=True)
class ShowOverlay(Command):
    subject: Token  # The text, or the file's name.
    duration: Duration
    position: str

    is_path = False

    @abstractmethod
    def content(self, script: ScriptText) -> TitleText | Path: ...

    def request(self, script: ScriptText, frames: range) -> OverlayRequest:
        return OverlayRequest(self.subject, self.content(script), frames, self.position)

    @property
    def takes_time(self) -> bool:
        return False

    def perform(self, director: Director) -> None:
        frames = range(director.count, director.count + director.frames_in(self.duration))
        director.add_overlay(self.request(director.script, frames))


def _options(words: WordCursor, readers: Mapping[str, Callable[[], Any]]) -> dict[str, Any]:
    """Read an overlay's options, in any order. Only `for` is required."""

    def position() -> str:
        return "centre" if words.skip("center") else words.keyword("a place", POSITIONS)

    readers = {"for": words.duration, "at": position, **readers}
    found: dict[str, Any] = {}
    if words and not (words.last.quoted or words.sees(*readers, "color")):
        words.finish()  # Most likely the rest of a text with spaces.
    while words or "for" not in found:
        spelt_color = "colour" in readers and words.skip("color")
        choices = readers if words else ["for"]
        option = "colour" if spelt_color else words.keyword("an option here", choices)
        if option in found:
            raise Mistake(words.last, f"give at most one {option!r}.")
        found[option] = readers[option]()
    return {"at": "centre"} | found


@command("title")
@dataclass(frozen=True)
class ShowTitle(ShowOverlay):
    title: TitleText

    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        def size() -> int:
            number = words.number("a size", "4", least=1)
            if number.denominator != 1 or number > VIDEO_SIDE.most:
                raise Mistake(words.last, "a size is a small whole number, such as 4.")
            return int(number)

        text = words.name("a text in quotes")
        given = _options(words, {"colour": words.colour, "size": size})
        title = TitleText(text.text, given.get("colour", WHITE), given.get("size"))
        return cls(word, text, given["for"], given["at"], title)

    def content(self, script: ScriptText) -> TitleText:
        return self.title


@command("image")
class ShowImage(ShowOverlay):
    @classmethod
    def parse(cls, word: Token, words: WordCursor) -> Self:
        name, given = words.name("a picture's file"), _options(words, {})
        return cls(word, name, given["for"], given["at"])

    def content(self, script: ScriptText) -> Path:
        return script.file_named(self.subject)


def lacks_path(commands: Sequence[Command]) -> bool:
    """Return whether the commands only bring in overlays and actors, and so make no frames."""
    return not any(one.is_path for one in commands)
