"""What is being previewed, and how a text of its script becomes a film."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.film.defaults import Use, automatic_settings
from scrollrender.film.model import Film
from scrollrender.film.opening import open_film
from scrollrender.film.shelf import Shelf
from scrollrender.levels.readers import is_level
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import muted
from scrollrender.output.formats import MP4, Format
from scrollrender.preview.document import read_saved
from scrollrender.preview.script_lines import name_words
from scrollrender.script.beside import WHOLE_WORLD, file_safe, is_film
from scrollrender.script.parser import parse_script
from scrollrender.script.tokens import Mistake
from scrollrender.settings.options import parse_settings

NEW_FILM = """set preset trailer

# A shot's commands go below it.
shot {level}
"""


class PreviewJob(NamedTuple):
    file: Path  # A level or a film.
    script_file: Path  # Where the script is, or is to be saved.
    flags: Mapping[str, Any]
    pick: str = ""  # In a project of several levels, the level's name or WHOLE_WORLD.
    shared_script: Path | None = None  # The script that it uses until it has its own.

    @property
    def name(self) -> str:
        """The name of the files that are exported."""
        return self.file.stem if self.pick in ("", WHOLE_WORLD) else file_safe(self.pick)

    def sources(self, text: str) -> Sources:
        """Return sources in which `text` stands in for the script's file."""
        sources = Sources()
        sources.contents[self.script_file] = text.encode(errors="replace")
        return sources

    def open(
        self, sources: Sources, shelf: Shelf | None = None, *, output_format: Format = MP4
    ) -> Film:
        script = None if is_film(self.file) else self.script_file
        return open_film(
            self.file, script, self.flags, sources=sources, shelf=shelf, output_format=output_format
        )


def starting_text(job: PreviewJob) -> str:
    """Return the first text of a script. A level's is its showcase, as commands to edit."""
    if is_film(job.file):
        return NEW_FILM.format(level=name_words(_level_near(job.file.parent)))
    if job.shared_script and (text := read_saved(job.shared_script).text) is not None:
        return text
    preset = automatic_settings(parse_settings(job.flags), Use.POSTING, MP4).get("preset")
    preset = preset or job.flags.get("preset")
    text = f"set preset {preset}\nshowcase" if preset else "showcase"
    with muted(), suppress(ScrollRenderError):
        text = job.open(job.sources(text)).plain_script()
    return text + "\n"


def _level_near(folder: Path) -> str:
    """Return the name of the first level in the folder, or in one just below it."""
    files = (file for pattern in ("*", "*/*") for file in sorted(folder.glob(pattern)))
    found = next((file for file in files if is_level(file, Sources())), folder / "level.tmx")
    return found.relative_to(folder).as_posix()


def refuse_other_level(job: PreviewJob, text: str) -> None:
    """Raise an error if the script of one of a project's levels asks for another."""
    if job.pick in ("", WHOLE_WORLD):
        return
    script = parse_script(text, str(job.script_file), job.script_file.parent)
    wanted = script.settings.get("level", job.pick).rpartition("/")[2]
    is_other = wanted.casefold() != job.pick.rpartition("/")[2].casefold()
    strays = {"level": is_other, "world": script.settings.get("world", False)}
    problem = (
        f"this script is {job.pick}'s own. Remove this line, and pick from the list at the top "
        "of the page, where each level and the world has a script."
    )
    mistakes = [
        Mistake(one.words[1], problem)
        for one in script.statements
        if one.keyword == "set" and strays.get(one.words[1].keyword)
    ]
    if mistakes:
        raise script.error(mistakes)
