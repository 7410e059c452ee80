"""The switches for a shot's layers, and the `set` commands that they stand for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from scrollrender.film.layers import chosen_layers
from scrollrender.film.model import Film
from scrollrender.levels.model import Layer, Level
from scrollrender.levels.names import folded, path_in_level
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import muted
from scrollrender.preview.script_lines import (
    name_words,
    parsed,
    with_commands_after,
    without,
)
from scrollrender.script.parsed import Script, Statement
from scrollrender.settings.options import Settings


class LayerSwitch(NamedTuple):
    name: str  # A layer's or a group's, as a script can use it.
    is_on: bool  # A group is on if any of its layers is.
    is_in_group: bool = False


def layer_switches(level: Level, settings: Settings) -> list[LayerSwitch]:
    """Return a switch for each layer from front to back, and one above each outermost group."""
    shown, groups = _shown(level, settings), _groups(level)
    group_of = {name: group for group, names in groups.items() for name in names}
    switches: dict[str, LayerSwitch] = {}
    for name in _names(level).values():
        if group := group_of.get(name):
            switches.setdefault(group, LayerSwitch(group, not set(shown).isdisjoint(groups[group])))
        switches.setdefault(name, LayerSwitch(name, name in shown, is_in_group=bool(group)))
    return list(switches.values())


def with_layer_switched(text: str, film: Film, shot: int, name: str, *, is_on: bool) -> str:
    """Return the text with settings in this shot that switch one layer or group, and no other."""
    level, settings = film.shelf.level(film.shots[shot].level_key), film.shots[shot].settings
    inherited, groups = film.script.settings if film.script.shots else {}, _groups(level)

    def shown_with(asked_for: Collection[str]) -> list[str]:
        show = (*inherited.get("show_layer", ()), *asked_for)
        chosen = replace(settings, show_layer=show, hide_layer=inherited.get("hide_layer", ()))
        return _shown(level, chosen)

    switched = groups.get(name, [name])
    wanted = [one for one in _shown(level, settings) if one not in switched]
    wanted += switched if is_on else []
    # `show-layer` brings out a hidden layer, but then shows no layer that it does not name.
    show = [] if set(wanted) <= set(shown_with(())) else wanted
    hide = [one for one in shown_with(show) if one not in wanted]
    for group, names in groups.items():
        if set(names) <= set(hide):
            hide = [*(one for one in hide if one not in names), group]
    needed = [*(("show-layer", one) for one in show), *(("hide-layer", one) for one in hide)]
    return _with_layer_sets(parsed(text), shot, needed)


def check_switched(film: Film, shot: int, name: str, *, is_on: bool) -> None:
    level, settings = film.shelf.level(film.shots[shot].level_key), film.shots[shot].settings
    if (name, is_on) not in (one[:2] for one in layer_switches(level, settings)):
        raise ScrollRenderError(
            "Nothing was changed: a flag, a background or a 'set' before the first shot "
            f"decides whether {name!r} shows."
        )


def _with_layer_sets(script: Script, shot: int, needed: Sequence[tuple[str, str]]) -> str:
    """Return the text with just these layer settings in the shot. Those that it has stay put."""
    written = [(one, found) for one in script.statements_of(shot) if (found := _layer_set(one))]
    script = parsed(without(script, [one for one, found in written if found not in needed]))
    kept = {found for _, found in written}
    added = [
        f"set {setting} {name_words(one)}" for setting, one in needed if (setting, one) not in kept
    ]
    opening = list(
        takewhile(lambda one: one.keyword in ("shot", "set"), script.statements_of(shot))
    )
    return with_commands_after(script, opening[-1] if opening else None, added)


def _names(level: Level) -> dict[Layer, str]:
    """Return each layer's name from front to back, or its path if another layer has that name."""
    paths = {
        layer: path_in_level(layer.style) for layer in reversed(level.layers) if layer.style.name
    }
    uses = Counter(path[-1] for path in set(paths.values()))
    names = {
        one: path[-1] if uses[path[-1]] == 1 else "/".join(path) for one, path in paths.items()
    }
    return {layer: name for layer, name in names.items() if name_words(name)}


def _groups(level: Level) -> dict[str, list[str]]:
    """Return the layers of each outermost group that has several, and a name of its own."""
    groups: dict[str, dict[str, None]] = defaultdict(dict)
    inner = set()
    for layer, name in _names(level).items():
        outermost, *others = path_in_level(layer.style)
        inner |= folded(others or [outermost])
        groups[outermost][name] = None
    return {
        group: list(names)
        for group, names in groups.items()
        if len(names) > 1 and group.casefold() not in inner and name_words(group)
    }


def _shown(level: Level, settings: Settings) -> list[str]:
    with muted():
        chosen = set(chosen_layers(level, settings))
    return list(dict.fromkeys(name for layer, name in _names(level).items() if layer in chosen))


def _layer_set(statement: Statement) -> tuple[str, str] | None:
    """Return the setting and the layer's name, if the statement shows or hides one."""
    setting = statement.words[1].keyword if statement.keyword == "set" else ""
    setting = setting.removeprefix("--").replace("_", "-")
    return (setting, statement.words[2].text) if setting in ("show-layer", "hide-layer") else None
