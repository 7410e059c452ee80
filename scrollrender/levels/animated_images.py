"""An animated GIF, PNG or WebP as a costume."""

from io import BytesIO
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from PIL import Image

from scrollrender.levels.costume import DEFAULT_FRAME_MS, Costume, check_frames
from scrollrender.levels.images import decoding
from scrollrender.levels.pictures import Picture
from scrollrender.pixels.rgba import from_channels

SIGNATURES = (b"GIF8", b"\x89PNG", b"RIFF")
UNSET_MS = 10  # Browsers take a delay of this or less as none given.


def read_animation(data: bytes, file: Path) -> Costume | None:
    """Return the frames as a browser shows them, or None if the file is not an animation."""
    if not data.startswith(SIGNATURES):
        return None
    with decoding(file), Image.open(BytesIO(data), formats=("GIF", "PNG", "WEBP")) as image:
        if (count := getattr(image, "n_frames", 1)) == 1:
            return None
        check_frames(count, image.size, file)
        pictures, delays_ms = [], []
        # A PNG may begin with a still that is only for programs which cannot play it.
        for number in range(1 if image.info.get("default_image") else 0, count):
            image.seek(number)
            check_frames(count, image.size, file)  # A GIF's later frame can enlarge its canvas.
            pictures.append(Picture(from_channels(np.asarray(image.convert("RGBA")))))
            delay_ms = image.info.get("duration", 0)
            delays_ms.append(delay_ms if delay_ms > UNSET_MS else DEFAULT_FRAME_MS)
        width, height = pictures[0].width, pictures[0].height
    starts_ms = map(round, accumulate(delays_ms, initial=0))  # A PNG's delays can be fractions.
    durations_ms = tuple(end - start for start, end in pairwise(starts_ms))
    return Costume(tuple(one.crop(0, 0, width, height) for one in pictures), durations_ms, {})
