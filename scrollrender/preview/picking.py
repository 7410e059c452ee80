"""Which level is previewed, and which file its script is saved in."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from scrollrender.film.opening import usual_script
from scrollrender.levels.load import check_level_file
from scrollrender.levels.readers import level_names
from scrollrender.levels.sources import Sources, as_spelt_on_disk
from scrollrender.messages.errors import ScrollRenderError, UsageError
from scrollrender.messages.notices import notice
from scrollrender.preview.job import PreviewJob
from scrollrender.script.beside import WHOLE_WORLD, is_film, on_disk, own_script, script_beside
from scrollrender.script.parser import read_script


def preview_job(file: Path, script: Path | None, flags: Mapping[str, Any]) -> PreviewJob:
    """Check the level or film, and return the job that the page opens with."""
    sources = Sources()
    if is_film(file) and file.parent.is_dir() and not on_disk(file):
        notice(f"{file}: this is a new film. Saving it in the page creates the file.")
    else:
        check_level_file(file, sources)  # Any other fault can be mended while the page is open.
    if is_film(file):
        if script:
            raise UsageError(f"{file}: a film is its own script. Leave out -p.")
        return PreviewJob(file, as_spelt_on_disk(file), flags)
    if script:
        return PreviewJob(file, as_spelt_on_disk(script), flags)
    names: list[str] = []
    with suppress(ScrollRenderError):
        script, names = usual_script(file, flags, sources), level_names(file, sources)
        if len(names) > 1:
            return _first_pick(file, script, flags, sources)
    return PreviewJob(file, as_spelt_on_disk(script or own_script(file, *names[:1])), flags)


def picks(first: PreviewJob) -> list[str]:
    """Return the levels of the job's project, and then its world, as its file lists them now."""
    if not first.pick:
        return []
    with suppress(ScrollRenderError):
        return list(dict.fromkeys([*level_names(first.file, Sources()), first.pick, WHOLE_WORLD]))
    return [first.pick]


def picked_job(file: Path, flags: Mapping[str, Any], pick: str) -> PreviewJob:
    """Return the job for one level of a project, or its world, with a script of its own."""
    picked = {"world": True} if pick == WHOLE_WORLD else {"level": pick, "world": None}
    found, shared = script_beside(file, pick), script_beside(file)
    if not found or found == shared:
        found = own_script(file, pick)
    return PreviewJob(file, found, {**flags, **picked}, pick, shared)


def _first_pick(
    file: Path, script: Path | None, flags: Mapping[str, Any], sources: Sources
) -> PreviewJob:
    """Return the job for the level that `render` would show."""

    def pick_of(settings: Mapping[str, Any]) -> str | None:
        if settings.get("world"):
            return WHOLE_WORLD
        return level_names(file, sources, settings["level"])[0] if settings.get("level") else None

    pick = pick_of(flags)
    if (
        script
        and (named := pick_of(read_script(script, sources).settings))
        and pick in (None, named)
    ):
        return picked_job(file, flags, named)._replace(script_file=script)
    return picked_job(file, flags, pick or level_names(file, sources)[0])
