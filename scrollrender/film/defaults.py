"""What the tool chooses when neither a flag nor a script says."""

from collections.abc import Sequence

from scrollrender.output.formats import Format
from scrollrender.pixels.geometry import Size
from scrollrender.script.command import Command
from scrollrender.script.commands.overlays import lacks_path
from scrollrender.settings.options import Settings


def default_path(
    commands: Sequence[Command], settings: Settings, *, has_script: bool, in_film: bool = False
) -> str | None:
    """Return the command that is to follow these, if they leave the camera's path to the tool."""
    if settings.whole or not lacks_path(commands):
        return None
    if settings.preset or in_film:
        return "showcase"
    # A script of settings alone is a still.
    return "tour" if commands or not has_script else None


def output_scale(settings: Settings, output_format: Format, picture: Size) -> int:
    """Return how many times to enlarge a picture of this size, which no setting has fixed."""
    return settings.scale or output_format.default_scale(picture)
