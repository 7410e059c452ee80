"""Names in --show-layer, --hide-layer and --parallax that match no layer."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from scrollrender.levels.model import Level
from scrollrender.levels.names import names_of
from scrollrender.messages.wording import suggest
from scrollrender.script.parsed import Script
from scrollrender.script.tokens import Mistake, Token, tokenise
from scrollrender.settings.options import Settings

NAMING_SETTINGS = ("show_layer", "hide_layer", "parallax")


class LayerNames(NamedTuple):
    """The names that a level has, and those that its settings ask for."""

    file: Path
    known: tuple[str, ...]
    wanted: tuple[str, ...]


def layer_names(level: Level, settings: Settings) -> LayerNames:
    drawn = (name for layer in level.layers for name in names_of(layer.style))
    known = tuple(dict.fromkeys([*drawn, *level.editor_layer_names]))
    wanted = *settings.show_layer, *settings.hide_layer, *(one.layer for one in settings.parallax)
    return LayerNames(level.file, known, wanted)


def unmatched(levels: Iterable[LayerNames]) -> dict[str, str]:
    """Return each wanted name that none of the levels has, with the sentences that say so."""
    levels = list(levels)
    known = {name.casefold(): name for level in levels for name in level.known}
    wanted = dict.fromkeys(name for level in levels for name in level.wanted)
    problem = "there is no layer" if len(levels) == 1 else "no level has a layer"
    return {
        name: f"{problem} {name!r}. {suggest(name, known.values())}"
        for name in wanted
        if name.casefold() not in known
    }


def naming_word(script: Script, name: str) -> Token | None:
    """Return the word with which the script's `set` names this layer, if it does."""
    for number, line in enumerate(script.lines, 1):
        with suppress(Mistake):  # The parser has reported it.
            for setting, value in pairwise(tokenise(line, number)):
                if setting.keyword.replace("-", "_") in NAMING_SETTINGS and value.text == name:
                    return value
    return None
