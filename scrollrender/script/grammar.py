"""The table of commands, by their first word."""

from collections.abc import Callable
from typing import TypeVar

from scrollrender.script.command import Command

Kind = TypeVar("Kind", bound=type[Command])

GRAMMAR: dict[str, type[Command]] = {}


def command(*keywords: str) -> Callable[[Kind], Kind]:
    """Return a class decorator that makes each of these keywords start the command."""

    def add_to_grammar(kind: Kind) -> Kind:
        GRAMMAR.update(dict.fromkeys(keywords, kind))
        return kind

    return add_to_grammar
