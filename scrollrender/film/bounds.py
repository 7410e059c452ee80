"""The rectangle of a level that a shot shows: the editor's, or the box around its art."""

from dataclasses import replace

from scrollrender.film.layers import bounds_choice, shown_layers
from scrollrender.levels.model import Level
from scrollrender.levels.visible_art import art_box
from scrollrender.messages.notices import muted
from scrollrender.settings.limits import LEVEL_SIDE
from scrollrender.settings.options import Settings


def with_chosen_bounds(level: Level, settings: Settings) -> Level:
    """Return the level with the bounds that the settings ask for. A blank one keeps its own."""
    if bounds_choice(level, settings) == "map":
        return level
    with muted():  # Making the shot gives these notices.
        layers = shown_layers(level, replace(settings, whole=False))  # This keeps their parallax.
    if not (bounds := art_box(layers)):
        return level
    LEVEL_SIDE.check(max(bounds.width, bounds.height), level.file)
    return replace(level, bounds=bounds)
