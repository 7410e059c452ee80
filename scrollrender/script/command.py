"""What every command of a script has to provide."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from scrollrender.script.director import Director
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import WordCursor

PLACE, ROUTE, OBJECT = "place", "polyline", "tile object or light"


class NameUse(NamedTuple):
    token: Token
    role: str  # What it must name.


@dataclass(frozen=True)
class Command(ABC):
    """All that there is to say about one command. Its kinds are in `commands/`."""

    word: Token  # Its first, for messages.

    places_camera: ClassVar[bool] = False  # Before any frame, it says where frame 0 is.
    repeatable: ClassVar[bool] = True

    @classmethod
    @abstractmethod
    def parse(cls, word: Token, words: WordCursor) -> Self: ...

    @abstractmethod
    def perform(self, director: Director) -> None: ...

    def parts(self) -> "Iterable[Command]":
        """Itself, and the commands in it."""
        return [self]

    def names(self) -> Iterable[NameUse]:
        """What it needs of the level."""
        return ()

    @property
    def takes_time(self) -> bool:
        """Whether it may add frames, after which it is too late for `start`."""
        return True

    def order_mistakes(self, begun: bool) -> Iterable[Mistake]:
        """What is wrong with its place, given whether anything that takes time came before."""
        return ()
