"""The one way from a level, a script and settings to a film. Nothing here needs a kernel."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.amiga.chipsets import Standard
from scrollrender.film.assembly import Assembly
from scrollrender.film.defaults import Use, automatic_settings, default_path
from scrollrender.film.model import Film
from scrollrender.film.shelf import Shelf
from scrollrender.film.shooting import make_shot
from scrollrender.levels.model import Level
from scrollrender.levels.readers import level_names, project_of
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError, UsageError
from scrollrender.messages.notices import notice
from scrollrender.output.formats import RAW, Format
from scrollrender.pixels.geometry import Point
from scrollrender.script.beside import WHOLE_WORLD, is_film, on_disk, script_beside
from scrollrender.script.commands.acting import Action
from scrollrender.script.commands.actors import Declaration
from scrollrender.script.commands.camera import ChangeZoom, Start
from scrollrender.script.commands.objects import TrackObject
from scrollrender.script.notes import ScriptNotes
from scrollrender.script.parsed import Script
from scrollrender.script.parser import read_script, with_command
from scrollrender.script.tokens import Mistake, Token
from scrollrender.script.words import Centre
from scrollrender.settings.options import Settings, parse_settings, settle_settings
from scrollrender.shot.model import Shot
from scrollrender.shot.pace import Duration


class Scriptless(Enum):
    """NO_SCRIPT says that a level has none, whatever lies beside it."""

    NO_SCRIPT = auto()


NO_SCRIPT = Scriptless.NO_SCRIPT


class Still(NamedTuple):
    """A single frame with a script's settings, in place of its path."""

    at: str | None = None  # A position or a name. By default, the script's start.
    time: Duration | None = None


def open_film(
    level: Level | Path,
    script: str | Path | Scriptless | None,
    given: Mapping[str, Any],
    *,
    use: Use = Use.FRAMES,
    output_format: Format = RAW,
    still: Still | None = None,
    sources: Sources | None = None,
    shelf: Shelf | None = None,
    standard: Standard | None = None,
    silent: bool = False,
) -> Film:
    """Open a level, or a film's script, for a use and an output's format.

    `script` is text, a file, or None for the one beside the level. The `given` settings win over
    the script's. `sources`, if given, get to see every file, and a `shelf` keeps levels loaded from
    one call to the next. A `standard` puts the film on a real machine, with that screen and only
    what its scroller can follow. `silent` leaves the music and the sounds out.
    """
    on_hardware = standard is not None
    file, given = level.file if isinstance(level, Level) else level, parse_settings(given)
    own_sources = sources or Sources()
    if script is None and not is_film(file):
        script = usual_script(level, given, own_sources)
    script = None if isinstance(script, Scriptless) else script
    if is_film(file):
        parsed, has_script = _film_script(file, script, own_sources), True
    else:
        parsed, has_script = _level_script(script or "", own_sources), script is not None
    if on_hardware and len(parsed.shots) > 1:  # Mending any one shot would not help.
        raise UsageError(
            f"{file}: an export or a budget is for one level, and this film has "
            f"{len(parsed.shots)} shots. Name the level itself."
        )
    is_one_of_many = use.is_one_of_many
    use = Use.MACHINE if on_hardware else use
    if use is Use.COMPARISON:
        given["data_layers"] = True
    automatic = {} if has_script else automatic_settings(given, use, output_format)
    if standard:  # A preset's size and rate are a video's. Only a flag or a `set` changes these.
        automatic |= {"size": None, "fps": Fraction(standard.fps)}
    written = dict(parsed.settings)
    if given.get("xray"):  # The x-ray has a size of its own, and most scripts name a preset.
        written.pop("preset", None)
    settings = settle_settings(automatic, written, given)
    settings = _workable(replace(settings, xray=False) if on_hardware else settings)
    if still or on_hardware:
        settings = replace(settings, loop=False)
    if silent := bool(still or on_hardware or silent):
        settings = replace(settings, music=None)
    path = default_path(parsed.commands, settings, given, use, output_format, has_script=has_script)
    if path and not parsed.shots:
        parsed = with_command(parsed, path)
    parsed = replace(parsed, is_default=not has_script)
    assembly = Assembly(
        parsed,
        settings,
        given,
        own_sources,
        share_sources=sources is not None,
        shelf=shelf or Shelf(),
    )
    shoot = partial(_shoot, still=still, standard=standard)
    if parsed.shots:
        for part in parsed.shots[:1] if still else parsed.shots:
            assembly.add_shot(part, shoot, on_hardware=on_hardware)
    else:
        assembly.add_level(level, shoot)
    if still and len(parsed.shots) > 1:
        notice(
            f"{file}: this is of the film's first level. "
            "For its own frames, leave out --at and --whole."
        )
    film = assembly.film(file, output_format, is_one_of_many=is_one_of_many, silent=silent)
    return replace(film, use=use)


def _shoot(
    level: Level,
    script: Script,
    settings: Settings,
    *,
    still: Still | None,
    standard: Standard | None,
) -> tuple[Shot, ScriptNotes]:
    if standard:
        settings = _for_real_screen(settings, standard, level)
    if not still:
        return make_shot(level, script, settings, on_hardware=standard is not None)
    shot, _ = make_shot(level, _still_script(script, still.at), settings)
    return shot.first_frame(still.time), ScriptNotes()


def _for_real_screen(settings: Settings, standard: Standard, level: Level) -> Settings:
    if not (settings.view or settings.size):
        width, height = map(min, standard.screen, level.size)
        settings = replace(settings, view=(width, height))
    if settings.is_transparent:  # A real screen has a colour behind everything.
        settings = replace(settings, background=None)
    return replace(settings, motion="pixel", whole=False)


def _film_script(file: Path, other: str | Path | None, sources: Sources) -> Script:
    if other is not None:
        raise UsageError(f"{file}: a film is its own script. Leave out -p and -e.")
    script = read_script(file, sources)
    if not script.shots:
        if script.mistakes:
            raise script.error(script.mistakes)
        raise ScrollRenderError(
            f"{file}: this script names no level. Begin its commands with 'shot LEVEL', "
            "or name the level, and give the script with -p."
        )
    return script


def _level_script(source: str | Path, sources: Sources) -> Script:
    script = read_script(source, sources)
    if script.shots:
        remedy = "Save it as a .scroll file, and give that in the place of the level."
        mistake = Mistake(script.shots[0].word, f"a script with shots is a film. {remedy}")
        raise script.error([*script.mistakes, mistake])
    return script


def usual_script(
    level: Level | Path,
    given: Mapping[str, Any],
    sources: Sources,
    find: Callable[[Path], Path | None] = on_disk,
) -> Path | None:
    if isinstance(level, Level):
        return script_beside(level.file, level.name, find)
    if owner := project_of(level, sources):
        level, given = owner.project, {**given, "level": given.get("level") or owner.name}
    names = [WHOLE_WORLD] if given.get("world") else level_names(level, sources, given.get("level"))
    return script_beside(level, next(iter(names), None), find)


def _workable(settings: Settings) -> Settings:
    """Refuse or drop the settings that do not go with the x-ray."""
    if settings.xray and settings.whole:
        raise UsageError("--xray shows one screen, and --whole all of the level. Drop one.")
    if settings.xray and settings.is_transparent:
        raise UsageError("the x-ray shows the Amiga's screen, which has no transparency. Drop one.")
    if settings.xray and settings.size:
        raise UsageError(
            "--xray has a size of its own, with the bitmap beside the screen. "
            "Use --view and --scale in place of --size or --preset."
        )
    if settings.xray and settings.motion == "smooth":
        notice("the x-ray shows the machine, which moves by whole pixels. Motion is not smooth.")
    return replace(settings, motion="pixel") if settings.xray else settings


def _still_script(script: Script, at: str | None) -> Script:
    """Keep only the commands that decide where frame 0 is."""
    if script.mistakes:
        raise script.error(script.mistakes)
    timeless = list(takewhile(lambda one: not one.takes_time, script.commands))
    cast = [one for one in script.commands if isinstance(one, Declaration)]
    if at is None:
        # An actor's first move decides where it stands, and so where a camera on it opens.
        opening = [
            one
            for one in script.commands[: len(timeless) + 1]
            if (one.sets_opening and one not in cast) or isinstance(one, Action | TrackObject)
        ]
        has_actors = any(isinstance(one, Action) for one in opening)
        kept = [one for one in opening if has_actors or one.sets_opening]
        return replace(script, commands=[*cast, *kept])
    zooms = [one for one in timeless if isinstance(one, ChangeZoom)]
    word = Token(at, 1, 1, len(at), option="--at")
    start = Start(word, _position(at) or word)
    commands = [*cast, *zooms, start]
    return Script(script.name, script.lines, commands, script.settings, costumes=script.costumes)


def _position(at: str) -> Point | Centre | None:
    """Read `X,Y` or `centre X,Y`. Anything else is a name."""
    before, comma, y = at.partition(",")
    if not comma:
        return None
    *centre, x = before.split()
    return Centre(float(x), float(y)) if centre else (float(x), float(y))
