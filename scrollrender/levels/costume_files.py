"""Reading a costume from any kind of file that holds one."""

from pathlib import Path

from scrollrender.levels.animated_images import read_animation
from scrollrender.levels.aseprite.chunks import ASEPRITE_SUFFIXES, is_aseprite
from scrollrender.levels.aseprite.exported import describes_sheet, read_exported_costume
from scrollrender.levels.aseprite.sprite import read_aseprite_costume
from scrollrender.levels.costume import DEFAULT_FRAME_MS, GODOT_SUFFIXES, Costume, check_frames
from scrollrender.levels.images import Images
from scrollrender.levels.nodes import Node, parse_json, require_content
from scrollrender.levels.pictures import Picture
from scrollrender.levels.sources import MissingFile, Sources
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.messages.wording import counted
from scrollrender.pixels.geometry import Size


def read_costume(
    file: Path, images: Images, grid: Size | None = None, wanted_by: object = "actor"
) -> Costume:
    """Return the file's frames and clips. With `grid`, it is cut up whatever lies beside it."""
    file = images.find(file, wanted_by)
    if file.suffix.lower() == ".json":
        raise ScrollRenderError(f"{file}: this is not a picture. Name the sheet that it describes.")
    costume = _own_frames(file, images, wanted_by)
    if len(costume.pictures) > 1:
        if grid:
            count = counted(len(costume.pictures), "frame")
            raise ScrollRenderError(f"{file}: it has {count} of its own. Leave out 'grid'.")
        return costume
    if grid:
        return _cut(costume.pictures[0], grid, file)
    if file.suffix.lower() in GODOT_SUFFIXES:
        return costume
    if not _is_aseprite_file(file, images.sources) and (
        document := _json_beside(file, images.sources)
    ):
        return read_exported_costume(document, costume.pictures[0], images.sources.notices)
    return costume


def _is_aseprite_file(file: Path, sources: Sources) -> bool:
    return file.suffix.lower() in ASEPRITE_SUFFIXES or is_aseprite(sources.read(file))


def _own_frames(file: Path, images: Images, wanted_by: object) -> Costume:
    data = images.sources.read(file, wanted_by)
    require_content(data, file)
    if file.suffix.lower() in GODOT_SUFFIXES:
        from scrollrender.levels.godot.costume_files import read_godot_costume

        return read_godot_costume(file, images)
    if _is_aseprite_file(file, images.sources):
        return read_aseprite_costume(data, file, images.sources.notices)
    if animation := read_animation(data, file):
        return animation
    return Costume((images.read(file, wanted_by),), (DEFAULT_FRAME_MS,), {})


def _json_beside(sheet: Path, sources: Sources) -> Node | None:
    file = sheet.with_suffix(".json")
    try:
        data = sources.read(file, sheet)
    except MissingFile:
        return None
    if b'"frames"' not in data:  # Another program's file need not even be an object.
        return None
    document = parse_json(data, file)
    return document if describes_sheet(document) else None


def _cut(sheet: Picture, grid: Size, file: Path) -> Costume:
    width, height = grid
    if min(grid) < 1 or sheet.width % width or sheet.height % height:
        raise ScrollRenderError(
            f"{file}: frames of {width}x{height} do not fit the sheet, which is "
            f"{sheet.width}x{sheet.height}. Give 'grid' a frame's size, which must divide both."
        )
    check_frames((sheet.width // width) * (sheet.height // height), grid, file)
    pictures = [
        sheet.crop(x, y, width, height)
        for y in range(0, sheet.height, height)
        for x in range(0, sheet.width, width)
    ]
    # Empty cells at the end only fill up the last row, and would make the actor blink.
    while len(pictures) > 1 and not (pictures[-1].colours() >> 24).any():
        pictures.pop()
    return Costume(tuple(pictures), (DEFAULT_FRAME_MS,) * len(pictures), {})
