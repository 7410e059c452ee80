"""Reading the art that a script names: its actors' costumes, its images and its font."""

from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from scrollrender.film.findings import Findings
from scrollrender.levels.costume import Costume
from scrollrender.levels.sources import Sources
from scrollrender.messages.notices import notice
from scrollrender.pixels.geometry import Size
from scrollrender.script.commands.actors import DeclareActor
from scrollrender.script.commands.overlays import ShowOverlay
from scrollrender.script.parsed import Script
from scrollrender.script.tokens import Token
from scrollrender.settings.options import Settings

if TYPE_CHECKING:
    from scrollrender.overlays.fonts import Font
    from scrollrender.overlays.painting import Overlay


class ScriptArt:
    """It reads each costume and font once, however many shots use it."""

    def __init__(self, sources: Sources, findings: Findings, font_word: Token | None) -> None:
        """`font_word` is where the script names the font, unless a flag does."""
        self._sources, self._findings = sources, findings
        self._costume = cache(partial(_read_costume, sources))
        self._font = cache(partial(_read_font, sources, findings, font_word))

    def with_costumes(self, script: Script, settings: Settings) -> Script:
        """Read the art of the script's actors. If any cannot be read, no command is left to run."""
        costumes, commands = {}, list(script.commands)
        for one in script.commands:
            if isinstance(one, DeclareActor):
                with self._findings.gathering(one.file):
                    costumes[one.file] = self._costume(
                        script.file_named(one.file), one.grid, settings.art
                    )
                if one.file not in costumes:  # Every line that names it would be a mistake too.
                    commands = []
        return replace(script, commands=commands, costumes=costumes)

    def overlays_in(self, script: Script, settings: Settings) -> "dict[Token, Overlay]":
        """Read the script's overlays, by their words. Their frames are not known yet."""
        parts = (part for command in script.commands for part in command.parts())
        requests = [one.request(script, range(0)) for one in parts if isinstance(one, ShowOverlay)]
        if not requests:
            return {}
        from scrollrender.overlays.painting import make_overlay

        overlays, font = {}, self._font(settings.font)
        for request in requests:
            with self._findings.gathering(request.word):
                overlays[request.word] = make_overlay(
                    request, font, self._sources, script.cite(request.word)
                )
                _give_notices(self._sources)
        return overlays


def _read_costume(
    sources: Sources, file: Path, grid: Size | None, art: tuple[Path, ...]
) -> Costume:
    from scrollrender.levels.costume_files import read_costume
    from scrollrender.levels.images import Images

    costume = read_costume(file, Images(sources, art), grid)
    _give_notices(sources)
    return costume


def _read_font(
    sources: Sources, findings: Findings, word: Token | None, file: Path | None
) -> "Font":
    from scrollrender.overlays.fonts import read_font

    with findings.gathering(word):
        return read_font(file, sources)
    return read_font(None, sources)  # It stands in, so that other mistakes are found.


def _give_notices(sources: Sources) -> None:
    """Give the notices about the files just read, which the next level must not inherit."""
    while sources.notices:
        notice(sources.notices.pop(0))
