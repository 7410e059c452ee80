"""What the tool chooses when no flag or script says: the preset, the path and the scale."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any

from scrollrender.output.formats import PNG, Format
from scrollrender.pixels.geometry import Size
from scrollrender.script.command import Command
from scrollrender.script.commands.overlays import lacks_path
from scrollrender.settings.options import Settings
from scrollrender.shot.model import Shot

# Whoever gives one of these has chosen the picture, so no preset is chosen for them.
PICTURE_SETTINGS = ("preset", "size", "view", "scale", "whole")


class Use(Enum):
    """What a film is opened for. It decides the defaults of a level that has no script."""

    FRAMES = auto()  # Plain frames, at the usual size and rate.
    POSTING = auto()  # A file to show to others.
    REVIEW = auto()  # One of a batch's many files.
    COMPARISON = auto()  # It is like a review, whatever the format, and shows the data layers.
    POSTER = auto()  # A picture of the whole level, which needs no path.
    MACHINE = auto()  # The trace or the budget, which are about the Amiga's own screen.

    @property
    def is_one_of_many(self) -> bool:
        """Whether other levels share the settings, and one odd level must not stop the run."""
        return self in (Use.REVIEW, Use.COMPARISON)


def automatic_settings(given: Mapping[str, Any], use: Use, output_format: Format) -> dict[str, Any]:
    """Return the settings that the tool adds to the flags, for a level that has no script."""
    if _is_about_the_machine(given, use) or any(given.get(name) for name in PICTURE_SETTINGS):
        return {}
    if use is Use.COMPARISON or (use is Use.REVIEW and output_format.is_video):
        return {"preset": "review"}
    if use in (Use.POSTING, Use.REVIEW) and output_format.moves:
        return {"preset": "trailer" if output_format.is_video else "gif"}
    return {}


def default_path(
    commands: Sequence[Command],
    settings: Settings,
    given: Mapping[str, Any],
    use: Use,
    output_format: Format,
    *,
    has_script: bool,
) -> str | None:
    """Return the command that is to follow these, if they leave the camera's path to the tool."""
    is_poster = use is Use.POSTER or (use is Use.REVIEW and not output_format.moves)
    if settings.whole or not lacks_path(commands) or (is_poster and not has_script):
        return None
    if settings.preset:
        return "showcase"
    if has_script:
        return "tour" if commands else None  # A script of settings alone is a still.
    return "tour" if _is_about_the_machine(given, use) else "showcase"


def default_shot_path(commands: Sequence[Command], settings: Settings) -> str | None:
    """Return the command that is to follow these in one shot of a film."""
    return "showcase" if lacks_path(commands) and not settings.whole else None


def wants_a_view(given: Mapping[str, Any]) -> bool:
    """Say whether these flags ask for a still of one screen, rather than of the whole level."""
    has_size = any(given.get(name) for name in ("preset", "size", "view"))
    return has_size or _is_about_the_machine(given, Use.FRAMES)


def is_poster_transparent(shot: Shot, output_format: Format) -> bool:
    """Say whether a whole-level picture leaves clear what is empty, as Tiled's export does."""
    settings = shot.settings
    has_backdrop = settings.sky or (settings.background, shot.level.background) != (None, None)
    has_palette = settings.chipset != "none" or settings.shading == "palette"
    return output_format is PNG and not (has_backdrop or has_palette)


def output_scale(settings: Settings, output_format: Format, picture: Size) -> int:
    """Return how many times to enlarge a picture of this size, which no setting has fixed."""
    return settings.scale or output_format.default_scale(picture)


def _is_about_the_machine(given: Mapping[str, Any], use: Use) -> bool:
    return (
        use is Use.MACHINE
        or bool(given.get("xray"))
        or given.get("chipset", "none") != "none"
        or given.get("scroller", "auto") != "auto"
    )
