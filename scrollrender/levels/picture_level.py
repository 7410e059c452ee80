"""A picture as a level of one layer, such as a logo or a map that an engine exported."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image

from scrollrender.levels.arrangements import image_layer
from scrollrender.levels.images import PILLOW_FORMATS, Images
from scrollrender.levels.model import Level, Style
from scrollrender.pixels.geometry import Rect


def read_picture_level(file: Path, images: Images) -> Level:
    picture = images.read(file, None)
    if _is_animated(images.sources.read(file)):
        images.sources.notices.append(f"{file}: as a level, it shows only its first frame.")
    bounds = Rect(0, 0, picture.width, picture.height)
    return Level(file.stem, file, bounds, [image_layer(Style("picture"), picture)])


def _is_animated(data: bytes) -> bool:
    # Pillow does not know every format of ours, and later frames may be damaged in any way.
    with suppress(Exception), Image.open(BytesIO(data), formats=PILLOW_FORMATS) as image:
        return bool(getattr(image, "is_animated", False))
    return False
