"""Making, painting and decoding pictures, as arrays of RGB or RGBA."""

import subprocess
from pathlib import Path

import imageio_ffmpeg
import numpy as np
from PIL import Image

import scrollrender

SAMPLES = Path(__file__).parent.parent.parent / "samples"
DUSK, LAGOON = SAMPLES / "dusk" / "dusk.tmx", SAMPLES / "lagoon" / "lagoon.tmx"


def noise(width, height, seed=0, *, colours=16, holes=0.0):
    rng = np.random.default_rng(seed)
    palette = rng.integers(1, 256, (colours, 4), np.uint8)
    palette[:, 3] = 255
    picture = palette[rng.integers(0, colours, (height, width))]
    picture[rng.random((height, width)) < holes] = 0
    return picture


def solid(width, height, *colour):
    return np.full((height, width, 4), (*colour, 255)[:4], np.uint8)


def save(name, picture):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(picture).save(name, compress_level=1)
    return picture


def load(name, mode="RGB"):
    with Image.open(name) as image:
        return np.array(image.convert(mode))


def blank(width, height, colour=(0, 0, 0)):
    return np.full((height, width, 3), colour, np.uint8)


def paint(canvas, picture, x, y, opacity=1.0):
    """The plain reference for drawing anything: RGBA over RGB, clipped."""
    left, top = max(x, 0), max(y, 0)
    area = canvas[top : max(y + picture.shape[0], 0), left : max(x + picture.shape[1], 0)]
    part = picture[top - y :, left - x :][: area.shape[0], : area.shape[1]]
    alpha = part[..., 3:] / 255 * opacity
    area[:] = part[..., :3] * alpha + area * (1 - alpha) + 0.5
    return canvas


def whole(file, script="", **settings):
    """A small level's first frame, in a view that holds all of it."""
    level = file if isinstance(file, scrollrender.Level) else scrollrender.load_level(file)
    return next(scrollrender.frames(level, script, view=level.size, **settings))


def film(level, script, **settings):
    return np.array(list(scrollrender.frames(level, script, **settings)))


def largest_error(one, other):
    assert one.shape == other.shape
    return int(np.abs(one.astype(int) - other).max())


def colours_in(pictures):
    numbers = np.unique(np.reshape(pictures, (-1, 3)) @ (1 << 16, 1 << 8, 1)).tolist()
    return {tuple(number.to_bytes(3)) for number in numbers}


def ffmpeg(*arguments):
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-hide_banner", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=False)


def decode_video(file, width, height):
    raw = ffmpeg("-i", f"file:{file}", "-f", "rawvideo", "-pix_fmt", "rgb24", "-").stdout
    return np.frombuffer(raw, np.uint8).reshape(-1, height, width, 3)


def decode_animation(file):
    """The frames, and the milliseconds for which each shows."""
    frames, durations = [], []
    with Image.open(file) as image:
        for number in range(image.n_frames):
            image.seek(number)
            frames.append(np.array(image.convert("RGB")))
            durations.append(image.info["duration"])
    return np.array(frames), durations
