"""The switches for a shot's layers, and the `set` commands that they stand for."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

from scrollrender.film.layers import chosen_layers
from scrollrender.film.model import Film
from scrollrender.levels.model import Layer, Level
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import muted
from scrollrender.preview.script_lines import (
    name_words,
    parsed,
    with_commands_after,
    without,
)
from scrollrender.script.parsed import Statement
from scrollrender.settings.options import Settings


def layer_switches(level: Level, settings: Settings) -> dict[str, bool]:
    """Return whether each layer is shown, by a name that a script can use, from front to back."""
    paths = {layer: _path(layer) for layer in level.layers if layer.style.name}
    uses = Counter(name for name, _ in {(layer.style.name, path) for layer, path in paths.items()})
    with muted():
        shown = set(chosen_layers(level, settings))
    switches: dict[str, bool] = {}
    for layer, path in reversed(paths.items()):
        if name_words(name := layer.style.name if uses[layer.style.name] == 1 else path):
            switches[name] = switches.get(name, False) or layer in shown
    return switches


def with_layer_switched(text: str, film: Film, shot: int, name: str, *, is_on: bool) -> str:
    """Return the text with the fewest settings in this shot that switch one layer, and no other."""
    level, settings = film.shelf.level(film.shots[shot].level_key), film.shots[shot].settings
    inherited = film.script.settings if film.script.shots else {}

    def shown_with(asked_for: Collection[str]) -> list[str]:
        show = (*inherited.get("show_layer", ()), *asked_for)
        chosen = replace(settings, show_layer=show, hide_layer=inherited.get("hide_layer", ()))
        return _on(layer_switches(level, chosen))

    wanted = _on(layer_switches(level, settings) | {name: is_on})
    # `show-layer` brings out a hidden layer, but then shows no layer that it does not name.
    show = [] if set(wanted) <= set(shown_with(())) else wanted
    hide = [one for one in shown_with(show) if one not in wanted]
    needed = [*(("show-layer", one) for one in show), *(("hide-layer", one) for one in hide)]

    script = parsed(text)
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


def check_switched(film: Film, shot: int, name: str, *, is_on: bool) -> None:
    film_shot = film.shots[shot]
    if layer_switches(film.shelf.level(film_shot.level_key), film_shot.settings).get(name) != is_on:
        raise ScrollRenderError(
            f"Nothing was changed: a flag, a background or a 'set' before the first shot "
            f"decides whether {name!r} shows."
        )


def _on(switches: dict[str, bool]) -> list[str]:
    return [name for name, is_on in switches.items() if is_on]


def _path(layer: Layer) -> str:
    """Return the layer's path through its groups. In a world, that leaves out its level."""
    style = layer.style
    return "/".join([*(style.groups if style.member is None else style.groups[1:]), style.name])


def _layer_set(statement: Statement) -> tuple[str, str] | None:
    """Return the setting and the layer's name, if the statement shows or hides one."""
    setting = statement.words[1].keyword if statement.keyword == "set" else ""
    setting = setting.removeprefix("--").replace("_", "-")
    return (setting, statement.words[2].text) if setting in ("show-layer", "hide-layer") else None
