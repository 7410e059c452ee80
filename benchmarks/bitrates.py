"""What zooms and fades cost in an MP4, and opaque renders against the last release."""

import subprocess
from pathlib import Path

import numpy as np
from harness import FFMPEG, SCROLLRENDER, heading, psnr, race, release_environment, run, target
from levels import DUSK

import scrollrender

ZOOM = "start 0,76; to centre 900,170 zoom 2 in 2s ease in-out"
FADE = "start 0,76; fade in 1s; fade out 1s"
PAN = "start 0,76; right 900 in 4s ease in-out"


def _peak_mbit_s(video: Path) -> float:
    """Return the most that any 60 frames in a row take."""
    command = [*FFMPEG, "-i", video, "-an", "-c", "copy", "-f", "framecrc", "-"]
    lines = subprocess.check_output(command, text=True).splitlines()
    sizes = [int(line.split(",")[4]) for line in lines if not line.startswith("#")]
    return np.convolve(sizes, np.ones(60)).max() * 8 / 1e6


def bitrates(_level: Path, folder: Path) -> None:
    heading("MP4 at 1920×1080 and 60 fps")
    jobs = {
        "zoom": [DUSK, "--preset", "trailer", "-e", ZOOM],
        "fade": [DUSK, "--preset", "trailer", "-e", FADE],
        "trailer": [DUSK.parent.parent / "trailer.scroll"],
    }
    files = {name: folder / f"{name}.mp4" for name in jobs}
    for name, job in jobs.items():
        run([*SCROLLRENDER, "render", *job, "-o", files[name]])
        target(f"{name}, Mbit in its worst second", _peak_mbit_s(files[name]), most=25)
    target("trailer, MB", files["trailer"].stat().st_size / 1e6, most=25)
    target("zoom, MB", files["zoom"].stat().st_size / 1e6, most=6.5)
    frames = scrollrender.frames(DUSK, ZOOM, preset="trailer")
    target("zoom, RGB PSNR, dB", psnr(files["zoom"], frames, (1920, 1080), 1), least=34.5)


def opaque(_level: Path, folder: Path) -> None:
    heading("An opaque pan at 1920×1080 and 60 fps, against the last release")
    release = release_environment(folder)
    command = [*SCROLLRENDER, "render", DUSK, "--preset", "trailer", "-e", PAN]
    command += ["-o", folder / "opaque.mp4"]
    usages = race({"now": lambda: run(command), "release": lambda: run(command, env=release)})
    ratio = usages["now"].seconds / usages["release"].seconds
    target("time, against the release's", ratio, most=1.03)
