"""Putting a film together, shot by shot."""

import os
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scrollrender.bake.groups import stack_layers
from scrollrender.bake.rules import refuse_objections
from scrollrender.bake.scrolling import check_scrolling
from scrollrender.film.bounds import with_chosen_bounds
from scrollrender.film.cards import card_wait, is_cropped_card
from scrollrender.film.defaults import default_shot_path, output_scale
from scrollrender.film.findings import Findings
from scrollrender.film.layer_names import LayerNames, layer_names, naming_word, unmatched
from scrollrender.film.model import Film, FilmShot, shelved
from scrollrender.film.parallax import with_chosen_parallax
from scrollrender.film.script_art import ScriptArt
from scrollrender.film.shelf import Shelf
from scrollrender.film.sounds import sound_files, timed_sounds
from scrollrender.levels.load import read_level
from scrollrender.levels.model import Level
from scrollrender.levels.readers import READER_SETTINGS
from scrollrender.levels.sources import Sources, as_spelt_on_disk
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.notices import notice
from scrollrender.messages.wording import counted
from scrollrender.output.formats import Format
from scrollrender.script.notes import ScriptNotes
from scrollrender.script.overlay_request import OverlayRequest
from scrollrender.script.parsed import Script, ShotScript, Transition
from scrollrender.script.parser import bare_command
from scrollrender.script.tokens import Token
from scrollrender.settings.limits import FRAMES
from scrollrender.settings.options import SETTINGS, Settings
from scrollrender.shot.framing import enlarged, picture_size
from scrollrender.shot.model import Shot
from scrollrender.shot.sizing import ViewDoesNotFit

if TYPE_CHECKING:
    from scrollrender.overlays.painting import Overlay

SIZE_OF_FIRST = "That size is the first shot's. Choose another with 'set size'."

Shoot = Callable[[Level, Script, Settings], tuple[Shot, ScriptNotes]]


class Assembly:
    """A film that is being put together. `film` ends the work."""

    def __init__(
        self,
        script: Script,
        settings: Settings,
        given: Mapping[str, Any],
        sources: Sources,
        *,
        share_sources: bool,
        shelf: Shelf,
    ) -> None:
        """Unless sources are shared, each level's bytes are let go once it is loaded."""
        self._script, self._settings, self._given = script, settings, given
        self._sources, self._share_sources = sources, share_sources
        self._shelf = shelf
        self._findings = Findings(script)
        font_word = None if "font" in given else script.setting_words.get("font")
        self._art = ScriptArt(sources, self._findings, font_word)
        self._shots: list[FilmShot] = []
        self._overlays: list[Overlay] = []
        self._layer_names: list[LayerNames] = []
        self._files: list[Path] = []

    def add_level(self, level: Level | Path, shoot: Shoot) -> None:
        """Add the only shot of a script that names no level."""
        settings = self._settings
        script = self._art.with_costumes(replace(self._script, mistakes=()), settings)
        overlays = self._art.overlays_in(script, settings)

        def load() -> Level:
            return level if isinstance(level, Level) else read_level(level, self._sources, settings)

        with self._gathering(None):
            if (
                isinstance(level, Level)
                and settings.level
                and settings.level.casefold() != level.name.casefold()
            ):
                notice(
                    f"{script.name}: 'set level' is ignored, as {level.name!r} is loaded already."
                )
            key = None if isinstance(level, Level) else _level_key(level, settings)
            loaded = self._shelf.level(key, load)
            loaded = self._taken_in(loaded, settings)
            self._append(*shoot(loaded, script, settings), key, None, overlays)

    def add_shot(self, part: ShotScript, shoot: Shoot, *, on_hardware: bool) -> None:
        settings, commands = self._settings_for(part), list(part.commands)
        if wait := card_wait(part.file, commands, settings.fps):
            commands.append(wait)
        elif path := default_shot_path(commands, settings):
            commands.append(bare_command(part.word._replace(text=path, quoted=False)))
        script = replace(self._script, commands=commands, mistakes=())
        script = self._art.with_costumes(script, settings)
        overlays = self._art.overlays_in(script, settings)
        if (file := part.file) is None:
            return
        key = _level_key(file, settings)
        sources = self._sources if self._share_sources else Sources()
        if part.commit:
            if not (committed := self._committed(file, part.commit, settings)):
                return
            file, sources = committed
            key = key, sources.snapshot
        with self._gathering(part.word):
            level = self._shelf.level(key, lambda: read_level(file, sources, settings))
            level = self._taken_in(level, settings)
            shot, notes = shoot(level, script, settings)
            if is_cropped_card(shot, commands, {*script.settings, *part.settings, *self._given}):
                shot, notes = shoot(level, script, replace(settings, whole=True, scale=None))
            self._files += sources.contents  # A sprite's other clips are read once it acts.
            if not on_hardware:  # A disk, for one, flattens what the chipset would object to.
                stack = stack_layers(
                    shot.layers, keep_translucent_apart=False, objects_on_top=False
                )
                refuse_objections(shot, stack)
                check_scrolling(shot, stack)
            self._append(shot, notes, key, part.transition, overlays)

    def film(
        self, file: Path, output_format: Format, *, is_one_of_many: bool, silent: bool
    ) -> Film:
        """If the film is one of many, another may have the layers that its levels lack."""
        settings = self._settings
        if not is_one_of_many and len(self._layer_names) >= max(len(self._script.shots), 1):
            self._refuse_unmatched_layers(file)
        if settings.music:
            with self._findings.gathering(self._script.setting_words.get("music")):
                music = self._checked_sound(settings.music, "music", settings.music_from)
                settings = replace(settings, music=music)
        heard = {} if silent else sound_files(self._script, self._findings, self._checked_sound)
        self._findings.raise_if_any()
        for text in dict.fromkeys(
            f"{names.file}: {problem}"
            for names in self._layer_names
            for problem in unmatched([names]).values()
        ):
            notice(text)
        given = frozenset([*self._script.settings, *self._given])
        film = Film(
            file=file,
            script=self._script,
            settings=replace(settings, scale=self._shots[0].settings.scale),
            given=given,
            files=list(dict.fromkeys([*self._files, *self._sources.contents])),
            shots=self._scaled_shots(output_format),
            output_format=output_format,
            shelf=self._shelf,
            layer_names=self._layer_names,
            overlays=() if settings.xray else self._overlays,
            sounds=timed_sounds(self._script, self._shots, heard),
            # Several shots play backwards only if asked to. A preset's loop just cuts to the first.
            comes_back=settings.loop and "loop" in given and len(self._shots) > 1,
        )
        FRAMES.check(len(film), file)
        if settings.xray and self._overlays:
            notice(f"{file}: the x-ray shows no titles or images.")
        elif late := [
            one for one in self._overlays if one.frames.stop > self._shots[-1].frames.stop + 1
        ]:
            notice(f"{late[0].where}: the film ends before this does. Add a 'wait', or shorten it.")
        whole, loop_ms = range(len(film)), film.shots[0].timeline.loop_ms
        overlays = [
            one._replace(frames=whole, loop_ms=loop_ms) if one.always else one
            for one in film.overlays
        ]
        return replace(film, overlays=overlays)

    def _committed(self, file: Path, ref: Token, settings: Settings) -> tuple[Path, Sources] | None:
        """Return the level's name and files at a commit, or note why there are none."""
        from scrollrender.revisions.committed import level_at

        try:
            return level_at(file, ref.text, settings)
        except (ScrollRenderError, OSError) as error:
            self._findings.add(ref, str(error))
            return None

    def _taken_in(self, level: Level, settings: Settings) -> Level:
        """Note the level's files and layers, and return it with the shot's speeds and bounds."""
        self._files += level.files
        self._layer_names.append(layer_names(level, settings))
        return with_chosen_bounds(with_chosen_parallax(level, settings), settings)

    def _refuse_unmatched_layers(self, file: Path) -> None:
        for name, problem in unmatched(self._layer_names).items():
            word = naming_word(self._script, name)
            self._findings.add(word, problem if word else f"{file}: {problem}")

    def _scaled_shots(self, output_format: Format) -> list[FilmShot]:
        """Give every shot its final scale. From here on, nothing chooses one."""
        first, times = self._shots[0], 1
        is_open = not (first.settings.scale or first.settings.size)
        if is_open:
            times = output_scale(first.settings, output_format, first.framing.view)
        # Dissolves and overlays work in the picture's pixels, as does smooth motion.
        is_composed = len(self._shots) > 1 or bool(self._overlays and not self._settings.xray)
        exact = is_composed or (is_open and first.framing.smooth)
        return [
            replace(one, framing=enlarged(one.framing, times, exact=exact)) for one in self._shots
        ]

    @contextmanager
    def _gathering(self, word: Token | None) -> Iterator[None]:
        """Gather a shot's mistakes. A view that does not fit is one at the line that chose it."""
        with self._findings.gathering(word):
            try:
                yield
            except ViewDoesNotFit as error:
                words = self._script.setting_words
                problem = str(error) if self._settings.size else f"{error} {SIZE_OF_FIRST}"
                self._findings.add(word or words.get("view") or words.get("size"), problem)

    def _settings_for(self, part: ShotScript) -> Settings:
        """Lay a shot's own settings over the film's. Later shots take the first one's size."""
        film, own = self._settings, dict(part.settings)
        for name in own:
            if SETTINGS[name].form.repeats:
                own[name] = self._script.settings.get(name, ()) + own[name]
        settings = replace(film, **{name: own[name] for name in own.keys() - self._given.keys()})
        settings = replace(settings, loop=film.loop and len(self._script.shots) == 1)
        if film.size or not self._shots:
            return settings
        first = self._shots[0].framing
        if not (settings.scale or settings.view or settings.whole):
            settings = replace(settings, scale=first.scale)
        return replace(settings, size=picture_size(first))

    def _append(
        self,
        shot: Shot,
        notes: ScriptNotes,
        key: Hashable,
        transition: Transition | None,
        overlays: "Mapping[Token, Overlay]",
    ) -> None:
        first = shared = 0
        if self._shots:
            before = self._shots[-1]
            shared = transition.duration.frames(self._settings.fps) if transition else 0
            room = min(len(before.timeline) - before.dissolve, len(shot.timeline))
            if transition and shared > room:
                problem = (
                    f"this {transition.word.keyword} takes {counted(shared, 'frame')}, and the "
                    f"shots beside it have room for {room:,}. Shorten it, or lengthen them."
                )
                self._findings.add(transition.word, problem)
                shared = 0
            first = before.frames.stop - shared
        film_shot = replace(shelved(shot, notes, key), first=first, dissolve=shared)
        if transition:
            film_shot = replace(film_shot, transition=transition.word.keyword)
        self._shots.append(film_shot)
        self._overlays += [
            overlays[one.word]._replace(
                frames=range(first + one.frames.start, first + one.frames.stop)
            )
            for one in _distinct(notes.overlay_requests)
            if (one.frames or one.always) and one.word in overlays
        ]

    def _checked_sound(self, file: Path, noun: str, start_s: Fraction) -> Path:
        if self._share_sources:
            self._sources.read(file)
        with suppress(OSError, ValueError):  # The check says what is wrong with such a name.
            file = as_spelt_on_disk(file)
        self._files.append(file)
        self._shelf.check_sound(file, start_s, noun)
        return file


def _distinct(requests: Sequence[OverlayRequest]) -> list[OverlayRequest]:
    """Leave out the copies that a `repeat` makes of an overlay that is always on."""
    firsts = {one.word: one for one in reversed(requests)}
    return [one for one in requests if not one.always or one is firsts[one.word]]


def _level_key(file: Path, settings: Settings) -> Hashable:
    return (
        os.path.realpath(file),
        settings.art,
        settings.missing,
        *(getattr(settings, one) for one in READER_SETTINGS),
    )
