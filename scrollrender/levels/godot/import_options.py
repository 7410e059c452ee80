"""The options in a picture's .import file that make Godot show other pixels than its own."""

from pathlib import Path

from scrollrender.levels.godot.properties import Properties
from scrollrender.levels.godot.text import parse_sections
from scrollrender.levels.godot.uids import IMPORT
from scrollrender.levels.pictures import Picture
from scrollrender.levels.sources import Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.rgba import channels

# Each option has the value at which it does nothing.
NEUTRAL: dict[str, object] = {
    "svg/scale": 1,
    "base_scale": 1,
    "saturation": 1,
    "color_map": {},
    "process/normal_map_invert_y": False,
    "process/channel_remap/red": 0,
    "process/channel_remap/green": 1,
    "process/channel_remap/blue": 2,
    "process/channel_remap/alpha": 3,
}
PREMULTIPLIED = "import option premult_alpha"


def import_nouns(file: Path, picture: Picture, sources: Sources) -> list[str]:
    """Return a noun for each option that changes this picture."""
    path = file.parent / (file.name + IMPORT)
    try:
        data = sources.read(path)
    except ScrollRenderError:
        return []  # Godot then imports it anew.
    try:
        sections = (one for one in parse_sections(data, path) if one.tag.value == "params")
        options = (Properties(one.tag, one.entries) for one in sections)
        return [noun for one in options for noun in _nouns(one, picture)]
    except ScrollRenderError:
        return ["damaged .import file"]


def _nouns(options: Properties, picture: Picture) -> list[str]:
    names = [name for name, usual in NEUTRAL.items() if options.value(name, usual) != usual]
    if 0 < options.integer("process/size_limit") < max(picture.width, picture.height):
        names.append("size_limit")
    nouns = [f"import option {name.removeprefix('process/')}" for name in names]
    if options.flag("process/premult_alpha") or options.flag("premult_alpha"):
        alpha = channels(picture.colours())[..., 3]
        if ((alpha > 0) & (alpha < 255)).any():
            nouns.append(PREMULTIPLIED)
    return nouns
