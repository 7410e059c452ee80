"""Reading a tile sheet or any other picture, whatever its format."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, UnidentifiedImageError

from scrollrender.levels.amiga_sheets import read_ace_bitmap, read_raw_blocks
from scrollrender.levels.art import art_listings, find_art
from scrollrender.levels.aseprite.chunks import ASEPRITE_SUFFIXES, is_aseprite
from scrollrender.levels.ilbm import read_ilbm
from scrollrender.levels.model import Fault, FaultyArt
from scrollrender.levels.nodes import require_content
from scrollrender.levels.pictures import Picture
from scrollrender.levels.png_keys import has_colour_key, keyed_png
from scrollrender.levels.sources import MissingFile, Sources
from scrollrender.levels.svg import SVG_SUFFIXES, svg_as_png
from scrollrender.messages.errors import ScrollRenderError
from scrollrender.pixels.rgba import from_channels
from scrollrender.settings.limits import IMAGE_PIXELS

# Formats that Pillow decodes by itself, with no outside program.
PILLOW_FORMATS = ("PNG", "BMP", "GIF", "JPEG", "TGA", "TIFF", "WEBP", "PCX", "PPM", "QOI")


class Images:
    """The pictures of a level. Each file is decoded once."""

    def __init__(
        self, sources: Sources, art_folders: Sequence[Path] = (), *, skips_missing: bool = False
    ) -> None:
        self._skips_missing = skips_missing
        self.sources, self._art_folders = sources, art_listings(art_folders, sources)
        self._decoded: dict[tuple[Path, int | None, bool], Picture | Fault] = {}

    def find(self, file: Path, wanted_by: object) -> Path:
        """Return the picture's path, which may be in an --art folder."""
        return find_art(file, wanted_by, self.sources, self._art_folders)

    def skips_level(self, file: Path, wanted_by: object) -> bool:
        """Tell whether a world leaves this level out as missing. Raise an error if it may not."""
        try:
            self.sources.read(file, wanted_by)
        except MissingFile as error:
            if not self._skips_missing:
                remedy = f"{error.remedy} To render without it, use --missing skip."
                raise MissingFile(error.problem, remedy) from error
            self.sources.notices.append(f"{error.problem}. It is left out.")
            return True
        return False

    def read(
        self, file: Path, wanted_by: object, key: int | None = None, *, all_frames: bool = False
    ) -> Picture:
        """Return the picture with the colour `key` made transparent, or raise `FaultyArt`.

        With `all_frames`, an Aseprite file gives its frames in a grid, as LDtk shows it.
        """
        request = file, key, all_frames
        if request not in self._decoded:
            try:
                found = self.find(file, wanted_by)
                self._decoded[request] = self._decode(found, wanted_by, all_frames).keyed(key)
            except FaultyArt as error:
                self._decoded[request] = error.fault
            except ScrollRenderError as error:
                self._decoded[request] = Fault(str(error))
        if isinstance(picture := self._decoded[request], Fault):
            raise FaultyArt(picture)
        return picture

    def _decode(self, file: Path, wanted_by: object, all_frames: bool) -> Picture:
        suffix = file.suffix.lower()
        data = self.sources.read(file, wanted_by)
        require_content(data, file)
        if suffix == ".raw":
            return read_raw_blocks(data, file)
        if suffix == ".bm":
            return read_ace_bitmap(data, file, self.sources)
        if is_aseprite(data) or suffix in ASEPRITE_SUFFIXES:
            from scrollrender.levels.aseprite.flatten import read_aseprite, read_frame_grid

            read = read_frame_grid if all_frames else read_aseprite
            return read(data, file, self.sources.notices)
        if suffix in SVG_SUFFIXES:
            return decode_image(svg_as_png(data, file, self.sources.notices), file)
        if data.startswith(b"FORM"):
            return read_ilbm(data, file, self.sources.notices)
        return decode_image(data, file)


def decode_image(data: bytes, subject: object) -> Picture:
    with decoding(subject):
        return _decode_image(data, subject)


@contextmanager
def decoding(subject: object) -> Iterator[None]:
    """Turn whatever Pillow raises into an error that names the picture."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow's size warning precedes our limit.
            yield
    except ScrollRenderError:
        raise
    except Image.DecompressionBombError as error:
        problem = f"past the limit of {IMAGE_PIXELS.most:,} {IMAGE_PIXELS.unit}"
        raise ScrollRenderError(f"{subject}: {problem}. {IMAGE_PIXELS.remedy}") from error
    except Exception as error:  # Each decoder has its own exceptions for damaged data.
        if isinstance(error, UnidentifiedImageError):
            problem = "not a picture in a known format"
        else:
            problem = f"the picture is damaged ({error})"
        raise ScrollRenderError(f"{subject}: {problem}. Export it again as PNG.") from error


def _decode_image(data: bytes, subject: object) -> Picture:
    # imageio tells neither a palette's true order nor a size before decoding.
    with Image.open(BytesIO(data), formats=PILLOW_FORMATS) as image:
        IMAGE_PIXELS.check(image.width * image.height, subject)
        if image.mode == "P":
            image.apply_transparency()
            entries = np.array(image.getpalette("RGBA") or [], np.uint8).reshape(-1, 4)
            return Picture.indexed(np.asarray(image), from_channels(entries))
        if has_colour_key(image):
            return keyed_png(image, data)
        if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip rather than scale.
            return Picture(from_channels(np.dstack([np.asarray(image) >> 8] * 3)))
        return Picture(from_channels(np.asarray(image.convert("RGBA"))))
