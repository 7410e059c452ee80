"""MP4 and GIF against today's recipes, and against the encoder alone."""

import shutil
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from harness import (
    FFMPEG,
    PEERS,
    SCROLLRENDER,
    Usage,
    decoded,
    figure,
    heading,
    psnr,
    race,
    run,
    target,
)
from levels import DUSK, long_level
from PIL import Image

import scrollrender
from scrollrender.output.encoder import raw_input_options
from scrollrender.output.h264 import mp4_options
from scrollrender.output.sink import StreamInfo
from scrollrender.output.video import BT709
from scrollrender.output.yuv import YuvConverter
from scrollrender.pixels.frame import Frame
from scrollrender.pixels.rgba import from_channels

FRAMES = 1000
SCREEN = (320, 256)
RECIPE = "tmxrasterizer, ffmpeg"
TRAILER_PATH = "start 0,76; right 900 in 4s ease in-out"
TRAILER_FLAGS = ("--view", "320x180", "--scale", "6", "--fps", "60")


class Encoded(NamedTuple):
    usage: Usage
    bytes: int
    decibels: float | None


def steady(speed: int, frames: int = FRAMES) -> str:
    return f"right {speed * (frames - 1)} speed {speed}"


def ours(level, script, output, *flags):
    return lambda: run([*SCROLLRENDER, "render", level, "-e", script, "-o", output, "-q", *flags])


def first_and_next(job, folder, env=None):
    """Return two contestants: a render to MP4 from an empty cache, and then from the same cache."""
    cache = folder / "kernels"

    def later():
        command = [*SCROLLRENDER, "render", *job, "-o", folder / "first.mp4"]
        return run(command, env=(env or {}) | {"NUMBA_CACHE_DIR": str(cache)})

    def first():
        shutil.rmtree(cache, ignore_errors=True)
        return later()

    return {"with no kernels compiled": first, "the next": later}


def recipe(level, folder, x, filters, output, *options, view=SCREEN):
    """Rasterise once, then let ffmpeg loop the decoded picture under a moving crop."""
    picture = folder / "whole.png"
    crop = f"crop={view[0]}:{view[1]}:x='{x}':y=0:exact=1"
    chain = f"loop=-1:1,setpts=N/50/TB,{crop},trim=end_frame={FRAMES},{filters}"
    return lambda: run(
        ["tmxrasterizer", "--no-smoothing", level, picture],
        [*FFMPEG, "-framerate", "50", "-i", picture, "-vf", chain, *options, output],
    )


def mp4_race(
    level, folder, script, x, *, view=SCREEN, everyone=False, rounds=3, like_for_like=True
):
    files = {
        name: folder / f"{number}.mp4"
        for number, name in enumerate(
            ["scrollrender", RECIPE, f"{RECIPE} ultrafast", "NumPy crop, imageio"]
        )
    }
    flags = ["--view", "{}x{}".format(*view), "--scale", "4"]
    contestants = {"scrollrender": ours(level, script, files["scrollrender"], *flags)}
    enlarge = "scale=iw*4:ih*4:flags=neighbor,format=yuv420p"
    if shutil.which("tmxrasterizer"):
        contestants[RECIPE] = recipe(level, folder, x, enlarge, files[RECIPE], view=view)
        if everyone:
            name = f"{RECIPE} ultrafast"
            contestants[name] = recipe(
                level, folder, x, enlarge, files[name], "-preset", "ultrafast"
            )
    if everyone:
        picture, name = folder / "poster.png", "NumPy crop, imageio"
        run([*SCROLLRENDER, "frame", level, "--whole", "-o", picture, "-q"])
        contestants[name] = lambda: run(
            [*PEERS, "numpy_into_imageio", picture, FRAMES, 3, files[name]]
        )
    results = {}
    for name, usage in race(contestants, rounds).items():
        size, quality = files[name].stat().st_size, None
        if like_for_like or name == "scrollrender":
            quality = psnr(files[name], scrollrender.frames(level, script, view=view), view, 4)
        results[name] = Encoded(usage, size, quality)
        figure(
            name,
            f"{usage.seconds:6.2f} s {size / 1000:8,.0f} kB"
            + (f" {quality:5.1f} dB" if quality else ""),
        )
    return results


def _judge(results):
    ours = results["scrollrender"]
    if RECIPE in results:
        target("size, against the recipe's", ours.bytes / results[RECIPE].bytes, most=1)
    target("RGB PSNR, dB", ours.decibels, least=45)


def mp4(level: Path, folder: Path) -> None:
    heading("MP4 at 1280×1024, 3 pixels a frame")
    _judge(mp4_race(level, folder, steady(3), "3*n", everyone=True, rounds=1))
    heading("MP4 at 1280×1024, 8 pixels a frame")
    _judge(mp4_race(level, folder, steady(8), "8*n", rounds=1))
    heading("MP4 at 1280×1024, eased")
    eased = "floor(0.5+6000*if(lt(n,499.5),2*pow(n/999,2),1-2*pow(1-n/999,2)))"
    _judge(mp4_race(level, folder, "right 6000 in 999f ease in-out", eased, rounds=1))


def trailer_race(folder: Path) -> list[Encoded]:
    """Race the parallax sample at 1920×1080 and 60 fps against ffmpeg's defaults."""
    script, view = TRAILER_PATH, (320, 180)
    raw = folder / "frames.rgb"
    raw.write_bytes(b"".join(map(bytes, scrollrender.frames(DUSK, script, view=view, fps=60))))
    files = {"scrollrender": folder / "ours.mp4", "ffmpeg, on ready frames": folder / "theirs.mp4"}
    source = ["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "320x180", "-r", "60", "-i", raw]
    peer = [*FFMPEG, *source, "-vf", "scale=iw*6:ih*6:flags=neighbor,format=yuv420p"]
    mine, theirs = files.values()
    contestants = ours(DUSK, script, mine, *TRAILER_FLAGS), lambda: run([*peer, theirs])
    results = []
    for name, usage in race(dict(zip(files, contestants, strict=True))).items():
        quality = psnr(files[name], scrollrender.frames(DUSK, script, view=view, fps=60), view, 6)
        results.append(Encoded(usage, files[name].stat().st_size, quality))
        figure(name, f"{results[-1].bytes / 1e6:6.2f} MB {quality:5.1f} dB")
    return results


def scenes(_level: Path, folder: Path) -> None:
    heading("MP4 of a 480×270 view at 1920×1080")
    mp4_race(long_level(folder, 1000, 17), folder, steady(3), "3*n", view=(480, 270), rounds=1)
    heading("MP4 of the parallax sample at 1280×1024 (the recipe shows no parallax or animation)")
    script = f"{steady(3, 501)}; left 1497 speed 3"
    mp4_race(DUSK, folder, script, "1500-abs(3*n-1500)", rounds=1, like_for_like=False)


def gif_race(level: Path, folder: Path) -> list[Usage]:
    files = {"scrollrender": folder / "ours.gif", f"{RECIPE} palettegen": folder / "theirs.gif"}
    contestants = {"scrollrender": ours(level, steady(3), files["scrollrender"], "--scale", "1")}
    if shutil.which("tmxrasterizer"):
        filters = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
        contestants[f"{RECIPE} palettegen"] = recipe(
            level, folder, "3*n", filters, folder / "theirs.gif"
        )
    results = []
    for name, usage in race(contestants).items():
        pairs = zip(
            decoded(files[name], *SCREEN), scrollrender.frames(level, steady(3)), strict=True
        )
        exact = all([np.array_equal(*pair) for pair in pairs])  # noqa: C419, to drain the decoder.
        size, verdict = files[name].stat().st_size, "exact" if exact else "not exact"
        results.append(usage)
        figure(name, f"{usage.seconds:6.2f} s {size / 1000:8,.0f} kB {verdict}")
    if len(results) == 2:
        mine, theirs = (file.stat().st_size for file in files.values())
        target("size, against palettegen's", mine / theirs, most=1.05)
    return results


def floor(level: Path, folder: Path) -> None:
    frames = (scrollrender.load_level(level).size[0] - 320) // 3
    heading(f"MP4 of {frames:,} frames, against the same encoder fed ready frames")
    run([*SCROLLRENDER, "frame", level, "--whole", "-o", folder / "poster.png", "-q"])
    whole = from_channels(np.asarray(Image.open(folder / "poster.png").convert("RGB")))[:256]
    converter = YuvConverter((4 * whole.shape[1], 4 * whole.shape[0]))
    planes, (width, height) = converter.convert(Frame(whole, scale=4)), converter.size
    luma, chroma = planes[: width * height], planes[width * height :]
    np.savez(
        folder / "planes.npz",
        luma=luma.reshape(height, -1),
        chroma=chroma.reshape(2, height // 2, -1),
    )
    source = raw_input_options((1280, 1024), "yuv420p", Fraction(50))
    encoder = [
        *FFMPEG,
        *source,
        *BT709,
        *mp4_options(
            "good", StreamInfo((1280, 1024), frames, scale=4, is_on_grid=True, fastest_px=12)
        ),
        folder / "floor.mp4",
    ]
    usages = race(
        {
            "scrollrender": ours(level, steady(3, frames), folder / "ours.mp4"),
            "floor": lambda: run([*PEERS, "floor", folder / "planes.npz", frames, 3, *encoder]),
        }
    )
    for name, usage in usages.items():
        figure(name, f"{usage.seconds:6.2f} s")
    target(
        "time, against the floor's",
        usages["scrollrender"].seconds / usages["floor"].seconds,
        most=1.15,
    )
