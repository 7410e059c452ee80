"""What every command of a script has to provide."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

from scrollrender.script.director import Director
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import WordCursor

PLACE, ROUTE, OBJECT = "place", "polyline", "tile object or light"


NEW_OR_PLACE = "actor"  # This name need not be in the level.


class NameUse(NamedTuple):
    token: Token
    role: str  # What the token must name: PLACE, ROUTE or OBJECT.


@dataclass(frozen=True)
class Command(ABC):
    """One command of a script, which parses and performs itself. Subclasses are in `commands/`."""

    word: Token  # The command's first word, which messages point to.

    sets_opening: ClassVar[bool] = False  # Whether the command can set frame 0's camera.
    repeatable: ClassVar[bool] = True
    is_path: ClassVar[bool] = True  # A script with no such command leaves its path to the tool.

    @classmethod
    @abstractmethod
    def parse(cls, word: Token, words: WordCursor) -> Self: ...

    @abstractmethod
    def perform(self, director: Director) -> None: ...

    def declare(self, director: Director, commands: "Iterable[Command]") -> None:  # noqa: B027
        """Do what must hold from frame 0, before any of the shot's `commands` is performed."""

    def dresses(self) -> Iterable[Token]:
        """Return the names that it gives a picture to."""
        return ()

    def files(self) -> Iterable[Token]:
        """Return the words that name files."""
        return ()

    def parts(self) -> "Iterable[Command]":
        """Return this command and all the commands inside it."""
        return [self]

    def names(self) -> Iterable[NameUse]:
        """Return the names that the command looks up in the level."""
        return ()

    @property
    def takes_time(self) -> bool:
        """Whether the command may add frames, after which it is too late for `start`."""
        return True

    def order_mistakes(self, begun: bool) -> Iterable[Mistake]:
        """Return any mistakes of order. `begun` says whether an earlier command takes time."""
        return ()
