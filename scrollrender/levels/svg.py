"""SVG pictures, which resvg draws once their size is settled and their links are taken out."""

import base64
import re
import warnings
import zlib
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.geometry import Size
from scrollrender.settings.limits import IMAGE_PIXELS, NESTING

SVG_SUFFIXES = (".svg", ".svgz")
NAMESPACE = "http://www.w3.org/2000/svg"
MOST_INFLATED_BYTES = 2**26

# A sheet must have the size that Tiled gave it: 90 pixels to the inch, and a point as a pixel.
DPI = 90
UNIT_PX = {"": 1.0, "px": 1.0, "pt": 1.0, "pc": 1.0, "in": DPI, "cm": 35.43307, "mm": 3.543307}
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?"
LENGTH = re.compile(rf"\s*({NUMBER})\s*([a-z%]*)\s*")


def svg_as_png(data: bytes, file: Path, notices: list[str]) -> bytes:
    root = _parse(data, file)
    width, height = _size(root, file)
    root.attrib |= {"width": str(width), "height": str(height), "preserveAspectRatio": "none"}
    _check_nesting(root, file)
    if _drop_linked_pictures(root, file):
        notices.append(
            f"{file}: pictures that it links to are not drawn. Embed them as PNG or JPEG."
        )
    if any(_local(one.tag) == "text" and "".join(one.itertext()).strip() for one in root.iter()):
        notices.append(f"{file}: its text is not drawn. Convert the text to paths.")
    if root.tag == "svg":
        root.set("xmlns", NAMESPACE)

    import resvg_py  # Few levels need it.

    text = ElementTree.tostring(root, "unicode")
    try:  # Without the system's fonts, every machine draws the same.
        return resvg_py.svg_to_bytes(text, skip_system_fonts=True, dpi=DPI)
    except BaseException as error:  # A panic in Rust arrives as no `Exception`.
        if isinstance(error, KeyboardInterrupt | SystemExit):
            raise
        raise _refusal(file, f"the SVG cannot be drawn ({error})") from error


def _refusal(file: Path, problem: str) -> ScrollRenderError:
    return ScrollRenderError(f"{file}: {problem}. Export it again, as plain SVG or as PNG.")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _parse(data: bytes, file: Path) -> Element:
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, MOST_INFLATED_BYTES + 1)
            if len(data) > MOST_INFLATED_BYTES:
                raise _refusal(file, f"it inflates past {MOST_INFLATED_BYTES:,} bytes")
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, zlib.error, LookupError, ValueError) as error:
        raise _refusal(file, f"the SVG is damaged ({error})") from error
    if _local(root.tag) != "svg":
        raise _refusal(file, "not an SVG picture")
    return root


def _size(root: Element, file: Path) -> Size:
    box = [float(number) for number in re.findall(NUMBER, root.get("viewBox", ""))]
    box_size = box[2:] if len(box) == 4 else [0.0, 0.0]
    stated = (
        _pixels(root.get("width", ""), box_size[0]),
        _pixels(root.get("height", ""), box_size[1]),
    )
    # Tiled takes both sides from the viewBox if either is not stated.
    sides = stated if all(stated) else (side + 0.5 for side in box_size)
    width, height = (min(side, IMAGE_PIXELS.most + 1) for side in sides)
    if not (width >= 1 and height >= 1):
        raise _refusal(file, "the SVG has no width and height, and no viewBox to give them")
    IMAGE_PIXELS.check(int(width) * int(height), file)
    return int(width), int(height)


def _pixels(length: str, whole: float) -> float:
    units = UNIT_PX | {"%": whole / 100}
    match = LENGTH.fullmatch(length)
    return round(float(match[1]) * units[match[2]], 9) if match and match[2] in units else 0.0


def _check_nesting(root: Element, file: Path) -> None:
    elements, depth = [root], 0
    while elements := [child for element in elements for child in element]:
        NESTING.check(depth := depth + 1, file)


def _drop_linked_pictures(root: Element, file: Path) -> bool:
    """Remove links to pictures, which resvg would open, and tell whether there were any."""
    own_parts = {
        f"#{one.get('id')}" for one in root.iter() if re.fullmatch(r"[\w.-]+", one.get("id", ""))
    }
    dropped = False
    for element in root.iter():
        kind = _local(element.tag)
        for name in [name for name in element.attrib if _local(name) == "href"]:
            target = element.attrib[name].strip()
            if kind not in ("image", "feImage"):
                dropped |= kind == "use" and not target.startswith("#")
            elif embedded := _checked_embedding(target, file):
                element.set(name, embedded)
            elif kind == "image" or target not in own_parts:
                del element.attrib[name]
                dropped = True
    return dropped


def _checked_embedding(target: str, file: Path) -> str | None:
    """Return the data URL if it holds a bitmap, after checking the bitmap's size."""
    kind, _, content = target.partition(",")
    if not kind.startswith("data:"):
        return None
    data = unquote_to_bytes(content)
    try:
        data = base64.b64decode(data + b"==") if kind.endswith("base64") else data
        with (
            warnings.catch_warnings(action="ignore"),  # Pillow's size warning precedes our limit.
            Image.open(BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as bitmap,
        ):
            IMAGE_PIXELS.check(bitmap.width * bitmap.height, file)
            return f"data:{bitmap.get_format_mimetype()};base64,{base64.b64encode(data).decode()}"
    except Image.DecompressionBombError as error:
        raise _refusal(file, "a picture in it is past the limit for an image") from error
    except (OSError, ValueError):
        return None
