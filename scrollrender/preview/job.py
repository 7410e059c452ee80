"""What is being previewed, and how a text of its script becomes a film."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.film.defaults import Use, automatic_settings
from scrollrender.film.model import Film
from scrollrender.film.opening import open_film, usual_script
from scrollrender.film.shelf import Shelf
from scrollrender.levels.load import check_level_file
from scrollrender.levels.readers import level_names
from scrollrender.levels.sources import Sources, as_spelt_on_disk
from scrollrender.messages.errors import ScrollRenderError, UsageError
from scrollrender.messages.notices import muted
from scrollrender.output.formats import MP4, Format
from scrollrender.script.beside import is_film
from scrollrender.settings.options import parse_settings


class PreviewJob(NamedTuple):
    file: Path  # A level or a film.
    script_file: Path  # Where the script is, or is to be saved.
    flags: Mapping[str, Any]

    def sources(self, text: str) -> Sources:
        """Return sources in which `text` stands in for the script's file."""
        sources = Sources()
        sources.contents[self.script_file] = text.encode(errors="replace")
        return sources

    def open(
        self,
        sources: Sources,
        shelf: Shelf | None = None,
        *,
        output_format: Format = MP4,
        silent: bool = False,
    ) -> Film:
        script = None if is_film(self.file) else self.script_file
        return open_film(
            self.file,
            script,
            self.flags,
            sources=sources,
            shelf=shelf,
            output_format=output_format,
            silent=silent,
        )


def preview_job(file: Path, script: Path | None, flags: Mapping[str, Any]) -> PreviewJob:
    """Check the level or film, and choose the file that its script is saved in."""
    sources = Sources()
    check_level_file(file, sources)  # Any other fault can be mended while the page is open.
    if is_film(file):
        if script:
            raise UsageError(f"{file}: a film is its own script. Leave out -p.")
        return PreviewJob(file, as_spelt_on_disk(file), flags)
    name = file.stem
    with suppress(ScrollRenderError):
        script = script or usual_script(file, flags, sources)
        names = [] if flags.get("world") else level_names(file, sources, flags.get("level"))
        name = ".".join([file.stem, *(one.replace("/", ".") for one in names[:1])])
    return PreviewJob(file, as_spelt_on_disk(script or file.with_name(f"{name}.scroll")), flags)


def starting_text(job: PreviewJob) -> str:
    """Return the first text for a level with no script: its showcase, as commands to edit."""
    preset = automatic_settings(parse_settings(job.flags), Use.POSTING, MP4).get("preset")
    preset = preset or job.flags.get("preset")
    text = f"set preset {preset}\nshowcase" if preset else "showcase"
    with muted(), suppress(ScrollRenderError):
        text = job.open(job.sources(text), silent=True).plain_script()
    return text + "\n"
