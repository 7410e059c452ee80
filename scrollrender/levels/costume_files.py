"""Reading a costume from any kind of file that holds one."""

from pathlib import Path

from scrollrender.levels.costume import Costume
from scrollrender.levels.images import Images
from scrollrender.pixels.geometry import Size


def read_costume(file: Path, images: Images, grid: Size | None = None) -> Costume:
    picture = images.read(file, "actor")
    width, height = grid or (picture.width, picture.height)
    pictures = tuple(
        picture.crop(x, y, width, height)
        for y in range(0, picture.height - height + 1, height)
        for x in range(0, picture.width - width + 1, width)
    )
    return Costume(pictures, (100,) * len(pictures), {})
