"""Every setting, declared once. Its flag, its `set` and its Python keyword follow from that."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from scrollrender.messages.errors import UsageError
from scrollrender.messages.wording import suggest
from scrollrender.pixels.colours import CLEAR
from scrollrender.pixels.geometry import Size
from scrollrender.settings.presets import PRESETS
from scrollrender.settings.values import (
    LayerSpeed,
    parse_background,
    parse_byte_size,
    parse_colours,
    parse_fps,
    parse_names,
    parse_parallax,
    parse_path,
    parse_paths,
    parse_reach,
    parse_scale,
    parse_seconds,
    parse_size,
    parse_switch,
    parse_view,
)

DEFAULT_VIEW = (320, 256)
SCROLLERS = ("xlimited", "xylimited", "xunlimited", "yunlimited2", "xyunlimited2")
# A film's shots cannot differ in these.
FILM_WIDE = ("preset", "size", "fps", "quality", "max_size", "music", "music_from", "loop", "xray")


class Topic(Enum):
    """A group of settings. Each command names the topics whose flags it takes."""

    CAMERA = auto()
    PICTURE = auto()
    ENCODING = auto()
    CLIP = auto()
    WHOLE = auto()
    LEVEL = auto()
    LEVEL_NAME = auto()
    ACTORS = auto()
    BACKDROP = auto()
    SHADING = auto()
    MACHINE = auto()
    XRAY = auto()


class Form(Enum):
    """The way that a setting's value is typed."""

    WORD = auto()
    WORDS = auto()  # In a script, the rest of the command.
    COLOUR = auto()  # In a script, # starts no comment here.
    COLOURS = auto()
    FILE = auto()  # In a script, relative to the script.
    REPEATED = auto()  # Each use adds to the earlier ones.
    FOLDERS = auto()  # Both FILE and REPEATED.
    PER_LAYER = auto()  # It repeats. In a script, a blank stands for the flag's = after the layer.
    SWITCH = auto()  # On, unless a value says otherwise.

    @property
    def repeats(self) -> bool:
        return self in (Form.REPEATED, Form.FOLDERS, Form.PER_LAYER)

    @property
    def names_files(self) -> bool:
        return self in (Form.FILE, Form.FOLDERS)


class Setting(NamedTuple):
    topic: Topic
    parse: Callable[[Any], Any]
    placeholder: str
    help: str
    form: Form = Form.WORD
    choices: tuple[str, ...] = ()


def _declare(
    default: object,
    topic: Topic,
    parse: Callable[[Any], Any],
    placeholder: str,
    help_text: str,
    form: Form = Form.WORD,
) -> Any:
    setting = Setting(topic, parse, placeholder, help_text, form)
    return field(default=default, metadata={"setting": setting})


def _switch(topic: Topic, help_text: str) -> Any:
    return _declare(False, topic, parse_switch, "", help_text, Form.SWITCH)


def _choice(default: object, topic: Topic, noun: str, names: Sequence[object], about: str) -> Any:
    by_word = {str(name): name for name in names}

    def parse(value: Any) -> object:
        if (word := str(value).lower()) not in by_word:
            raise ValueError(f"{value!r} is not a {noun}. {suggest(word, by_word)}")
        return by_word[word]

    help_text = about if default is None else f"{about}  [default: {default}]"
    setting = Setting(topic, parse, "", help_text, choices=tuple(by_word))
    return field(default=default, metadata={"setting": setting})


@dataclass(frozen=True)
class Settings:
    """A job's settings. None means that the default depends on the level or the output."""

    preset: str | None = _choice(
        None,
        Topic.PICTURE,
        "preset",
        list(PRESETS),
        "Settings that suit a use.  [default: with no script, one that suits the output]",
    )
    size: Size | None = _declare(
        None,
        Topic.PICTURE,
        parse_size,
        "WxH",
        "The exact size of every output. Also 720p, 1080p or 4k.",
        Form.WORDS,
    )
    motion: str = _choice(
        "pixel",
        Topic.PICTURE,
        "motion",
        ("pixel", "smooth"),
        "Move by whole level pixels, or smoothly by parts of one.",
    )
    view: Size | None = _declare(
        None,
        Topic.CAMERA,
        parse_view,
        "WxH",
        "How many of the level's pixels are seen at once.  "
        "[default: size / scale, else 320x256 or a smaller level's size]",
        Form.WORDS,
    )
    fps: Fraction = _declare(
        Fraction(50), Topic.CAMERA, parse_fps, "N", "Frames a second.  [default: 50]"
    )
    scale: int | None = _declare(
        None,
        Topic.PICTURE,
        parse_scale,
        "N",
        "Enlarge each pixel N times.  [default: with a size or preset, what suits the art; "
        "else video to 720 rows, GIF, WebP and APNG 2, PNG 1]",
    )
    quality: str = _choice(
        "good",
        Topic.ENCODING,
        "quality",
        ("draft", "good", "best", "lossless"),
        "The picture quality of MP4 and WebM.",
    )
    max_size: int | None = _declare(
        None,
        Topic.ENCODING,
        parse_byte_size,
        "SIZE",
        "Make each file fit this size, such as 10MB. A PNG or MOV that is too large is refused. "
        "The word none lifts the limit.",
        Form.WORDS,
    )
    music: Path | None = _declare(
        None,
        Topic.ENCODING,
        parse_path,
        "FILE",
        "Music for a video: WAV, MP3, Ogg, FLAC or a tracker module.",
        Form.FILE,
    )
    music_from: Fraction = _declare(
        Fraction(0),
        Topic.ENCODING,
        parse_seconds,
        "TIME",
        "Where in the music to start, such as 12s.",
        Form.WORDS,
    )
    loop: bool = _switch(
        Topic.CLIP,
        "Make the clip seamless, if need be by playing it there and back. "
        "With --no-loop, a GIF plays only once.",
    )
    font: Path | None = _declare(
        None, Topic.CLIP, parse_path, "FILE", "A TrueType or OpenType font for titles.", Form.FILE
    )
    whole: bool = _switch(Topic.WHOLE, "Show all of the level, animated, with parallax off.")
    tiles: Path | None = _declare(
        None,
        Topic.LEVEL,
        parse_path,
        "FILE",
        "The tile sheet of a raw Amiga map: .raw, IFF ILBM, ACE .bm or PNG.",
        Form.FILE,
    )
    level: str | None = _declare(
        None, Topic.LEVEL_NAME, str, "NAME", "A level of an LDtk project.  [default: the first]"
    )
    world: bool = _switch(Topic.LEVEL, "Lay out the levels of an LDtk world as one.")
    missing: str = _choice(
        "error",
        Topic.LEVEL,
        "way to treat missing art",
        ("error", "skip"),
        "Stop at a missing tile, picture or map, or skip it.",
    )
    art: tuple[Path, ...] = _declare(
        (),
        Topic.LEVEL,
        parse_paths,
        "DIR",
        "Where to look, by name, for a picture that has moved. Repeatable.",
        Form.FOLDERS,
    )
    bounds: str | None = _choice(
        None,
        Topic.LEVEL,
        "kind of bounds",
        ("map", "art"),
        "Show the editor's rectangle, or the box around what is drawn.  [default: map]",
    )
    markers: bool = _switch(Topic.LEVEL, "Also draw shapes, points, texts and plain entities.")
    data_layers: bool | None = _declare(
        None,
        Topic.LEVEL,
        parse_switch,
        "",
        "Keep the layers of game data, such as collisions, which a preset leaves out.",
        Form.SWITCH,
    )
    show_layer: tuple[str, ...] = _declare(
        (),
        Topic.LEVEL,
        parse_names,
        "NAME",
        "Show only this layer or group. Repeatable.",
        Form.REPEATED,
    )
    hide_layer: tuple[str, ...] = _declare(
        (),
        Topic.LEVEL,
        parse_names,
        "NAME",
        "Leave out this layer or group. Repeatable.",
        Form.REPEATED,
    )
    parallax: tuple[LayerSpeed, ...] = _declare(
        (),
        Topic.LEVEL,
        parse_parallax,
        "LAYER=X[,Y]",
        "A layer's speed: 1 moves with the level, and 0 stands still. Repeatable.",
        Form.PER_LAYER,
    )
    solid: tuple[str, ...] = _declare(
        (),
        Topic.ACTORS,
        parse_names,
        "LAYER",
        "A layer that blocks actors. Repeatable.",
        Form.REPEATED,
    )
    gravity: bool = _switch(
        Topic.ACTORS, "The level is seen from the side, so actors leap and fall."
    )
    reach: tuple[int, int] = _declare(
        (4, 6),
        Topic.ACTORS,
        parse_reach,
        "UP,ACROSS",
        "How many cells an actor can leap up and across.  [default: 4,6]",
        Form.WORDS,
    )
    background: int | None = _declare(
        None,
        Topic.BACKDROP,
        parse_background,
        "COLOUR",
        "The colour behind the level, such as '#102040' or transparent.  "
        "[default: the level's own, else black; a whole-level PNG is transparent]",
        Form.COLOUR,
    )
    sky: tuple[int, ...] = _declare(
        (),
        Topic.BACKDROP,
        parse_colours,
        "COLOURS",
        "A gradient behind the level, top to bottom, such as '#024 #f80'.",
        Form.COLOURS,
    )
    shading: str = _choice(
        "exact",
        Topic.SHADING,
        "shading",
        ("exact", "palette"),
        "Blend in true colour, or keep fades, lights and translucency to one palette.",
    )
    scroller: str = _choice(
        "auto", Topic.MACHINE, "scroller", ("auto", *SCROLLERS), "The scrolling algorithm."
    )
    fetch: int = _choice(
        1, Topic.MACHINE, "fetch", (1, 2, 4), "How many words each bitplane fetch reads."
    )
    layout: str = _choice(
        "interleaved",
        Topic.MACHINE,
        "layout",
        ("interleaved", "planes"),
        "How XLimited's bitplanes lie in memory.",
    )
    chipset: str = _choice(
        "none",
        Topic.MACHINE,
        "chipset",
        ("none", "ocs", "aga"),
        "Keep to real hardware's colours and limits.",
    )
    xray: bool = _switch(Topic.XRAY, "Show the bitmap in chip RAM beside the screen.")

    @property
    def is_transparent(self) -> bool:
        return self.background == CLEAR


SETTINGS: dict[str, Setting] = {one.name: one.metadata["setting"] for one in fields(Settings)}


def settle_settings(*layers: Mapping[str, Any]) -> Settings:
    """Merge layers of parsed settings. Later ones win, and all of them win over a preset."""
    given = {name: value for layer in layers for name, value in layer.items()}
    return Settings(**PRESETS.get(given.get("preset", ""), {}) | given)


def parse_settings(given: Mapping[str, Any]) -> dict[str, Any]:
    """Check the settings that were given, dropping those that are None."""
    parsed = {}
    for name, value in given.items():
        try:
            if value is not None:
                parsed[name] = SETTINGS[name].parse(value)
        except ValueError as error:
            raise UsageError(f"{name}: {error}") from error
    return parsed
