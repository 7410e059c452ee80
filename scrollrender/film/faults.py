"""What becomes of art that a level names, and that is missing or damaged."""

from collections.abc import Sequence
from dataclasses import replace

from scrollrender.levels.model import Layer, Level
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.settings.options import Settings

MOST_NOTICES = 5  # For each layer.


def fault_notices(layers: Sequence[Layer], settings: Settings) -> list[str]:
    """Return notices for the faults that these layers may skip. Any other is an error."""
    notices = []
    for layer in layers:
        faults = list(dict.fromkeys(layer.faults))
        for fault in faults:
            if fault.absence is None:
                raise ScrollRenderError(fault.message)
            if settings.missing != "skip":
                raise ScrollRenderError(
                    f"{fault.message} To render without it, use --missing skip."
                )
        notices += [f"{fault.absence}. It is left out." for fault in faults[:MOST_NOTICES]]
        if more := faults[MOST_NOTICES:]:
            notices.append(f"layer {layer.style.name!r} lacks {len(more):,} more, also left out.")
    return notices


def with_faults_settled(level: Level, settings: Settings) -> Level:
    """Raise or note a loaded level's faults. A hidden layer's wait until it is shown."""
    layers = [
        replace(layer, faults=(), notices=(*layer.notices, *fault_notices([layer], settings)))
        if layer.style.visible
        else layer
        for layer in level.layers
    ]
    return replace(level, layers=layers)
