"""Which command each first word starts."""

from collections.abc import Callable
from typing import TypeVar

from scrollrender.script.command import Command

Kind = TypeVar("Kind", bound=type[Command])

GRAMMAR: dict[str, type[Command]] = {}


def command(*keywords: str) -> Callable[[Kind], Kind]:
    def register(kind: Kind) -> Kind:
        GRAMMAR.update(dict.fromkeys(keywords, kind))
        return kind

    return register
