"""Hints about options that people may not know."""

from typing import TYPE_CHECKING

from scrollrender.messages.notices import notice

if TYPE_CHECKING:
    from scrollrender.film.model import Film


def other_levels(film: "Film") -> list[str]:
    """Return the names of all levels in the film's file, if it has more than one."""
    from scrollrender.levels.readers import level_names
    from scrollrender.levels.sources import Sources

    names = level_names(film.file, Sources())
    return names if len(names) > 1 else []


def mention_other_levels(film: "Film") -> None:
    if not (film.script.shots or film.settings.level or film.settings.world) and (
        names := other_levels(film)
    ):
        notice(
            f"{film.file}: this is {names[0]!r}, the first of {len(names)} levels. "
            "Pick another with --level, or all with --world. The info command lists them."
        )
