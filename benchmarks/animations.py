"""The sizes of GIFs, against gifsicle's on the same frames and against a preset's limit."""

import shutil
from pathlib import Path

from harness import SCROLLRENDER, figure, heading, run, target
from levels import DUSK
from PIL import Image

TITLE = 'start hero; title "Dusk Runner" for 1500ms; wait 2s'
JOBS = {
    "A still camera with a title, 630×500": ["-e", TITLE, "--size", "630x500"],
    "Parallax": ["-e", "right 100 speed 2"],
    "Fades": ["-e", "right 10; fade out 10f; fade in 10f; wait 10f"],
    "A zoom, of over 256 colours": ["-e", "start 0,76; to centre 400,170 zoom 2 in 20f"],
    "--preset gif": ["--preset", "gif"],
}


def gif_sizes(_: Path, folder: Path) -> None:
    heading("GIFs of dusk")
    ours, theirs = folder / "ours.gif", folder / "gifsicle.gif"
    for label, flags in JOBS.items():
        run([*SCROLLRENDER, "render", DUSK, "-o", ours, "-q", *flags])
        size = ours.stat().st_size
        with Image.open(ours) as image:
            width, height = image.size
            figure(label, f"{size / 1000:,.0f} kB, {width}×{height}, {image.n_frames} frames")
        if shutil.which("gifsicle"):
            run(["gifsicle", "-O3", ours, "-o", theirs])
            target("  Size, over that of gifsicle -O3", size / theirs.stat().st_size, most=1.05)
        if "--preset" in flags:
            target("  Megabytes", size / 1e6, most=10)
            target("  Width", width, least=640)
