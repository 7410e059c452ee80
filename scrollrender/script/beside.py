"""Finding the scroll script that belongs to a level."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from scrollrender.levels.sources import as_spelt_on_disk

# It stands for a level's name in the script of a project's world. No LDtk name has a hyphen.
WHOLE_WORLD = "whole-world"


def is_film(file: Path) -> bool:
    """Return whether a file that is given as a level is a script instead."""
    return file.suffix.lower() == ".scroll"


def on_disk(file: Path) -> Path | None:
    return spelt if (spelt := as_spelt_on_disk(file)).is_file() else None


def own_script(file: Path, level_name: str | None = None) -> Path:
    """Return the name under which a level's script is first looked for, and is best saved."""
    stem = f"{file.stem}.{file_safe(level_name)}" if level_name else file.stem
    return file.parent / f"{stem}.scroll"


def file_safe(level_name: str) -> str:
    """Return a level's name as part of a file's. In a project of several worlds, it has a slash."""
    return level_name.replace("/", ".")


def script_beside(
    file: Path, level_name: str | None = None, find: Callable[[Path], Path | None] = on_disk
) -> Path | None:
    """Return the level's script, such as game.scroll for game.tmx, if there is one.

    A level of a project prefers game.NAME.scroll, and then NAME.scroll.
    """
    candidates = [own_script(file)]
    if level_name:
        bare = file.parent / f"{file_safe(level_name)}.scroll"
        candidates = [own_script(file, level_name), bare, *candidates]
    for candidate in candidates:
        with suppress(OSError, ValueError):  # A level's name may be one that no file can have.
            if script := find(candidate):
                return script
    return None
