"""A sprite sheet with the JSON that Aseprite exports for it, as a costume."""

import numpy as np

from scrollrender.levels.aseprite.tags import DIRECTIONS, Tag, tag_clips
from scrollrender.levels.costume import DEFAULT_FRAME_MS, Costume, check_frames
from scrollrender.levels.nodes import Node
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.geometry import Size

EXPORT_AGAIN = "Export the sheet and its JSON again, together."


def describes_sheet(document: Node) -> bool:
    """Tell a sheet's JSON from any other that shares a picture's name."""
    return "meta" in document and isinstance(document.data.get("frames"), dict | list)


def read_exported_costume(document: Node, sheet: Picture, notices: list[str]) -> Costume:
    if not (frames := _frames(document)):
        raise document.error("it lists no frames", EXPORT_AGAIN)
    widths, heights = zip(*map(_untrimmed_size, frames), strict=True)
    size = max(widths), max(heights)
    check_frames(len(frames), size, document.file)
    durations_ms = tuple(one.integer("duration", 0, least=0) or DEFAULT_FRAME_MS for one in frames)
    tags = map(_tag, document.child("meta").children("frameTags"))
    clips = tag_clips(tags, durations_ms, document.file, notices)
    return Costume(tuple(_picture(one, sheet, size) for one in frames), durations_ms, clips)


def _frames(document: Node) -> list[Node]:
    """Return the frames in the order of the file, from its Array form or its Hash form."""
    if isinstance(document.data["frames"], list):
        return document.children("frames")
    by_name = document.child("frames")
    return [by_name.child(name) for name in by_name.data]


def _tag(tag: Node) -> Tag:
    return Tag(
        name=tag.text("name"),
        first=tag.integer("from", least=0),
        last=tag.integer("to", least=0),
        direction=DIRECTIONS[tag.choice("direction", DIRECTIONS, "forward")],
        repeats=tag.integer("repeat", 0, least=0),
    )


def _size(box: Node) -> Size:
    return box.integer("w", least=1), box.integer("h", least=1)


def _corner(box: Node) -> tuple[int, int]:
    return box.integer("x", 0, least=0), box.integer("y", 0, least=0)


def _untrimmed_size(frame: Node) -> Size:
    """Return the size of the frame's canvas, which an inner padding may make larger."""
    (x, y), (width, height) = _corner(frame.child("spriteSourceSize")), _size(frame.child("frame"))
    source = frame.child("sourceSize")
    return max(source.integer("w", 0), x + width), max(source.integer("h", 0), y + height)


def _picture(frame: Node, sheet: Picture, size: Size) -> Picture:
    """Put a frame back where it was before trimming. A smaller canvas stands mid-bottom."""
    if frame.flag("rotated"):
        raise frame.error("the frame is rotated", "Export the sheet again without rotation.")
    (left, top), (width, height) = _corner(frame.child("frame")), _size(frame.child("frame"))
    if left + width > sheet.width or top + height > sheet.height:
        problem = f"the frame lies outside the sheet, which is {sheet.width}x{sheet.height}"
        raise frame.error(problem, EXPORT_AGAIN)
    part = sheet.crop(left, top, width, height)
    if (width, height) == size:
        return part
    (x, y), own_size = _corner(frame.child("spriteSourceSize")), _untrimmed_size(frame)
    x, y = x + (size[0] - own_size[0]) // 2, y + size[1] - own_size[1]
    margins = (y, size[1] - y - height), (x, size[0] - x - width)
    is_drawn = np.pad(np.ones((height, width), bool), margins)
    return part.with_pixels(np.pad(part.pixels, margins)).masked(is_drawn)
