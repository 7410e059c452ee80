"""Writing a level's history into files."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from scrollrender.encode.arrays import encode_stream
from scrollrender.encode.fitting.allowance import Allowance
from scrollrender.encode.fitting.footage import Footage, Watcher
from scrollrender.encode.spool import Spool
from scrollrender.files.overwriting import refuse_to_overwrite
from scrollrender.files.staging import Staging
from scrollrender.film.defaults import Use, automatic_settings
from scrollrender.film.opening import usual_script
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import UsageError
from scrollrender.messages.notices import notice, without_repeats
from scrollrender.messages.wording import counted
from scrollrender.output.formats import Output
from scrollrender.output.music import check_music
from scrollrender.output.sink import StreamInfo
from scrollrender.output.writer import Written, check_outputs
from scrollrender.overlays.fonts import Font, missing_characters, read_font
from scrollrender.pixels.arrays import Bytes
from scrollrender.pixels.colours import to_hex
from scrollrender.script.beside import is_film
from scrollrender.script.parser import read_script
from scrollrender.settings.limits import FRAMES
from scrollrender.settings.options import parse_settings, settle_settings
from scrollrender.settings.presets import LEAST_SIZES
from scrollrender.timelapse.frames import LapsePainter, printable, schedule
from scrollrender.timelapse.layout import lay_out
from scrollrender.timelapse.pictures import covered_area, distinct_pictures
from scrollrender.timelapse.versions import Caption, LevelHistory, read_history

READING = ("tiles", "level", "world", "missing", "art")
DRAWING = ("bounds", "markers", "data_layers", "show_layer", "hide_layer")


def write_history(
    file: Path,
    outputs: Sequence[Output],
    flags: Mapping[str, Any],
    *,
    since: str | None,
    duration_s: Fraction,
    has_captions: bool,
    watcher: Watcher | None = None,
) -> list[Written]:
    """Replace all of the outputs, or none."""
    if is_film(file):
        raise UsageError(f"{file}: a history is of one level, and this is a script. Name a level.")
    given, sources = parse_settings(flags), Sources()
    given = _script_settings(file, given, sources) | given
    settings = settle_settings(given)
    if settings.is_transparent:
        raise UsageError("a history has no transparency. Give --background a colour.")
    font = read_font(settings.font, sources) if has_captions else None
    inputs = list(sources.contents)
    if settings.music:
        check_music(settings.music, settings.music_from, "music")
        inputs.append(settings.music)
        if not any(one.format.is_video for one in outputs):
            notice(f"{outputs[0].path}: it holds no sound. For the music, write an .mp4.")
    with without_repeats(), Staging() as staging:
        history = read_history(file, since, settings)
        refuse_to_overwrite(file, [*inputs, *history.files], [one.path for one in outputs])
        return [_write(history, one, given, duration_s, font, staging, watcher) for one in outputs]


def _script_settings(file: Path, given: Mapping[str, Any], sources: Sources) -> dict[str, Any]:
    """Return what the level's own script says about reading and drawing it."""
    if not (path := usual_script(file, given, sources)):
        return {}
    written = read_script(path, sources).settings
    return {name: written[name] for name in (*READING, *DRAWING, "background") if name in written}


def _write(
    history: LevelHistory,
    output: Output,
    given: Mapping[str, Any],
    duration_s: Fraction,
    font: Font | None,
    staging: Staging,
    watcher: Watcher | None,
) -> Written:
    settings = settle_settings(automatic_settings(given, Use.REVIEW, output.format), given)
    layout = lay_out(covered_area(history), settings, has_captions=font is not None)
    length = max(round(duration_s * settings.fps), 1)
    FRAMES.check(length, history.file)
    stream = StreamInfo(layout.size, length, settings.fps)
    check_outputs([output], stream)
    looks = {name: value for name in DRAWING if (value := getattr(settings, name)) != ()}
    if settings.background is not None:
        looks["background"] = to_hex(settings.background)
    captions: list[Caption] = []

    def pictures() -> Iterator[Bytes]:
        for caption, picture in distinct_pictures(history, layout, looks):
            captions.append(caption)
            yield picture

    with tempfile.TemporaryFile() as temporary:
        painter = LapsePainter(Spool(temporary, pictures()), captions, layout, font)
        _mention_omissions(history.file, captions, length, font)
        moments = schedule(len(captions), length)
        footage = Footage(lambda number: painter.frame(moments[number]), watcher)
        least_size = LEAST_SIZES.get(settings.preset or "", (1, 1))
        allowance = Allowance(settings.max_size, given.keys(), least_size)
        return encode_stream(stream, footage, output, settings, allowance, staging)


def _mention_omissions(
    file: Path, captions: Sequence[Caption], length: int, font: Font | None
) -> None:
    if len(captions) > length:
        notice(
            f"{file}: there are {len(captions):,} versions and only {counted(length, 'frame')}, "
            "so some are left out. Raise --duration or --fps."
        )
    subjects = "".join(printable(one.subject) for one in captions)
    if font and (missing := missing_characters(font, subjects)):
        notice(
            f"{file}: the font lacks {' '.join(missing[:10])} for the captions. "
            "Choose another with --font."
        )
